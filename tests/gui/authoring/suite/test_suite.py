import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from entrants import entrant
from velha_gui.authoring.suite.problems import Problem
from velha_gui.cli.referee.authoring.suite import suite
from velha_protocol import Game, Move, Score

GOOD, BAD = Move(1, 1), Move(2, 2)
TACTIC = Problem(1, Game(), (), plies=5, score=Score("mate", 3), best=(GOOD,))
OUTCOME = Problem(1, Game(), (), score=Score("win"), best=(GOOD,))
DISTANCE = Problem(1, Game(), (), score=Score("mate", -3))
UNKNOWN = Problem(1, Game(), ())

FIRST_PEG_IS_RIGHT_TWICE = """beads\tmoves\tplies\tfastest
6\t(1,1) (2,2) (1,1) (2,2) (1,1) (2,2)\t1\t(1,1)
7\t(3,3) (1,1) (2,2) (1,1) (2,2) (1,1) (4,4)\t1\t(1,1)
6\t(2,2) (1,1) (2,2) (1,1) (2,2) (1,1)\t1\t(2,2)
"""


@pytest.fixture
def run(tmp_path):
    def invoke(engine, text, *options, status=0):
        (tmp_path / "positions").write_text(text)
        arguments = [engine, str(tmp_path / "positions"), "--startup", "60", *options]
        done = CliRunner().invoke(suite, arguments, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout) if "--json" in options else done.output

    return invoke


@pytest.mark.parametrize(
    ("problem", "move", "score", "unlimited", "cut_short"),
    [
        (TACTIC, GOOD, "mate 3", "right", "right"),
        (TACTIC, GOOD, "cp 0", "right", "right"),
        (TACTIC, BAD, "cp 0", "wrong", "wrong"),
        (TACTIC, BAD, "mate 3", "wrong", "wrong"),
        (TACTIC, BAD, "mate 4", "wrong", "open"),
        (TACTIC, GOOD, "mate 2", "wrong", "wrong"),
        (OUTCOME, GOOD, "mate 9", "right", "right"),
        (OUTCOME, BAD, "win", "wrong", "wrong"),
        (OUTCOME, GOOD, "draw", "wrong", "wrong"),
        (OUTCOME, GOOD, "cp 900", "right", "right"),
        (OUTCOME, BAD, "cp 900", "wrong", "wrong"),
        (DISTANCE, BAD, "mate -3", "right", "right"),
        (DISTANCE, BAD, "mate -4", "wrong", "open"),
        (DISTANCE, BAD, "loss", "open", "open"),
        (UNKNOWN, BAD, "draw", "proved", "proved"),
        (UNKNOWN, BAD, "cp 0", "open", "open"),
    ],
)
def test_verdicts(problem, move, score, unlimited, cut_short):
    assert problem.judge(move, Score.parse(score), cut_short=False) == unlimited
    assert problem.judge(move, Score.parse(score), cut_short=True) == cut_short


