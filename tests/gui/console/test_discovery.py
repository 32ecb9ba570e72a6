"""Small programs of each kind: the dialect that is found gives us the program's own board."""

import json
import random
import sys
from contextlib import closing
from pathlib import Path

import pytest

import needs
from velha_gui.console.arguments import options_for
from velha_gui.console.discovery import Obstacle, search, trial
from velha_gui.console.discovery.guesses import Guess
from velha_gui.console.discovery.run import ProgramOnTrial, Run
from velha_gui.console.discovery.search import find_dialect
from velha_gui.console.discovery.setups.answers import answers_to
from velha_gui.console.lesson import Lesson, Step
from velha_gui.console.output import Output
from velha_protocol import Color, Engine, EngineCrashError, Game, Limit, Move, Position
from velha_protocol.rules import symmetries

pytestmark = needs.a_terminal

STUDENT = [sys.executable, "-IS", str(Path(__file__).with_name("programs") / "student.py")]
CLASSIC = {
    "board": [3, 3, 1, 3],
    "start": [["Aloitatko (k/e)? ", "cor"]],
    "white": "k",
    "asks": ["Ruutu: "],
    "reads": r"(?P<peg>\d+)",
    "says": [],
    "marks": [" ", "X", "O"],
    "row": " {cells}",
    "wall": " | ",
    "rule": "---+---+---",
}
CONNECT4 = CLASSIC | {
    "board": [7, 1, 6, 4],
    "asks": ["Sarake: "],
    "reads": r"(?P<x>\d+)",
    "row": "|{cells}|",
    "wall": "|",
    "rule": None,
}
SHELL = """if (word.equals("start") && who.matches("user|hard|easy")) play();"""
MODES = ["1) Kaksinpeli\n2) Yksinpeli\n3) Lopeta\n> ", "mode"]
STYLES = {
    "blank cells, in a language that we have no words of": CLASSIC,
    "a reason that names our move": {"says": ["Joguei ({x},{y}) para bloquear {last}"]},
    "a menu, one line, and from 0 only on the way in": {
        "start": [
            ["1 - Jogar\n2 - Sair\n> ", "menu"],
            ["Digite n e a profundidade: ", "n depth"],
            ["Cor (B/P)? ", "cor"],
        ],
        "needs": {"menu": "1"},
        "white": "B",
        "asks": ["x y: "],
        "reads": r"(?P<x>\d) (?P<y>\d)",
        "origin": 0,
        "says": ["{nodes} nos. Linha {y}, coluna {x}"],
    },
    "a pause, two prompts, and phrases that vary": {
        "start": [["Press ENTER to start", ""], ["Do you want to go first? (y/n) ", "cor"]],
        "white": "y",
        "asks": ["Row: ", "Column: "],
        "reads": r"(?P<y>\d) (?P<x>\d)",
        "says": ["I take {letter}{y}", "Now try {letter}{y}!"],
    },
    "numbered pegs": {"asks": ["Pino (1-16): "], "reads": r"(?P<peg>\d+)", "says": ["Eu: {peg}"]},
    "levels one under another": {"says": [], "marks": ".XO"},
    "levels side by side": {"says": [], "marks": "_BP", "habits": ["side-by-side"]},
    "each peg lists its beads": {"says": [], "marks": " BP", "habits": ["stacks"]},
    "a prompt that names no command": CLASSIC | {"start": [], "habits": ["shell"]},
    "arguments in a numbered list": CLASSIC
    | {
        "start": [],
        "arguments": ["cor", "time"],
        "usage": "Give two arguments:\n 1: true if you begin, else false\n 2: thinking time",
        "white": "true",
    },
    "arguments in a sentence": CONNECT4
    | {
        "arguments": ["z", "x", "players"],
        "usage": "Give the dimensions of the board, then 2P|1P, and an optional seed",
        "needs": {"z": "6", "x": "7", "players": "1P"},
    },
    "arguments that only the source names": CLASSIC
    | {
        "start": [],
        "arguments": ["cor", "other"],
        "usage": "usage: velha.py one two",
        "white": "human",
        "source": 'PLAYERS = {"human": ask, "minimax": search}',
    },
    "cells that show their numbers, as on a keypad": CLASSIC
    | {"names": [*"789456123"], "marks": ["{peg}", "X", "O"]},
    "cells that show their letters": CLASSIC
    | {"names": [*"qweasdzxc"], "marks": ["{peg}", "#", "@"]},
    "marks of different widths": CLASSIC
    | {"marks": ["0", "1", "-1"], "row": "[{cells}]", "wall": ", ", "rule": None},
    "numbers of two digits on another board": CLASSIC
    | {"board": [5, 4, 1, 4], "marks": ["{peg}", "X", "O"], "rule": None},
    "a mode for two people comes first": CLASSIC | {"start": [MODES, *CLASSIC["start"]]},
    "a menu for each player": CLASSIC
    | {
        "start": [
            ["Player 1:\n1: Human\n2: Computer\n", "cor"],
            ["Player 2:\n1: Human\n2: Computer\n", "other"],
        ],
        "white": "1",
    },
    "one prompt for menus and for a number": CLASSIC
    | {
        "start": [
            ["1) Kaksinpeli\n2) Yksinpeli\nSinun valintasi: ", "mode"],
            ["Depth [1-42]?\nSinun valintasi: ", "depth"],
            *CLASSIC["start"],
        ]
    },
    "a list above the drawing is no menu": CONNECT4 | {"before": "1: Sinulla\n2: Koneella\n"},
    "it asks for each measure of the board": CONNECT4
    | {
        "start": [
            ["Row size: ", "z"],
            ["Column size: ", "x"],
            ["How many in a row? ", "k"],
            *CLASSIC["start"],
        ],
        "needs": {"z": "6", "x": "7", "k": "4"},
    },
    "beads of three characters": CLASSIC | {"marks": ["   ", "\\ /", "(_)"], "wall": "|"},
    "no prompts": {"start": [["", "n"], ["", "cor"], ["", "depth"]], "asks": [""]},
    "it does not show its last move": CLASSIC | {"habits": ["hides-the-end"]},
    "single keys": CLASSIC | {"habits": ["keys"]},
    "it sleeps": CLASSIC | {"habits": ["sleeps"]},
    "its beads fall slowly": CONNECT4 | {"habits": ["animates"]},
    "one prompt under several questions": CLASSIC
    | {
        "start": [
            *([f"{word}?\nAnna luku 3-5\n", word] for word in ("Leveys", "Korkeus")),
            *CLASSIC["start"],
        ],
        "needs": {"Leveys": "3", "Korkeus": "3"},
    },
    "an answer that changes the rules": CONNECT4
    | {"start": [["Kolme riittaa (k/e)? ", "short"], *CLASSIC["start"]]},
    "keys that only the source confirms": CLASSIC
    | {
        "start": [["Paina + niin aloitat, muuten - : ", "cor"]],
        "white": "+",
        "source": "if (key == '+') first(); else if (key == '-') second();",
    },
    "a usage message with a menu": CLASSIC
    | {
        "arguments": ["kind"],
        "usage": "Usage: ./velha [kind]\n 1: AI vs AI\n 2: Human vs AI\n 3: Human vs Human",
        "needs": {"kind": "2"},
    },
    "one argument, which only the source names": CLASSIC
    | {
        "arguments": ["kind"],
        "usage": " ",
        "needs": {"kind": "Minimax"},
        "source": 'if (args[0].equals("Minimax")) play();',
    },
    "it draws lots": CLASSIC | {"start": [], "lot": True},
    "a pause that no word shows": CLASSIC | {"pause": "Paina rivinvaihtoa"},
    "arguments": CONNECT4 | {"arguments": ["<depth>"]},
    "beads that differ only in colour": CONNECT4
    | {
        "marks": [f"\x1b[{color}mo\x1b[0m" for color in (34, 31, 33)],
        "before": "\x1b[H\x1b[2J",
    },
    "the lowest cells look different": CONNECT4 | {"habits": ["floor"]},
    "wide characters": CONNECT4 | {"marks": ["⚪\ufe0f", "🔴", "🟡"], "wall": ""},
    "it redraws in place": CONNECT4 | {"before": "\x1b[H"},
    "it does not show its winning move": CONNECT4 | {"habits": ["hides-the-end"]},
    "it moves the cursor to each cell": CLASSIC | {"marks": ".XO", "habits": ["jumps"]},
    "it begins again in place of its winning move": CLASSIC
    | {"habits": ["hides-the-end", "begins-again"]},
    "it only names its column": CONNECT4 | {"marks": None, "says": ["{nodes} solmua, pelaan {x}"]},
}


