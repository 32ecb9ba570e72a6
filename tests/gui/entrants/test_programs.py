import shlex

import pytest

from velha_gui.console.dialect import Dialect
from velha_gui.entrants.programs import ConsoleProgram, EngineProgram, parse_program
from velha_protocol import Game

TABLES = [
    {},
    {"start": [], "only-n": 4, "depth": 0, "from-zero": True, "last": True},
    {"start": ["", 1, "--x"], "colors": ["-", "P"], "reply": {"ENTER": "", "ok?": 1}},
    {"move": ["{x}", "{y}"], "draws": ["-z y x", ".", "X", "O"]},
    {"says": ["a {x} {y}", "b {peg}"], "echoes": True},
    {"only-game": "classic", "only-color": "black"},
    {"pattern": r"(\d) (\d)"},
]


@pytest.mark.parametrize("table", TABLES)
def test_a_stored_command_line_gives_the_same_program_back(table):
    program = ConsoleProgram.speaking(Dialect.from_table(table), ["./a", "--", "--show"])
    assert parse_program(program.command_line) == program


def test_a_typed_command_line_is_kept_as_it_was_typed():
    words = shlex.split("bin/velha-adapter --only-n 5 --show python3 -u velha.py")
    program = parse_program(words)
    assert program.command == ("python3", "-u", "velha.py")
    assert list(program.command_line) == words
    boards = ("n=5", "n=4", "width=5 length=5 height=1 k=5")
    assert [program.plays(Game.parse(each)) for each in boards] == [True, False, False]


@pytest.mark.parametrize(
    "text", ["./bot velha-adapter", "velha-adapter", "velha-adapter --what ./a"]
)
def test_any_other_command_line_is_run_whole_as_an_engine(text):
    assert parse_program(text.split()) == EngineProgram(tuple(text.split()))


def test_a_mistyped_option_leaves_it_a_console_program():
    program = parse_program(["velha-adapter", "--sasy", "x", "--", "./a"])
    assert program.is_console
    assert program.command == ("./a",)
