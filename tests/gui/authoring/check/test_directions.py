import json
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import needs
from velha_gui.authoring.check import trials
from velha_gui.cli.referee.authoring.check import check

STUDENT = Path(__file__).parents[2] / "console" / "programs" / "student.py"
SEES_ALL_BUT_ONE = """
from velha_protocol import lines, serve

def choose(position, limit):
    seen = [line for line in lines(position.game) if len({x + y + 9 * z for x, y, z in line}) > 1]
    for side in position.turn, position.turn.other:
        for move in position.legal_moves():
            cell = position.landing(move)
            for line in seen:
                if cell in line and all(position.beads.get(c) is side for c in line if c != cell):
                    return move
    return position.legal_moves()[0]

serve(choose)
"""


def marks(command, folder, *options):
    file = folder / "class.toml"
    file.write_text(f'depth = 1\n[[engine]]\nname = "bot"\ncommand = {json.dumps(command)}\n')
    done = CliRunner().invoke(
        check, needs.with_or_without_sandbox([str(file), *options]), catch_exceptions=False
    )
    heading, row = (line.split()[2:] for line in done.stdout.splitlines()[:2])
    return dict(zip(heading, row, strict=True))


def test_an_engine_is_given_a_win_and_a_block_in_all_thirteen_directions(tmp_path):
    found = marks([sys.executable, "-c", SEES_ALL_BUT_ONE], tmp_path)
    assert found.pop("x-y") == "XX"
    assert list(found.values()) == [".."] * 12


@needs.a_terminal
def test_a_console_program_is_steered_to_a_direction_that_it_forgets(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "_MAX_STEERED_GAMES", 12)
    program = [sys.executable, "-IS", str(STUDENT), json.dumps({"forgets": [[1, 0, 1], [0, 1, 1]]})]
    found = marks(shlex.join(["velha-adapter", "--", *program]), tmp_path, "--steer", "600")
    missed = {direction for direction, mark in found.items() if "X" in mark}
    assert missed
    assert missed <= {"x+z", "y+z"}


@pytest.mark.slow
@needs.a_terminal
def test_a_console_program_is_steered_to_the_one_direction_that_it_forgets(tmp_path):
    program = [sys.executable, "-IS", str(STUDENT), json.dumps({"forgets": [[0, 1, 1]]})]
    found = marks(shlex.join(["velha-adapter", "--", *program]), tmp_path, "--steer", "600")
    assert found.pop("y+z") == "XX"
    assert list(found.values()) == [".."] * 12