def program(style, folder):
    game = Game(*style.get("board") or [4] * 4)
    source = SHELL if "shell" in style.get("habits", ()) else style.get("source", "")
    return ProgramOnTrial([*STUDENT, json.dumps(style)], folder, game, 1, source=source)


def play(dialect, style, game, side):
    position, chance = Position(game), random.Random(0)
    command = ["velha-adapter", *options_for(dialect), "--", *STUDENT, json.dumps(style)]
    with Engine.open(command, timeout=60) as engine:
        while not position.is_over:
            own = position.turn is side and engine.play(position, Limit(depth=1)).move
            position.push(own or chance.choice(position.legal_moves()))
    return position.moves


def assert_same_board(dialect, style, game, folder):
    for side in Color:
        log = folder / f"{side}.log"
        moves = play(dialect, style | {"log": str(log)}, game, side)
        logged = list(map(Move.parse, log.read_text().split()))
        count = len(moves) - (len(moves) % 2 != (side is Color.WHITE))  # ours may end it untold
        assert [moves[:count]] == [
            moves[:count]
            for turn in symmetries(game)
            if [*map(turn.get, logged[-count:])] == moves[:count]
        ][:1]


@pytest.mark.slow
@pytest.mark.parametrize("name", STYLES)
def test_under_the_dialect_found_we_hold_the_programs_own_board(name, tmp_path):
    tried = program(STYLES[name], tmp_path)
    found = find_dialect(tried)
    assert found.obstacle is None, found.dialogue
    assert found.dialect.colors == tuple(Color)
    assert_same_board(found.dialect, STYLES[name], tried.game, tmp_path)


