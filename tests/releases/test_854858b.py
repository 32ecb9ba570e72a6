"""What the release at commit 854858b stored still opens, whole."""

import json
import sys
from pathlib import Path

import pytest

import needs
from commands import run
from releases.resuming import games, holds, read_json, resume
from velha_protocol import Position, read_records

RELEASE = "854858b"
MATCH = [
    *("match", "velha-engine --option Strategy=tactics", "velha-engine", "--for", 2, "name=deep"),
    *("--depth", 3, "--games", 6, "--openings", "openings.txt"),
    *("--sprt", 0, 10, "--sprt-model", "normalized"),
]
SAVED_MOVES = "(4,4) (1,1) (4,1) (2,2) (2,2) (4,1) (1,4)"


@pytest.mark.parametrize(
    ("folder", "arguments", "total"),
    [("swiss", ["tournament", "class.toml"], 12), ("match", MATCH, 6)],
    ids=["swiss", "match"],
)
def test_an_event_that_was_killed_resumes(folder, arguments, total):
    old = read_json(f"{folder}/event.json")
    resume(folder, *arguments)
    records = list(read_records(f"{folder}/games.jsonl"))
    assert [record.extra["id"] for record in records] == list(range(1, total + 1))
    assert {record.reason for record in records} <= {"line", "full"}
    new = read_json(f"{folder}/event.json")
    assert holds(new | {"pairings": new["pairings"][:2]}, old)


@needs.a_terminal
def test_an_event_in_which_nobody_had_openings_goes_on_without_them():
    """Today the two engines would get openings, and only the console program would not."""
    assert read_json("empty-board/event.json")["empty-board"] is True
    resume("empty-board", "tournament", "empty-board.toml")
    finished = games("empty-board-finished.jsonl")
    assert games("empty-board/games.jsonl") == finished

    # Once more, from the `event.json` that today's code has written.
    file = Path("empty-board/games.jsonl")
    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:4]))
    resume("empty-board", "tournament", "empty-board.toml")
    assert games(file) == finished


def test_a_report_gives_the_standings_that_it_gave():
    run("velha-referee", "report", "swiss")
    assert Path("swiss/standings.csv").read_bytes() == Path("swiss-standings.csv").read_bytes()


def test_a_reports_pgn_holds_its_games():
    def table(source):
        said = json.loads(run("velha-referee", "report", source, "--json"))
        games = {name: against for name, against in said["cross_table"].items() if against}
        return said["games"], games

    assert table("report.pgn") == table("swiss")


@pytest.mark.parametrize("how", ["XDG_STATE_HOME", "HOME"])
def test_an_unfinished_game_resumes_with_its_opponent(how, monkeypatch):
    state = Path("state")
    if how == "HOME":
        if sys.platform != "linux":
            pytest.skip("other systems keep the games elsewhere")
        monkeypatch.delenv("XDG_STATE_HOME")
        monkeypatch.setenv("HOME", str(Path.cwd()))
        Path(".local").mkdir()
        state = state.rename(".local/state")
    assert "Computer plays" in run("velha-play", "--resume", typed="3 3\n", status=1)
    [record] = [record for path in state.glob("*/un*/*") for record in read_records(path)]
    assert list(record.moves[:8]) == Position("n=4", f"{SAVED_MOVES} (3,3)").moves
    assert record.extra["seats"]["white"]["level"] == "hard"
    assert record.extra["scores"][:3] == ["cp 74", None, "cp 54"]


def test_a_finished_game_is_reviewed():
    [path] = Path("state/velha/finished").iterdir()
    said = run("velha-play", "--load", path)
    assert "X resigned" in said
    assert "The score after each move" in said


def test_a_game_saved_as_pgn_loads():
    def analysed(*source):
        return run("velha-play", *source, "--depth", 0).split("depth 0")[0]

    assert analysed("--load", "saved.pgn", "--analyse") == analysed("--analyse", SAVED_MOVES)


def evaluation(network):
    script = "newgame classic\nposition moves (1,1) (2,2)\neval\n"
    return run("velha-engine", typed=f"setoption name Network value {network}\n{script}")


def test_a_network_gives_the_score_that_it_gave():
    assert evaluation("training/001/network") == "eval cp 21\n"


@pytest.mark.slow
@needs.library("torch")
def test_a_training_run_goes_on():
    first = Path("training/001/network").read_bytes()
    tiny = ["--game", "classic", "--games", 12, "--nodes", 50, "--passes", 3]
    run("velha-engine", "train", "training", "--generations", 2, *tiny)
    assert Path("training/001/network").read_bytes() == first
    weights = first.partition(b"\n")[2]
    new_weights = Path("training/002/network").read_bytes().partition(b"\n")[2]
    assert len(new_weights) == len(weights)
    assert new_weights != weights
    assert evaluation("training/002/network").startswith("eval cp ")


def test_a_book_is_extended():
    before = Path("opening.book").read_text()
    run("velha-engine", "book", "opening.book", "--plies", 2, "--nodes", 500)
    after = Path("opening.book").read_text()
    assert after.startswith(before)
    assert len(after.splitlines()) == len(before.splitlines()) + 3


def test_every_public_name_is_still_there():
    names = """Analysis Color Engine EngineCrashError EngineError EngineIllegalMoveError
        EngineProtocolError EngineStartError EngineTimeoutError Game IllegalMoveError Info Limit
        Move PlayResult Position Record RecordError Score append_record read_records serve
        write_records"""
    offered = {}
    exec("from velha_protocol import *", offered)
    assert offered.keys() >= set(names.split())
