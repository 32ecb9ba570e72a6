import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from velha_protocol import (
    Color,
    Engine,
    EngineCrashError,
    EngineIllegalMoveError,
    EngineProtocolError,
    Limit,
    Move,
    Position,
)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

PROGRAMS = Path(__file__).with_name("programs")
ADAPTER = [sys.executable, "-m", "velha_gui.cli.adapter"]
CONSOLE = [sys.executable, "-I", "-S", str(PROGRAMS / "console.py")]
DEPTH = Limit(depth=0)


def adapted(*habits, options=()):
    return Engine.open([*ADAPTER, *options, "--", *CONSOLE, *habits], timeout=60)


def replies(engine, *moves):
    """The engine's answers, as Black, to these moves."""
    position = Position()
    for move in moves:
        position.push(Move(*move))
        position.push(engine.play(position, DEPTH).move)
    return position.moves[1::2]


def run(*arguments, script=""):
    return subprocess.run(
        [*ADAPTER, *arguments], input=script, capture_output=True, text=True, timeout=60
    )


@pytest.fixture
def heard(tmp_path, monkeypatch):
    """Gives the lines that the console program has read."""
    monkeypatch.setenv("HEARD", str(tmp_path / "heard"))
    return lambda: (tmp_path / "heard").read_text().split()


def test_each_game_tells_n_the_opponents_colour_and_the_depth(heard):
    with adapted(options=["--depth", "5"]) as engine:
        assert not engine.takes_openings
        assert engine.play(Position("n=3"), Limit(depth=1)).move == (2, 1)
        assert engine.play(Position("n=4", "(4,3)"), Limit(movetime=10)).move == (4, 3)
    assert heard() == ["3", "pretas", "1", "4", "brancas", "5", "(4,3)"]


@pytest.mark.parametrize("habits", ["", "repeats", "selects", "floods"])
def test_a_move_on_the_same_peg_is_told_from_a_repetition(habits):
    with adapted(*habits.split()) as engine:
        assert replies(engine, (2, 3), (2, 3)) == [(2, 3), (2, 3)]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a long pause passes for a prompt")
def test_a_pause_after_the_repetition_is_waited_out():
    with adapted("repeats", "dawdles") as engine:
        position = Position("n=2")
        position.push(engine.play(position, DEPTH).move)
        position.push(Move(2, 1))  # which fills the peg, so that the program must play elsewhere
        assert engine.play(position, DEPTH).move == (1, 1)


def test_other_colour_words_coordinates_from_zero_and_a_pattern(heard):
    pattern = r"linha (?P<y>\d), coluna (?P<x>\d)"
    options = ["--colors", "W", "B", "--from-zero", "--pattern", pattern]
    with adapted("letters", "from-zero", "in-words", options=options) as engine:
        assert replies(engine, (1, 4)) == [(1, 4)]
    assert heard() == ["4", "W", "0", "(0,3)"]


def test_a_move_counts_when_the_program_exits_right_after_it():
    with adapted("exits") as engine:
        assert replies(engine, (2, 3)) == [(2, 3)]
        assert replies(engine, (4, 1)) == [(4, 1)]


def compiled(source, folder):
    if not shutil.which("cc") and not os.environ.get("CI"):
        pytest.skip("needs a C compiler")
    subprocess.run(["cc", "-w", PROGRAMS / source, "-o", folder / "program"], check=True)
    return folder / "program"


def test_a_pause_is_replied_to_though_its_prompt_is_on_standard_error():
    with adapted("pauses", "asks-on-stderr", options=["--reply", "pressione enter", ""]) as engine:
        assert replies(engine, (2, 3), (4, 1)) == [(2, 3), (4, 1)]


def test_output_that_could_mean_two_moves_is_quoted_until_the_dialect_says_which():
    with adapted("explains") as engine, pytest.raises(EngineCrashError, match=r"mean.*e não"):
        replies(engine, (2, 3))
    with adapted("explains", options=["--says", "decidido: ({x},{y})"]) as engine:
        assert replies(engine, (2, 3)) == [(2, 3)]