@pytest.mark.slow
def test_a_drawing_that_is_learned_at_one_size_is_read_at_another(tmp_path):
    style = STYLES["levels one under another"]
    dialect = find_dialect(program(style, tmp_path)).dialect
    assert dialect.start == ("{n}", "{color}", "{depth}")
    assert_same_board(dialect, style, Game.parse("n=5"), tmp_path)


@pytest.mark.parametrize("white", ["brancas", pytest.param("never", marks=pytest.mark.slow)])
def test_a_program_with_one_colour_enters_with_it(white, tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "LOTS", 1)
    style = CLASSIC | {"start": [], "white": "brancas", "told": {"cor": white}}
    dialect = find_dialect(program(style, tmp_path)).dialect
    assert dialect.colors == (Color.BLACK if white == "brancas" else Color.WHITE,)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "topic", "start"),
    [
        ("Type 1 to begin, 2 to follow, -1 to quit: ", "cor", "{1|2}"),
        ("Vuoro: ", "cor", "{1|2}"),
        ("Syvyys: ", "depth", "{depth}"),
    ],
)
def test_only_a_question_that_takes_a_depth_gets_the_events(question, topic, start, tmp_path):
    style = CLASSIC | {"start": [[question, topic]], "white": "1"}
    tried = program(style, tmp_path)
    tried.source = "no lots"
    guess = Guess(
        tuple(each for _, each in answers_to(Output(question), (), tried.game) if _is_1(each))[:1],
        ("{peg}",),
        "Ruutu:",
    )
    on_trial = trial.Trial(tried, guess)
    assert any(on_trial.probe() is None for _ in range(4))
    assert on_trial.confirm().dialect.start == (start,)


def _is_1(answer):
    return answer.chosen() in ("1", "{depth}")


@pytest.mark.slow
def test_the_hardest_level_that_moves_in_time_is_chosen_and_named(tmp_path):
    style = CLASSIC | {"start": [["Vaikeus (1-4): ", "level"], *CLASSIC["start"]]}
    found = find_dialect(program(style, tmp_path))
    assert found.dialect.start == ("3", "{k|e}")
    assert found.choices[0].fields == {"question": "Vaikeus (1-4):", "answer": "3"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "weak", "answers"),
    [
        ("Arvotaanko siirrot (k/e)? ", "k", "e"),
        ("1) Vaikea\n2) Keski\n3) Kevyt\nVastustaja: ", "3", "12"),
    ],
)
def test_an_answer_with_which_it_plays_at_random_is_changed(question, weak, answers, tmp_path):
    style = CLASSIC | {"start": [[question, "opponent"], *CLASSIC["start"]], "weak": weak}
    found = find_dialect(program(style, tmp_path))
    assert found.dialect.start[0] in answers
    assert [choice.fields["answer"] for choice in found.choices] == [found.dialect.start[0]]


@pytest.mark.slow
def test_the_games_that_confirm_a_guess_have_a_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "MAX_SECONDS", 0)
    found = find_dialect(program(CONNECT4 | {"board": [9, 1, 6, 4]}, tmp_path))
    assert (found.dialect, found.obstacle) == (None, Obstacle.LONG_GAMES)