def test_the_command_names_wrong_answers_and_groups_the_totals(tmp_path):
    (tmp_path / "tactics.tsv").write_text(FIRST_PEG_IS_RIGHT_TWICE)
    command = [
        sys.executable,
        "-m",
        "velha_gui.cli.referee",
        "suite",
        entrant("scores"),
        "tactics.tsv",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    wrong, *table = done.stdout.splitlines()
    assert done.returncode == 1
    assert wrong.startswith("line 4") and wrong.endswith("expected mate 1 by one of (2,2)")
    assert [" ".join(row.split()[:8]) for row in table] == [
        "beads positions right wrong proved open failed nodes",
        "7 1 1 0 0 0 0 1",
        "6 2 1 1 0 0 0 2",
        "total 3 2 1 0 0 0 3",
    ]


def test_velha_engine_proves_tactics_outcomes_and_distances(run):
    assert run("velha-engine", FIRST_PEG_IS_RIGHT_TWICE, "--json")["total"]["right"] == 3
    outcomes = "moves\toutcome\n(1,1) (2,1)\twin\n(2,2) (1,1)\tdraw\n(2,2) (2,1) (1,1)\t\n"
    results = run("velha-engine", outcomes, "--game", "classic", "--json")
    assert [each["verdict"] for each in results["positions"]] == ["right", "right", "proved"]
    assert run("velha-engine", "445566 18\n44556 -18\n", "--json")["total"]["right"] == 2


def test_each_position_has_a_new_game_the_limits_and_the_options(run, tmp_path):
    source = """import sys
for line in sys.stdin:
    print(line, end="", file=open(sys.argv[1], "a"), flush=True)
    print({"is": "readyok", "go": "bestmove (1,1)"}.get(line[:2], ""), flush=True)"""
    engine = shlex.join([sys.executable, "-c", source, str(tmp_path / "heard")])
    output = run(engine, "moves\n(1,1)\n(2,2)", "--nodes", "9", "--option", "Hash=1", "--verbose")
    heard = (tmp_path / "heard").read_text().replace("isready\n", "").splitlines()
    asked = ["newgame n=4", "position moves (2,2)", "go nodes 9 solve outcome"]
    assert heard[2] == "setoption name Hash value 1"
    assert heard[6:9] == asked
    assert output.count("open   (1,1)") == 2


def test_a_sample_depends_only_on_its_seed(run):
    def lines(*options):
        results = run(entrant("first"), "moves\n" + "(1,1)\n" * 50, "--json", *options)
        return [each["line"] for each in results["positions"]]

    five = lines("--sample", "5")
    assert len(five) == 5
    assert set(five) < set(lines("--sample", "9"))
    assert five != lines("--sample", "5", "--seed", "1")


def test_an_engine_that_fails_is_started_again(run, tmp_path):
    engine = entrant("crashes-once", tmp_path / "crashed")
    results = run(engine, FIRST_PEG_IS_RIGHT_TWICE, "--json", status=1)["positions"]
    assert [each["verdict"] for each in results] == ["failed", "right", "wrong"]
    assert "index 64" in results[0]["error"]
    assert "within 0.1 s" in run(entrant("hangs"), "moves\n(1,1)", "--move-cap", "0.1", status=1)


def test_an_engine_that_cannot_take_part_is_named_once(run):
    assert "no such program" in run("./missing", FIRST_PEG_IS_RIGHT_TWICE, status=1)
    assert "empty board" in run(entrant("no-openings"), FIRST_PEG_IS_RIGHT_TWICE, status=1)


@pytest.mark.parametrize("limit", ["--movetime", "--nodes", "--depth"])
def test_an_engine_that_prints_no_proofs_is_judged_by_its_moves(run, limit):
    wins_on_b2 = "(2,2) (1,1) (2,2) (1,1) (2,2) (1,1)"
    table = f"""moves\tplies\tfastest\toutcome\tkeeping
{wins_on_b2}\t1\t(2,2)
{wins_on_b2}\t1
{wins_on_b2}
(4,4)\t\t\tdraw\t(2,2)
(4,4) (3,3) (4,4) (3,3) (4,4)\t\t\tdraw
(4,4)\t\t\tdraw\t(1,1)
(4,4)\t\t\tdraw
"""
    results = run(entrant("first"), table, limit, "100", "--json", status=1)
    assert [each["verdict"] for each in results["positions"]] == [*["wrong"] * 5, "right", "open"]
    assert (results["total"]["nodes"], results["total"]["solved"]) == (None, 0)


def test_a_suite_is_found_by_its_name_unless_a_file_has_it(tmp_path, monkeypatch):
    def invoke(name):
        return CliRunner().invoke(suite, ["velha-engine", name, "--sample=4", "--json"])

    monkeypatch.chdir(tmp_path)
    assert json.loads(invoke("tactics").stdout)["total"]["right"] == 4
    (tmp_path / "tactics").write_text(FIRST_PEG_IS_RIGHT_TWICE)
    assert json.loads(invoke("tactics").stdout)["total"]["right"] == 3
    assert "tactic is no file, and not one of frontier, solved, tactics" in invoke("tactic").stderr
