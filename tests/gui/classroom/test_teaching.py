"""`enter --teach`, on a program whose password and way of typing a move nobody could guess."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import needs

pytestmark = [needs.a_terminal, pytest.mark.slow]

STUDENT = (Path(__file__).parents[1] / "console" / "programs" / "student.py").read_text()
STYLE = {
    "board": [7, 1, 6, 4],
    "arguments": ["?"],
    "start": [["Salasana: ", "word"], ["Kuka? ", "cor"]],
    "needs": {"word": "avaa{}"},
    "white": "mina",
    "asks": ["Komento: "],
    "reads": r"pudota#(?P<x>\d)",
    "origin": 0,
    "says": [],
    "marks": ".XO",
    "before": "\x1b]0;a title\x07",
}
LESSONS = ":again -x\r\navaa{}\nmina\npudota#3\noops\npudota#2\n:again -x\navaa{}\nsina\npudota#1\n"


@pytest.fixture
def enter(tmp_path):
    source = STUDENT.replace("sys.argv[1]", repr(json.dumps(STYLE))).replace(
        "argv) - 2", "argv) - 1"
    )
    (tmp_path / "inbox" / "Ana_2301").mkdir(parents=True)
    (tmp_path / "inbox" / "Ana_2301" / "main.py").write_text(source)

    def enter(*options, typed=""):
        words = ["enter", "inbox", "--out", "class", "--game", "connect4", "--steer", "0", *options]
        command = [
            sys.executable,
            "-m",
            "velha_gui.cli.referee",
            *needs.with_or_without_sandbox(words),
        ]
        return subprocess.run(command, cwd=tmp_path, input=typed, capture_output=True, text=True)

    return enter


def test_what_is_taught_is_confirmed_and_serves_a_later_version_too(enter, tmp_path):
    done = enter("--teach", "2301", typed=LESSONS)
    assert "Entered: 1 of 1" in done.stdout, done.stdout + done.stderr
    assert "Komento: pudota#3\n" in done.stdout
    assert "\x1b" not in done.stdout

    def table():
        [table] = tomllib.loads((tmp_path / "class" / "class.toml").read_text())["engine"]
        return table

    taught = table()
    assert taught["dialect"]["arguments"] == ["-x"]
    assert taught["dialect"]["start"] == ["avaa{{}}", "{mina|sina}"]
    assert taught["dialect"]["move"] == "pudota#{x:0}"
    with (tmp_path / "inbox" / "Ana_2301" / "main.py").open("a") as source:
        print("# a later version", file=source)
    assert "Entered: 1 of 1" in enter().stdout
    assert table()["version"] != taught["version"]
    assert table()["dialect"] == taught["dialect"]


def test_the_teacher_chooses_among_a_students_programs(enter, tmp_path):
    folder = tmp_path / "inbox" / "Ana_2301"
    (folder / "other.py").write_text((folder / "main.py").read_text() + "# a copy\n")
    done = enter("--teach", "2301", typed=":next\n:done\n")
    assert done.returncode == 2
    assert "you have played no move" in done.stderr
    done = enter("--teach", "2301", typed=":NEXT\n" + LESSONS)
    assert "other.py was entered" in done.stdout, done.stdout + done.stderr


def test_an_unknown_student_is_named(enter):
    done = enter("--teach", "9")
    assert done.returncode == 2
    assert "'9' has no program. These have: 2301" in done.stderr