@pytest.mark.slow
def test_a_bead_that_hides_a_label_is_not_taken_for_one(tmp_path):
    style = CLASSIC | {"start": [], "told": {"cor": "e"}, "marks": ["{peg}", "X", "O"]}
    tried = program(style, tmp_path)
    tried.source = "no lots"
    assert find_dialect(tried).dialect.move == ("{peg}",)


@pytest.mark.slow
def test_a_taught_move_may_end_with_a_line_that_calls_the_computer(tmp_path):
    style = CONNECT4 | {"start": [], "told": {"cor": "k"}, "habits": ["is-called"]}
    tried = program(style, tmp_path)
    tried.source = "no lots"
    lesson = Lesson((), tuple(Step("Sarake: ", typed) for typed in ("3", "", "4", "", "2", "")))
    assert find_dialect(tried, [lesson]).dialect.move == ("{x}", "")


@pytest.mark.slow
def test_a_flood_after_a_word_is_not_waited_for(tmp_path):
    tried = program(
        CLASSIC
        | {"habits": ["scanf"], "white": "1", "start": [["Aloitatko (k/e)? Who starts? ", "cor"]]},
        tmp_path,
    )
    assert find_dialect(tried).dialect.colors == tuple(Color)
    assert not tried.hangs


@pytest.mark.slow
def test_the_time_of_a_program_that_never_stops_printing_is_counted(tmp_path):
    code = "while True: print(sum(range(9999)))"
    tried = ProgramOnTrial([sys.executable, "-ISc", code], tmp_path, Game(), 1, move_cap=0.5)
    with closing(Run(tried, (), None)) as run:
        assert run.has_hung
        assert run.terminal.cpu_seconds > 0


@pytest.mark.slow
def test_a_drawing_that_leaves_our_board_is_a_named_fault(tmp_path):
    tried = program(CONNECT4, tmp_path)
    dialect = find_dialect(tried).dialect
    with pytest.raises(EngineCrashError, match="draws a board that no legal move leads to"):
        play(dialect, CONNECT4 | {"habits": ["cheats"]}, tried.game, Color.BLACK)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "board", "obstacle", "shown"),
    [
        (CLASSIC | {"start": [], "told": {"mode": "1"}}, "classic", Obstacle.TWO_PEOPLE, " O"),
        (CLASSIC | {"start": [], "told": {"level": "4"}}, "classic", Obstacle.TOO_SLOW, "> 9"),
        (CLASSIC | {"habits": ["slows-down"]}, "classic", Obstacle.TOO_SLOW, "asked nothing"),
        (CLASSIC | {"marks": None}, "classic", Obstacle.REFUSES, "Ruutu"),
        (CLASSIC | {"needs": {"cor": "secret"}}, "classic", Obstacle.NO_ANSWERS, "Aloitatko"),
        (CLASSIC | {"habits": ["cheats"]}, "classic", Obstacle.UNRELIABLE, "Ruutu"),
        (CONNECT4 | {"habits": ["passes"]}, "connect4", Obstacle.UNRELIABLE, "has made none"),
        (CONNECT4 | {"board": [7, 1, 6, 3]}, "connect4", Obstacle.OTHER_BOARD, "Fim de jogo"),
    ],
)
def test_a_program_that_is_left_out_gets_the_true_reason(
    style, board, obstacle, shown, tmp_path, monkeypatch
):
    monkeypatch.setattr(search, "_MAX_RUNS", 12)
    tried = program(style, tmp_path)
    tried.game, tried.move_cap = Game.parse(board), 2
    found = find_dialect(tried)
    assert (found.dialect, found.obstacle) == (None, obstacle)
    assert shown in found.dialogue


@pytest.mark.parametrize(
    ("code", "obstacle"),
    [
        ("print('(1,1)')", Obstacle.ASKS_NOTHING),
        ("1/0", Obstacle.FAILS_AT_ONCE),
        pytest.param(
            "raise Exception('Usage: game secret')",
            Obstacle.NEEDS_ARGUMENTS,
            marks=pytest.mark.slow,
        ),
        pytest.param("while True: pass", Obstacle.HANGS_AT_ONCE, marks=pytest.mark.slow),
    ],
)
def test_a_program_that_reads_nothing_is_told_so(code, obstacle, tmp_path):
    tried = ProgramOnTrial([sys.executable, "-ISc", code], tmp_path, Game(), 1, move_cap=1)
    assert find_dialect(tried).obstacle is obstacle
