"""Each program has one planted flaw, or one odd habit, and is marked as a student would do it."""

import json
import shlex
from pathlib import Path

import pytest

import needs
from gui.classroom.marking.flaws import ALPHA_BETA, CLASSIC, IN_C, THREE_D, source
from gui.running import Referee
from velha_gui.classroom.marking.rubric import SHIPPED

pytestmark = [pytest.mark.slow, needs.a_sandbox]

EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"


def marked(tmp_path, program, rubric, *options):
    said = Referee(tmp_path / "marks")("mark", program, "--rubric", rubric, *options).output
    [student] = json.loads((tmp_path / "marks" / "marks.json").read_text())["students"]
    results = student["requirements"]
    for result in (each for each in results.values() if each["verdict"] == "fail"):
        assert any(each.get("dialogue") and each.get("script") for each in result["evidence"])
    return {
        key: each["verdict"] for key, each in results.items() if each["verdict"] != "pass"
    }, said


def written(tmp_path, name, traits):
    (path := tmp_path / name).write_text(source(name, traits))
    return path


@pytest.mark.parametrize("traits", CLASSIC)
def test_tic_tac_toe(tmp_path, traits):
    verdicts, _ = marked(tmp_path, written(tmp_path, "velha.py", traits), "classic")
    assert verdicts == CLASSIC[traits]


@pytest.mark.parametrize("traits", IN_C)
def test_tic_tac_toe_that_only_draws(tmp_path, traits):
    verdicts, _ = marked(tmp_path, written(tmp_path, "noughts.c", traits), "classic")
    assert verdicts == IN_C[traits]


def quick_3d(tmp_path, depths="[1, 2]"):
    """A few games tell a pass at `strength` from a failure."""
    shipped = SHIPPED["3d"].read_text().replace("depths = [1, 2]", f"depths = {depths}")
    (rubric := tmp_path / "quick.toml").write_text(f"{shipped}games = 6\nfewest-games = 6\n")
    return rubric


@pytest.mark.parametrize("traits", ALPHA_BETA)
def test_a_plain_search(tmp_path, traits):
    rubric = quick_3d(tmp_path, "[1, 2]" if traits in ("chance", "four-plies-at-most") else "[1]")
    verdicts, _ = marked(tmp_path, written(tmp_path, "alphabeta.py", traits), rubric)
    assert verdicts == ALPHA_BETA[traits]


@pytest.mark.parametrize("traits", THREE_D)
def test_score_four(tmp_path, traits):
    verdicts, said = marked(tmp_path, written(tmp_path, "velha3d.py", traits), quick_3d(tmp_path))
    assert verdicts == THREE_D[traits]
    assert ("looks further than it is told" in said) == (traits in ("one-deeper", "always-depth-2"))


def test_a_function_that_ignores_the_depth_is_marked_on_its_moves_alone(tmp_path):
    program, driver = EXAMPLES / "functions" / "Ana_2301", EXAMPLES / "driver"
    verdicts, _ = marked(tmp_path, program, "3d", "--driver", driver)
    unknown = {"board": "unknown", "bad-input": "unknown"}
    assert verdicts == {**unknown, "depth": "fail", "strength": "fail"}


def test_the_printed_command_plays_the_evidence_again(tmp_path):
    program = written(tmp_path, "velha.py", "crashes-on-a-word")
    (rubric := tmp_path / "one.toml").write_text('[bad-input]\npoints = 1\nlines = ["2.5"]\n')
    _, said = marked(tmp_path, program, rubric, "--game", "classic")
    [command] = (line for line in said.splitlines() if "--replay" in line)
    replayed = Referee(tmp_path / "unused")(*shlex.split(command)[1:]).output
    assert "> 2.5\n" in replayed
    assert "ValueError" in replayed