def test_scanf_gets_its_own_format_and_a_flood_of_prompts_is_named(tmp_path):
    program = compiled("scanf.c", tmp_path)
    dialect = ["--start", "1", "--start", "{depth} {n} {0|1}", "--says", "coluna {x:0}, linha {y}"]
    with Engine.open([*ADAPTER, *dialect, "--move", "{y} {x:0}", program], timeout=60) as engine:
        assert replies(engine, (2, 3), (4, 1)) == [(2, 3), (4, 1)]
    with Engine.open([*ADAPTER, *dialect, program], timeout=60) as engine:
        engine.new_game()
        with pytest.raises(EngineCrashError, match=r"repeats its prompt.*typed '\(2,3\)'"):
            replies(engine, (2, 3))


def test_a_c_program_that_never_flushes(tmp_path):
    with Engine.open([*ADAPTER, compiled("console.c", tmp_path)], timeout=60) as engine:
        assert replies(engine, (4, 4), (4, 4), (1, 1)) == [(4, 4), (4, 4), (3, 4)]
        assert engine.play(Position(), DEPTH).move == (4, 4)


@pytest.mark.parametrize("side", Color)
def test_velha_play_enters_with_the_default_options(side):
    """It would refuse a move, and so forfeit, if its board and ours ever differed."""
    position = Position("n=3")
    with Engine.open([*ADAPTER, "--", "velha-play", "--plain"], timeout=60) as engine:
        while not position.is_over:
            if position.turn is side:
                position.push(engine.play(position, Limit(depth=1)).move)
            else:
                position.push(position.legal_moves()[-1])
    assert position.winner is side


@pytest.mark.parametrize(
    ("habit", "error", "words"),
    [
        ("crashes", EngineCrashError, "status 3 without naming a move.*Tabuleiro corrompido"),
        ("off-board", EngineIllegalMoveError, r"\(9,9\) is off the board"),
    ],
)
def test_the_programs_fault_is_the_engines(habit, error, words):
    with adapted(habit) as engine, pytest.raises(error, match=words):
        engine.play(Position(), DEPTH)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows that a program is reading")
def test_a_program_that_asks_again_is_not_waited_for():
    with adapted("letters") as engine, pytest.raises(EngineCrashError, match="Cor desconhecida"):
        engine.play(Position(), DEPTH, timeout=60)


def test_openings_and_other_boards_are_refused():
    with adapted() as engine:
        with pytest.raises(EngineProtocolError, match="from the empty board"):
            engine.play(Position("n=4", "(1,1) (2,2)"), DEPTH)
        with pytest.raises(EngineProtocolError, match="cannot play game=classic"):
            engine.new_game("classic")
        assert replies(engine, (2, 3)) == [(2, 3)]


@pytest.mark.parametrize("ending", ["stop", "signal"])
def test_a_hanging_program_behind_a_shell_is_not_left_running(ending):
    command = [*ADAPTER, "sh", "-c", '"$@"; true', "sh", *CONSOLE, "hangs"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as adapter:
        print("go", file=adapter.stdin, flush=True)
        assert adapter.stderr.readline() == "hanging\n"
        if ending == "signal":
            adapter.terminate()
        # The program shares the adapter's standard error, so this also waits for its end.
        output, _ = adapter.communicate("stop\n" if ending == "stop" else "", timeout=60)
    assert output.endswith("bestmove none\n") or ending == "signal"
    assert adapter.returncode == (0 if ending == "stop" else 130)


def test_show_copies_the_dialogue_without_escape_codes():
    done = run("--show", *CONSOLE, script="go\n")
    assert done.stdout == "bestmove (2,1)\n"
    assert "  Cor: \n> pretas\n  Profundidade: \n> 2\n  Jogada: (2, 1)\n" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["./missing"], 1, "no such program"),
        (["--pattern", "(", "cat"], 2, "not a regular expression"),
        (["--pattern", r"(\d)", "cat"], 2, "a group for x and one for y"),
    ],
)
def test_mistakes_are_named(arguments, status, words):
    done = run(*arguments)
    assert done.returncode == status
    assert words in done.stderr
