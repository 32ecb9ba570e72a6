"""A real Dask scheduler and two worker processes, on loopback and without dashboards."""

import importlib
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest

import needs
from commands import examples, run
from entrants import entrant
from gui.referee.first_free import only_black
from gui.running import LONG_WAIT, Referee, engines_alive, named, stalled_under, wait_until
from velha_protocol.scheduler import ClusterError, Scheduler

pytestmark = needs.library("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


@contextmanager
def dask(role, *arguments, cwd):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "6640"}  # as a nanny's
    with (
        (cwd / f"{role}.log").open("w") as log,
        subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log, env=environment) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster(root):
    """Its address. The workers run in the folders `root`/0 and `root`/1."""
    contact = root / "scheduler.json"
    joining = ["--scheduler-file", str(contact)]
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", "0", *joining, cwd=root))
        for folder in root / "0", root / "1":
            folder.mkdir()
            own = ["--no-nanny", "--nthreads", "1", "--local-directory", str(folder)]
            stack.enter_context(dask("worker", *own, *joining, cwd=folder))
        wait_until(lambda: (root / "scheduler.log").read_text().count("Starting worker comp") == 2)
        yield json.loads(contact.read_text())["address"]


@pytest.fixture
def address(tmp_path):
    """Each test has a cluster of its own, since some of them damage it."""
    with cluster(tmp_path) as address:
        yield address


def test_tuning_equals_that_of_a_local_run(address, tmp_path):
    run = ["spsa", "velha-engine --tunable", "--vary", "move_cost", "--nodes", 100, "--games", 6]
    here, there = Referee(tmp_path / "here"), Referee(tmp_path / "there")
    here(*run)
    there(*run, "--cluster", address, "--concurrency", 1)
    assert here.text("spsa.json") == there.text("spsa.json")


def test_games_equal_those_of_a_local_run(address, tmp_path):
    engines = ["velha-engine", entrant("scatter", tmp_path), entrant("crashes"), *named(*"abc")]
    event = ["tournament", *engines, "--nodes", 300, "--games", 4, "--log"]
    here, there = Referee(tmp_path / "here"), Referee(tmp_path / "there")
    here(*event)
    there(*event, "--cluster", address)
    timeless = {"times": None, "out_of_turn": None}
    assert [game | timeless for game in there.games] == [game | timeless for game in here.games]
    assert len(list(there.out.glob("logs/*"))) == 12
    assert len(list(there.out.glob("faults/*"))) == 8
    assert not engines_alive(tmp_path)


@pytest.mark.slow
@needs.a_terminal
def test_a_program_with_one_colour_plays_as_in_a_local_run(address, tmp_path):
    engines = [only_black(), entrant("scatter", tmp_path), entrant("first"), *named(*"xab")]
    event = ["tournament", *engines, "--game", "classic", "--format", "swiss", "--rounds", 3]
    here, there = Referee(tmp_path / "here"), Referee(tmp_path / "there")
    here(*event)
    there(*event, "--cluster", address)
    timeless = {"times": None, "out_of_turn": None}
    assert [game | timeless for game in there.games] == [game | timeless for game in here.games]
    assert [game["skips"] for game in there.games if "skips" in game] == [{"black": "color"}] * 2


@pytest.mark.slow
def test_a_worker_without_the_program_is_no_forfeit(address, tmp_path):
    referee = Referee(tmp_path / "lacking")
    (tmp_path / "0" / "bot").touch(mode=0o755)
    for command in "./bot", "velha-adapter -- ./bot":
        result = referee("match", command, entrant("first"), "--cluster", address, status=1)
        assert "cannot run bot" in result.stderr
        assert not referee.out.exists()


@pytest.mark.slow
def test_a_worker_without_a_module_says_so_and_lives(address, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    (tmp_path / "here" / "only_here.py").write_text("def echo(job): return job")
    monkeypatch.syspath_prepend(tmp_path / "here")
    with Scheduler(cluster=address) as scheduler:
        with pytest.raises(ClusterError, match="No module named 'only_here'"):
            list(scheduler.run(importlib.import_module("only_here").echo, [1]))
        assert scheduler.everywhere(abs, -1) == [1, 1]


@pytest.mark.slow
def test_entrants_get_nothing_of_dasks_environment(address, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    referee = Referee(tmp_path / "environment")
    teller = entrant("names-its-environment", "OMP_NUM_THREADS", "PYTHONHASHSEED")
    referee("match", teller, entrant("first"), "--games", 1, "--cluster", address)
    assert "'7,unset'" in referee.games[0]["detail"]


@pytest.mark.slow
def test_a_proof_is_made_and_checked_there(address, tmp_path):
    plan = ["", "--game", "classic", "--leaf-nodes", "1000", "--hash", "1", "--cluster", address]
    said = run("velha-engine", "prove", *plan, "--out", tmp_path / "proved")
    assert said.startswith("It is a draw")
    said = run("velha-referee", "verify", tmp_path / "proved" / "proof.txt", "--cluster", address)
    assert said.endswith("The proof holds.\n") and ": 0 of" not in said


@pytest.mark.slow
def test_a_killed_worker_loses_no_game(address, tmp_path):
    referee, gate = Referee(tmp_path / "killed"), tmp_path / "gate"
    engines = [entrant("waits-for-a-file", gate, 2), entrant("first", gate)]
    with referee.started(
        "match", *engines, "--depth", 1, "--games", 8, "--cluster", address
    ) as match:
        worker = psutil.Process(stalled_under(gate))
        orphans = set(worker.children())
        worker.kill()
        wait_until(lambda: orphans.isdisjoint(engines_alive(gate)))
        gate.touch()
        output, _ = match.communicate(timeout=LONG_WAIT)
    assert orphans
    assert match.returncode == 0, output
    assert [game["id"] for game in referee.games] == list(range(1, 9))
    assert {game["reason"] for game in referee.games} <= {"line", "full"}
    assert not engines_alive(gate)


@pytest.mark.slow
@needs.library("torch")
def test_training_gives_the_network_of_a_local_run(address, tmp_path):
    def trained(folder, *where):
        plan = ["--game", "classic", "--generations", 1, "--games", 500, "--nodes", 50]
        run("velha-engine", "train", folder, *plan, *where)
        return (folder / "001" / "network").read_bytes()

    assert trained(tmp_path / "there", "--cluster", address) == trained(tmp_path / "here")


@pytest.mark.slow
@needs.programs("bash", "openssl")
def test_the_manuals_settings_for_tls(tmp_path, monkeypatch):
    blocks = [block for block in examples("docs/cluster.md") if "cluster.crt" in block]
    variables = run("bash", "-ec", "".join([*blocks, "env"]), cwd=tmp_path)
    for name, value in re.findall(r"^(DASK_\w+)=(.*)", variables, re.MULTILINE):
        monkeypatch.setenv(name, value)
    referee, engines = Referee(tmp_path / "out"), [entrant("first"), entrant("scatter")]
    with cluster(tmp_path) as address:
        assert address.startswith("tls://")
        there = ["--cluster", address, "--out", referee.out]
        run("velha-referee", "match", *engines, "--depth", 1, "--games", 2, *there)
    assert [game["reason"] for game in referee.games] == ["line"] * 2


def test_a_cluster_that_cannot_be_reached_is_a_failure(referee, monkeypatch):
    monkeypatch.setattr("velha_protocol.scheduler.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert address in referee("match", "a", "b", "--cluster", address, status=1).stderr
