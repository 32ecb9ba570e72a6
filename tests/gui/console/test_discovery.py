import json
import random
import sys
from pathlib import Path

import pytest

import needs
from velha_gui.console.arguments import options_for
from velha_gui.console.discovery import search
from velha_gui.console.discovery.run import ProgramOnTrial
from velha_gui.console.discovery.search import find_dialect
from velha_protocol import Color, Engine, Game, Limit, Move, Position

pytestmark = needs.a_terminal

STUDENT = [sys.executable, "-IS", str(Path(__file__).with_name("programs") / "student.py")]
MENU = ["1 - Jogar\n2 - Sair\n> ", "menu"]
STYLES = {
    "a reason that names our move": {"says": ["Joguei ({x},{y}) para bloquear {last}"]},
    "a menu, one line, and from 0 only on the way in": {
        "start": [MENU, ["Digite n e a profundidade: ", "n depth"], ["Cor (B/P)? ", "cor"]],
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
    "only a drawing": {"says": []},
}
QUICK = ("a reason that names our move", "only a drawing")


def found(style, folder):
    return find_dialect(ProgramOnTrial([*STUDENT, json.dumps(style)], folder, Game(), 1))


def images(moves):
    for _ in range(4):
        moves = [Move(5 - y, x) for x, y in moves]
        yield from (moves, [Move(y, x) for x, y in moves])


@pytest.mark.parametrize(
    "name",
    [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in STYLES],
)
def test_under_the_dialect_found_we_hold_the_programs_own_board(name, tmp_path):
    dialect, failure, dialogue = found(STYLES[name], tmp_path)
    assert failure is None, dialogue
    chance = random.Random(0)
    for side in Color:
        log = tmp_path / f"{side}.log"
        program = [*STUDENT, json.dumps(STYLES[name] | {"log": str(log)})]
        position = Position()
        with Engine.open(["velha-adapter", *options_for(dialect), "--", *program]) as engine:
            while not position.is_over:
                own = position.turn is side and engine.play(position, Limit(depth=1)).move
                position.push(own or chance.choice(position.legal_moves()))
        logged = list(map(Move.parse, log.read_text().split()))
        assert len(logged) >= len(position.moves) - 1
        assert list(position.moves[: len(logged)]) in images(logged)


@pytest.mark.parametrize("runs", [8, pytest.param(search._MAX_RUNS, marks=pytest.mark.slow)])
def test_a_program_with_one_colour_is_left_out_with_what_was_found(runs, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "_MAX_RUNS", runs)
    dialect, failure, _ = found({"start": [["n: ", "n"]]}, tmp_path)
    assert "never moves first" in failure.message
    assert dialect.start == ("{n}",)


def test_a_program_that_reads_nothing_is_told_so(tmp_path):
    program = ProgramOnTrial([sys.executable, "-ISc", "print('(1,1)')"], tmp_path, Game(), 1)
    assert "without reading anything" in find_dialect(program).failure.message
