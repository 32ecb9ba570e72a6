"""What release 0.1 stored still opens, whole. That release made all of `data/release-0.1`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from conversation import PATIENCE, piped
from velha_engine.assets.network_file import read_network
from velha_engine.cli.train import train
from velha_protocol import Position, read_records

MATCH = [
    *("match", "velha-engine --option Strategy=tactics", "velha-engine", "--for", 2, "name=deep"),
    *("--depth", 3, "--games", 6, "--openings", "openings.txt", "--out", "match"),
    *("--sprt", 0, 10, "--sprt-model", "normalized"),
]
SAVED_MOVES = "(4,4) (1,1) (4,1) (2,2) (2,2) (4,1) (1,4)"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "data" / "release-0.1", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def run(module, *arguments, typed="", status=0):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def holds(new, old):
    """Is `new` the same as `old`, but for further keys?"""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(
    ("arguments", "before", "after"),
    [(["tournament", "class.toml", "--out", "swiss"], 6, 12), (MATCH, 2, 6)],
    ids=["swiss", "match"],
)
def test_an_event_that_was_killed_resumes(arguments, before, after):
    folder = Path(arguments[arguments.index("--out") + 1])
    games, event = (folder / "games.jsonl").read_bytes(), (folder / "event.json").read_bytes()
    assert f"Resuming after {before} games" in run("velha_gui.cli.referee", *arguments)
    assert (folder / "games.jsonl").read_bytes().startswith(games)
    records = list(read_records(folder / "games.jsonl"))
    assert [record.extra["id"] for record in records] == list(range(1, after + 1))
    assert {record.reason for record in records} <= {"line", "full"}
    old, new = json.loads(event), json.loads((folder / "event.json").read_bytes())
    assert holds(new | {"pairings": new["pairings"][:2]}, old)


def test_a_report_gives_the_standings_that_it_gave():
    run("velha_gui.cli.referee", "report", "swiss")
    assert Path("swiss/standings.csv").read_bytes() == Path("swiss-standings.csv").read_bytes()


def test_a_reports_pgn_holds_its_games():
    def table(source):
        said = json.loads(run("velha_gui.cli.referee", "report", source, "--json"))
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
    assert "Computer plays" in run("velha_gui.cli.play", "--resume", typed="3 3\n", status=1)
    [record] = [record for path in state.glob("*/un*/*") for record in read_records(path)]
    assert list(record.moves[:8]) == Position("n=4", f"{SAVED_MOVES} (3,3)").moves
    assert record.extra["seats"]["white"]["level"] == "hard"
    assert record.extra["scores"][:3] == ["cp 74", None, "cp 54"]


def test_a_finished_game_is_reviewed():
    [path] = Path("state/velha/finished").iterdir()
    said = run("velha_gui.cli.play", "--load", path)
    assert "X resigned" in said
    assert "The score after each move" in said


def test_a_game_saved_as_pgn_loads():
    def analysed(*source):
        return run("velha_gui.cli.play", *source, "--depth", 0).split("depth 0")[0]

    assert analysed("--load", "saved.pgn", "--analyse") == analysed("--analyse", SAVED_MOVES)


def test_a_network_gives_the_score_that_it_gave():
    script = "newgame classic\nposition moves (1,1) (2,2)\neval\n"
    assert piped(f"setoption name Network value training/001/network\n{script}") == ["eval cp 21"]


def test_a_training_run_goes_on():
    __import__("torch") if os.environ.get("CI") else pytest.importorskip("torch")
    first = Path("training/001/network").read_bytes()
    tiny = ["--game", "classic", "--games", 12, "--nodes", 50, "--passes", 3]
    CliRunner().invoke(train, list(map(str, ["training", "--generations", 2, *tiny])))
    assert Path("training/001/network").read_bytes() == first
    second = read_network(Path("training/002/network"))
    assert len(second.weights) == len(read_network(Path("training/001/network")).weights)


def test_a_book_is_extended():
    before = Path("opening.book").read_text()
    run("velha_engine", "book", "opening.book", "--plies", 2, "--nodes", 500)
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
