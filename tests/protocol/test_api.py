"""The public API, used as its manual says."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import needs
import velha_protocol
from conversation import PATIENCE, conversation, piped
from velha_protocol import (
    Engine,
    EngineCrashError,
    EngineOption,
    EngineProtocolError,
    Limit,
    Move,
    Position,
    Score,
    serve,
)

ROOT = Path(__file__).parents[2]
EXTRA = needs.library("pettingzoo")
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}", marks=EXTRA if ".environment" in code else ())
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(
        re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S), 1
    )
]


def served(body, options="[]"):
    program = f"""
from velha_protocol import *
options = {options}
def bot(position, limit): {body}
serve(bot, options=options)"""
    return [sys.executable, "-c", program]


@pytest.fixture(scope="module")
def engine():
    with Engine.open(timeout=PATIENCE) as engine:
        yield engine


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_manuals_examples(code, tmp_path):
    """Each runs as a program, and prints what the comments after its `print` calls say."""
    script = tmp_path / "example.py"
    script.write_text(code, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, script],
        input="go depth 1\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    lines = done.stdout.splitlines()
    for promised in re.findall(r"^\s*print\(.*\)  # (.*)", code, re.M):
        assert promised in lines
    if "serve(" in code:
        assert re.fullmatch(r"bestmove \(\d,\d\)", lines[-1])


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for name in velha_protocol.__all__:
        source = inspect.getsource(getattr(velha_protocol, name))
        assert ast.get_docstring(ast.parse(source).body[0]), name  # a dataclass makes up a __doc__
        assert re.search(rf"`{name}\b", manual), name


def test_play_follows_the_positions_game(engine):
    assert engine.play(Position("classic", "1,1 1,2 2,1 2,2"), Limit(depth=0)).move == Move(3, 1)
    from_fen = Position.from_fen("connect4", "www,bb,b,-,-,-,-")
    result = engine.play(from_fen, Limit(depth=0))
    assert (result.move, result.score) == (Move(1, 1), Score("mate", 1))


def test_a_finished_game_has_no_move(engine):
    with pytest.raises(ValueError, match="game is over"):
        engine.play(Position("n=1", "(1,1)"))


def test_analysis_streams_and_stops(engine):
    with engine.analyse(Position()) as analysis:
        for info in analysis:
            if info.plies >= 3:
                break
    assert analysis.wait().info.plies >= 3


def test_an_abandoned_analysis_does_not_answer_the_next_search(engine):
    engine.analyse(Position(), Limit(infinite=True, searchmoves=[Move(1, 1)]))
    assert engine.play(Position(), Limit(depth=0, searchmoves=[Move(2, 2)])).move == Move(2, 2)


def test_solve(engine):
    assert engine.solve(Position("classic")).score == Score("draw")
    won = Position("classic", "(1,1) (2,1)")
    assert engine.solve(won).score == Score("mate", 3)
    assert engine.solve(won, exact=False).score.outcome == "win"
    assert engine.solve(Position(), Limit(nodes=500)).score.outcome is None


def test_a_function_is_a_whole_entrant():
    with Engine.open(served("print('hmm'); return position.legal_moves()[-1]")) as bot:
        position = Position("n=2")
        while not position.is_over:
            position.push(bot.play(position).move)
    assert (bot.name, position.moves) == ("bot", [Move(2, 2), Move(2, 2), Move(1, 2)])
    assert "hmm" in bot.stderr


def test_a_function_may_spoil_its_position():
    bot = served("position.push(Move(1, 1)); return Move(1, len(position.moves))")
    assert piped("go\ngo\n", bot) == ["bestmove (1,1)"] * 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return int('x')", "invalid literal"),
        ("pass", "must return a Move"),
        ("return Score('win'), Move(1, 1)", "must return a Move"),
    ],
)
def test_a_bug_in_the_function_is_shown(body, words):
    with Engine.open(served(body)) as bot, pytest.raises(EngineCrashError) as caught:
        bot.play(Position())
    assert "Traceback" in caught.value.stderr
    assert words in caught.value.stderr


def test_a_stuck_function_does_not_outlive_its_reader():
    with conversation(served("__import__('time').sleep(1000)")) as bot:
        assert bot.replies("go") == []
        bot.connection.process.stdout.close()
        assert bot.exit_status() == 0


def test_a_served_function_can_report_its_score():
    with Engine.open(served("return Move(2, 3), Score('cp', -40)"), timeout=PATIENCE) as engine:
        answer = engine.play(Position())
    assert (answer.move, answer.score) == (Move(2, 3), Score("cp", -40))


@pytest.mark.parametrize(
    ("game", "count"), [("classic", 8), ("connect4", 69), ("n=3", 49), ("n=4", 76), ("n=5", 109)]
)
def test_the_lines_are_the_known_number_and_each_is_given_once(game, count):
    found = velha_protocol.lines(game)
    assert len(found) == len(set(map(frozenset, found))) == count


def test_a_served_function_reports_no_figure_that_is_not_known():
    said = piped("go\n", served("return Move(2, 3), Score('cp', -40)"))
    assert said == ["info score cp -40 pv (2,3)", "bestmove (2,3)"]


def test_a_served_function_can_report_its_search():
    body = "return Move(2, 3), Info(plies=4, score=Score('win'), nodes=1234, time=2)"
    assert piped("go\n", served(body)) == [
        "info depth 1 plies 4 score win nodes 1234 nps 617000 time 2 pv (2,3)",
        "bestmove (2,3)",
    ]


@pytest.mark.parametrize(("value", "sent"), [("12.6", 13), ("-float('inf')", -(10**15))])
def test_a_served_function_may_answer_in_any_kind_of_number(value, sent):
    body = f"from numpy import int64; return Move(int64(2), 3), Score('cp', {value})"
    assert piped("go\n", served(body)) == [f"info score cp {sent} pv (2,3)", "bestmove (2,3)"]


def test_an_option_is_as_true_as_its_value():
    assert EngineOption("On", True) and not EngineOption("On", False)


def test_options_reach_a_served_function():
    options = "EngineOption('X', 1, min=1, max=4), EngineOption('On', False), EngineOption('T', '')"
    body = "x, on, text = options; return Move(x.value, 1 + on.value + len(text.value))"
    with Engine.open(served(body, options), timeout=PATIENCE) as engine:
        assert engine.options["X"] == "type spin default 1 min 1 max 4"
        assert engine.play(Position()).move == Move(1, 1)
        engine.configure({"x": 3, "On": True, "T": "ab"})
        with pytest.raises(EngineProtocolError, match="X must be from 1 to 4, not 5"):
            engine.configure({"X": 5})
        assert engine.play(Position()).move == Move(3, 4)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: EngineOption("Threat", 0.5), "declare 25"),
        (lambda: EngineOption("Threat", 7, max=5), "Threat must be from"),
        (lambda: EngineOption("two\nlines", 1), "one word"),
        (lambda: serve(print, options={"Threat": 3}), "a list of EngineOption"),
        (lambda: serve(print, options=[EngineOption("N", 3)]), "already has an option called N"),
    ],
)
def test_a_mistake_in_an_option_is_named(mistake, words):
    with pytest.raises((TypeError, ValueError), match=words):
        mistake()
