"""A class that has written another game than Score Four."""

import json
from pathlib import Path

import pytest

import needs
from gui.classroom.test_tryout import write
from gui.running import Referee

SOURCE = Path(__file__).with_name("flat_game.py").read_text()
pytestmark = [pytest.mark.slow, needs.a_terminal]


def student(**style):
    return SOURCE.replace('"pause": 0}', f'"pause": 0}} | {style}')


def inbox(folder, game):
    styles = {"A_2301": {}, "B_2302": {"first": False}, "C_2303": {"first": True}}
    return write(folder, {f"{k}/main.py": student(game=game, **v) for k, v in styles.items()})


def test_a_program_may_sleep_before_it_prints_anything(tmp_path):
    sleeper = write(tmp_path / "in", {"A_2301/main.py": student(first=True, pause=1)})
    said = Referee(tmp_path / "c")("enter", sleeper, "--game", "classic", "--steer", 0)
    assert "yes, as a console program, only White" in said.output


@pytest.mark.parametrize("game", ["classic", "connect4"])
def test_a_class_goes_from_its_programs_to_feedback(tmp_path, game):
    said = Referee(tmp_path / "c")(
        "enter", inbox(tmp_path / "in", game), "--game", game, "--steer", 1
    )
    assert "yes, as a console program, only Black" in said.output
    final = Referee(tmp_path / "f")
    final("tournament", tmp_path / "c" / "class.toml")
    assert sorted(each["white"] + each["black"] for each in final.games) == ["AB", "CA", "CB"]
    assert {each["reason"] for each in final.games} <= {"line", "full"}
    results = json.loads(final("report", final.out, "--feedback", "--json").stdout)
    assert (results["boards"], results["complete"]) == ([f"game={game}"], True)
    assert "It plays only White" in final.text("feedback/c-2303.html")


def test_a_teacher_who_forgets_the_game_is_led_to_it(tmp_path):
    enter, handed_in = Referee(tmp_path / "c"), inbox(tmp_path / "in", "classic")
    assert "Run the same command with --game classic." in enter("enter", handed_in, status=2).output
    assert "Entered: 3 of 3" in enter("enter", handed_in, "--game", "classic", "--steer", 0).output
