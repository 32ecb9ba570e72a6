"""A real Dask scheduler and two worker processes, on loopback and without dashboards."""

import importlib.util
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from click.testing import CliRunner

from entrants import entrant
from gui.running import LONG_WAIT, Referee, engines_alive, named, stalled_under, wait_until
from velha_engine.cli.prove import prove
from velha_engine.cli.train import train
from velha_gui.cli.referee.verify import verify
from velha_protocol.scheduler import ClusterError, Scheduler


def lacks(module):
    return not os.environ.get("CI") and not importlib.util.find_spec(module)


if lacks("distributed"):
    pytest.skip("needs the cluster extra", allow_module_level=True)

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


def test_games_on_a_cluster(tmp_path, monkeypatch):
    """One test for six things, because a cluster takes seconds to start."""
    with cluster(tmp_path) as address:
        games_equal_those_of_a_local_run(address, tmp_path)
        a_worker_without_the_program_is_no_forfeit(address, tmp_path)
        a_worker_without_a_module_says_so_and_lives(address, tmp_path, monkeypatch)
        entrants_get_nothing_of_dasks_environment(address, tmp_path, monkeypatch)
        a_proof_is_made_there(address, tmp_path)
        a_killed_worker_loses_no_game(address, tmp_path)


def games_equal_those_of_a_local_run(address, tmp_path):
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


def a_worker_without_the_program_is_no_forfeit(address, tmp_path):
    referee = Referee(tmp_path / "lacking")
    (tmp_path / "0" / "bot").touch(mode=0o755)
    for command in "./bot", "velha-adapter -- ./bot":
        result = referee("match", command, entrant("first"), "--cluster", address, status=1)
        assert "cannot run bot" in result.stderr
        assert not referee.out.exists()


def a_worker_without_a_module_says_so_and_lives(address, tmp_path, monkeypatch):
    (tmp_path / "here" / "only_here.py").write_text("def echo(job): return job")
    monkeypatch.syspath_prepend(tmp_path / "here")
    with Scheduler(cluster=address) as scheduler:
        with pytest.raises(ClusterError, match="No module named 'only_here'"):
            list(scheduler.run(importlib.import_module("only_here").echo, [1]))
        assert scheduler.everywhere(abs, -1) == [1, 1]


def entrants_get_nothing_of_dasks_environment(address, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    referee = Referee(tmp_path / "environment")
    teller = entrant("names-its-environment", "OMP_NUM_THREADS", "PYTHONHASHSEED")
    referee("match", teller, entrant("first"), "--games", 1, "--cluster", address)
    assert "'7,unset'" in referee.games[0]["detail"]


def a_proof_is_made_there(address, tmp_path):
    plan = ["", "--game", "classic", "--leaf-nodes", "1000", "--hash", "1", "--cluster", address]
    result = CliRunner().invoke(prove, [*plan, "--out", str(tmp_path / "proved")])
    assert result.stdout.startswith("It is a draw")
    assert CliRunner().invoke(verify, [str(tmp_path / "proved" / "proof.txt")]).exit_code == 0


def a_killed_worker_loses_no_game(address, tmp_path):
    referee, gate = Referee(tmp_path / "killed"), tmp_path / "gate"
    engines = [entrant("waits-for-a-file", gate, 2), entrant("first", gate)]
    with referee.started(
        "match", *engines, "--depth", 1, "--games", 8, "--cluster", address
    ) as run:
        worker = psutil.Process(stalled_under(gate))
        orphans = set(worker.children())
        worker.kill()
        wait_until(lambda: orphans.isdisjoint(engines_alive(gate)))
        gate.touch()
        output, _ = run.communicate(timeout=LONG_WAIT)
    assert orphans
    assert run.returncode == 0, output
    assert [game["id"] for game in referee.games] == list(range(1, 9))
    assert {game["reason"] for game in referee.games} <= {"line", "full"}
    assert not engines_alive(gate)


@pytest.mark.skipif(lacks("torch"), reason="needs the train extra")
def test_training_on_a_cluster_gives_the_network_of_a_local_run(tmp_path):
    def trained(folder, *where):
        plan = ["--game", "classic", "--generations", "1", "--games", "500", "--nodes", "50"]
        result = CliRunner().invoke(train, [str(folder), *plan, *where], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return (folder / "001" / "network").read_bytes()

    with cluster(tmp_path) as address:
        assert trained(tmp_path / "there", "--cluster", address) == trained(tmp_path / "here")


def test_a_cluster_that_cannot_be_reached_is_a_failure(referee, monkeypatch):
    monkeypatch.setattr("velha_protocol.scheduler.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert address in referee("match", "a", "b", "--cluster", address, status=1).stderr
