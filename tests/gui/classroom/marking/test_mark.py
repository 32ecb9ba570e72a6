"""The command on a class: resuming, overrides, and what it refuses."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from gui.running import Referee

RANDOM = (Path(__file__).parents[4] / "docs" / "examples" / "entrant.py").read_text()
CLASS = f"""game = "classic"
[[engine]]
name = "Ana"
id = "1"
folder = "ana"
command = "{shlex.quote(sys.executable)} bot.py"
[[engine]]
name = "Bia"
id = "2"
command = "velha-engine"
options = {{ Strategy = "tactics" }}
[[left-out]]
name = "Caio"
id = "3"
why = "It does not build."
"""


class Teacher:
    def __init__(self, place):
        self.place, self.out = place, place / "marks"
        (place / "ana").mkdir()
        (place / "ana" / "bot.py").write_text(RANDOM)
        (place / "class.toml").write_text(CLASS)
        (place / "rubric.toml").write_text("[wins]\npoints = 3\n[board]\npoints = 1\n")

    def mark(self, *options, status=0):
        files = self.place / "class.toml", "--rubric", self.place / "rubric.toml"
        return Referee(self.out)("mark", *files, *options, status=status).output

    def edit(self, name, old, new):
        text = (self.place / name).read_text()
        assert old in text
        (self.place / name).write_text(text.replace(old, new))

    @property
    def marks(self):
        students = json.loads((self.out / "marks.json").read_text())["students"]
        return {each["id"]: (each["mark"], each["out_of"], each["unsettled"]) for each in students}


@pytest.mark.slow
def test_overrides_survive_and_only_what_has_changed_is_played_again(tmp_path):
    teacher = Teacher(tmp_path)
    assert "[2/2]" in teacher.mark()
    assert teacher.marks == {"1": (0, 3, 1), "2": (3, 3, 1), "3": (0, 0, 4)}

    teacher.edit("marks/overrides.toml", 'board = "?"', 'board = "pass"')
    teacher.edit("marks/overrides.toml", 'rest = "?"', 'rest = "fail"\n[1]\nwins = 1')
    teacher.edit("rubric.toml", "points = 3", "points = 4")
    assert "[1/" not in teacher.mark()
    assert teacher.marks == {"1": (2, 5, 0), "2": (5, 5, 0), "3": (0, 5, 0)}

    teacher.edit("ana/bot.py", "import sys", "import sys  # mended")
    said = teacher.mark()
    assert "[1/1]" in said
    assert "has changed since you wrote your override or remark for: wins" in said
    assert teacher.marks["1"] == (2, 5, 0)
    assert "[1/1]" in teacher.mark("--student", "bia")

    teacher.edit("marks/marks.json", '"mark": 2', '"mark": 4')
    assert "has been edited" in teacher.mark(status=2)


@pytest.mark.slow
def test_the_championship_stays_on_the_pages_until_it_is_taken_off(tmp_path):
    teacher, final = Teacher(tmp_path), tmp_path / "final"
    Referee(final)("tournament", tmp_path / "class.toml", "--depth", 1)

    def has_championship(*options):
        teacher.mark(*options)
        return "you are Entrant" in (teacher.out / "feedback" / "ana-1.html").read_text("utf-8")

    assert has_championship("--event", final)
    assert has_championship()
    final.rename(tmp_path / "moved")
    assert "or --no-event" in teacher.mark(status=2)
    assert not has_championship("--no-event")
    assert not has_championship()


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("rubric.toml", 'game = "n=4"\n[wins]\npoints = 1', "the class plays game=classic"),
        ("marks/overrides.toml", '[9]\nwins = "pass"', "has no student '9'"),
    ],
)
def test_a_mistake_stops_it_before_any_game(tmp_path, file, text, cause):
    teacher = Teacher(tmp_path)
    teacher.out.mkdir()
    (tmp_path / file).write_text(text)
    assert cause in teacher.mark(status=2)
    assert not (teacher.out / "findings.json").exists()
