import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from entrants import entrant
from velha_gui.authoring.check.sparring import nearly_full_boards
from velha_gui.cli.referee.authoring.check import check
from velha_protocol import Color, Game

TESTS = Path(__file__).parents[3]
EXAMPLES = TESTS.parent / "docs" / "examples"
PATIENT = ("--margin", "30000", "--startup", "60")
BOARDS = ("n=4", "classic", "connect4", "width=2 length=5 height=3 k=3")


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


def checked(engine, *options, status):
    done = CliRunner().invoke(check, [engine, *PATIENT, *options], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def test_the_command_tries_every_kind_of_limit_and_needs_only_the_least():
    command = [sys.executable, "-m", "velha_gui.cli.referee", "check", entrant("first"), *PATIENT]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for trial in ("White", "Black", "nearly full", "movetime", "depth", "nodes", "tc"):
        assert any(line.startswith("ok") and trial in line for line in output.splitlines())
    assert "advice  It gives no name" in output


@pytest.mark.parametrize(
    "behaviour",
    ["untidy", pytest.param("no-openings", marks=pytest.mark.slow), "one-game", "ugi-only"],
)
def test_sound_entrants_pass(behaviour):
    assert "Passed" in checked(entrant(behaviour), "--depth", "0", status=0)


def test_the_lines_shown_as_sent_end_with_the_one_that_failed():
    lines = checked(entrant("off-board"), "--depth", "0", status=1).splitlines()
    answer = next(index for index, line in enumerate(lines) if "Came back:" in line)
    assert lines[answer - 1].strip() == "go depth 0"


def test_velha_engine_passes_without_advice():
    assert "advice" not in checked("velha-engine", "--depth", "1", status=0)


def test_a_served_function_passes():
    source = "from velha_protocol import serve; serve(lambda p, limit: p.legal_moves()[0])"
    assert "would have won at once" in checked(python("-c", source), status=0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    "steering", [("--steer", "0"), pytest.param((), marks=pytest.mark.slow)], ids=["quick", "usual"]
)
def test_an_adapted_program_is_given_no_openings_and_remedies_of_its_own(steering):
    program = python("-I", "-S", TESTS / "gui" / "console" / "programs" / "console.py")
    assert "nearly full" not in checked(f"velha-adapter -- {program} repeats", *steering, status=0)
    assert "--from-zero" in checked(f"velha-adapter -- {program} off-board", status=1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_our_own_game_passes_as_a_console_program():
    assert "Passed" in checked("velha-adapter -- velha-play --plain", "--depth", "1", status=0)


def test_the_python_example_passes_on_every_kind_of_board():
    for board in BOARDS:
        assert "not play" not in checked(python(EXAMPLES / "entrant.py"), "--game", board, status=0)


def test_the_c_example_passes_on_every_kind_of_board(tmp_path):
    if not shutil.which("cc") and not os.environ.get("CI"):
        pytest.skip("needs a C compiler")
    program = str(tmp_path / "entrant")
    subprocess.run(["cc", "-Wall", "-Werror", EXAMPLES / "entrant.c", "-o", program], check=True)
    for board in BOARDS:
        assert "not play" not in checked(shlex.quote(program), "--game", board, status=0)


@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        ("dies-at-start", ["crash:", "Its stderr: cannot open weights.bin"]),
        ("crashes", ["crash:", "status 3", "newgame n=4", "go movetime 100"]),
        ("closes-output", ["crash:"]),
        ("half-answer", ["crash:"]),
        ("off-board", ["illegal:", "Came back:  bestmove (17,17)", "Count x from the left"]),
        ("full-peg", ["illegal:", "on a full peg", "position moves (1,1)"]),
        ("gibberish", ["protocol:", r"bestmove \x1b[2J[red]banana", "bestmove (2,3)"]),
        ("endless-line", ["protocol:", "above 1 MB"]),
    ],
)
def test_a_failure_says_what_was_sent_what_came_back_and_how_to_mend_it(behaviour, words):
    output = checked(entrant(behaviour), status=1)
    for expected in [*words, "Sent:", "Came back:", "To mend it:"]:
        assert expected in output


@pytest.mark.parametrize(
    "engine", [entrant("hangs"), entrant("info-for-ever"), entrant("thinks", 60)]
)
def test_a_late_engine_fails(engine):
    output = checked(engine, "--margin", "0", status=1)
    assert "time:" in output
    assert len(output) < 2000


def test_an_engine_that_does_not_flush_is_told_how_in_three_languages():
    output = checked(entrant("unflushed"), "--startup", "0.3", status=1)
    for line in ("fflush(stdout)", "sys.stdout.flush()", "System.out.flush()"):
        assert output.count(line) == 1


def test_a_console_program_without_the_adapter_is_told_of_it():
    assert "velha-adapter -- PROGRAM" in checked(python("-c", "int(input('n: '))"), status=1)


def test_later_faults_are_all_reported():
    source = """from velha_protocol import Move, serve
def choose(position, limit):
    confused = limit.nodes or len(position.moves) == 63
    return Move(0, 0) if confused else position.legal_moves()[0]
serve(choose)"""
    lines = checked(python("-c", source), status=1).splitlines()
    failed = [line.removeprefix("FAILED").strip() for line in lines if line.startswith("FAILED")]
    assert failed == ["nearly full boards", "a game as Black, nodes 1000"]


def test_a_missing_program_fails_and_a_bad_option_is_wrong_usage():
    assert "no such program" in checked("./missing", status=1)
    assert "from 1 to 16" in checked(entrant("first"), "--n", "17", status=2)


@pytest.mark.parametrize("settings", ["n=1", "n=2", "n=3", "n=4", "connect4"])
def test_nearly_full_boards_are_unfinished(settings):
    boards = nearly_full_boards(Game.parse(settings), random.Random(0))
    assert boards and not any(board.is_over for board in boards)
    assert {board.turn for board in boards} == set(Color) or settings == "n=1"
