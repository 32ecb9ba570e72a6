"""`enter` may miss an answer at the start. The student must not fail for that."""

import json
import sys

import pytest

from gui.classroom.marking.flaws import source
from gui.running import Referee

pytestmark = pytest.mark.slow

CLASS = """[[engine]]
name = "Ana"
command = "{python} bot.py"
folder = "ana"
dialect.start = {start}
dialect.move = ["{{y:0}}", "{{x:0}}"]
dialect.says = "joga: {{y:0}} {{x:0}}"
{more}
"""
RUBRICS = {"colours": "", "sizes": "sizes = [3]", "depth": "depths = [1]"}


def verdict(folder, check, text, start, more=""):
    (folder / "ana").mkdir()
    (folder / "ana" / "bot.py").write_text(text)
    table = CLASS.format(python=sys.executable, start=json.dumps(start), more=more)
    (folder / "class.toml").write_text(f'game = "n=4"\n{table}')
    (rubric := folder / "rubric.toml").write_text(f"[{check}]\npoints = 1\n{RUBRICS[check]}")
    referee = Referee(folder / "marks")
    referee("mark", folder / "class.toml", "--rubric", rubric)
    return json.loads(referee.text("marks.json"))["students"][0]["requirements"][check]["verdict"]


@pytest.mark.parametrize(
    ("traits", "answer", "expected"),
    [("right", "s", "pass"), ("always-second", "s", "fail"), ("asks-in-riddles", "x", "unknown")],
)
def test_a_dialect_with_one_colour(tmp_path, traits, answer, expected):
    text, start = source("alphabeta.py", traits), ["{n}", answer, "{depth}"]
    assert verdict(tmp_path, "colours", text, start, 'dialect.only-color = "black"') == expected


@pytest.mark.parametrize(
    ("traits", "start", "first_line", "expected"),
    [
        ("right", ["4", "{s|n}", "{depth}"], "", "unknown"),
        ("never-asks-n", ["{s|n}", "{depth}"], "", "fail"),
        ("never-asks-n", ["{s|n}", "{depth}"], "import argparse\n", "unknown"),
    ],
)
def test_a_dialect_without_the_size(tmp_path, traits, start, first_line, expected):
    text = first_line + source("alphabeta.py", traits)
    assert verdict(tmp_path, "sizes", text, start) == expected


@pytest.mark.parametrize(
    ("traits", "more", "expected"),
    [
        ("has-levels", ["1"], "unknown"),
        ("has-levels", ["{1|01}"], "unknown"),
        ("never-asks-depth one-ply-short", [], "fail"),
    ],
)
def test_a_dialect_without_the_depth(tmp_path, traits, more, expected):
    text = source("alphabeta.py", traits)
    assert verdict(tmp_path, "depth", text, ["{n}", "{s|n}", *more]) == expected


def test_a_program_that_no_longer_starts_has_not_been_tried(tmp_path):
    assert verdict(tmp_path, "depth", "import a_library_that_is_gone", []) == "unknown"
    said = (tmp_path / "marks" / "marks.json").read_text()
    assert "It made no move in any game" in said
    assert "ModuleNotFoundError" in said
