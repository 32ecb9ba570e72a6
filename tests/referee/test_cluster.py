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

from entrants import entrant
from referee.running import LONG_WAIT, Referee, engines_alive, named, stalled_under, wait_until
from velha_protocol import _jobs

if not os.environ.get("CI") and not importlib.util.find_spec("distributed"):
    pytest.skip("needs the cluster extra", allow_module_level=True)

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


@contextmanager
def dask(role, *arguments, cwd):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
    with (
        (cwd / f"{role}.log").open("w") as log,
        subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log) as process,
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


def test_games_on_a_cluster(tmp_path):
    """One test for three things, because a cluster takes seconds to start."""
    with cluster(tmp_path) as address:
        games_equal_those_of_a_local_run(address, tmp_path)
        a_worker_without_the_program_is_no_forfeit(address, tmp_path)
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
    result = referee("match", "./bot", entrant("first"), "--cluster", address, status=1)
    assert "cannot run bot" in result.stderr
    assert not referee.out.exists()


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


def test_a_cluster_that_cannot_be_reached_is_a_failure(referee, monkeypatch):
    monkeypatch.setattr(_jobs, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert address in referee("match", "a", "b", "--cluster", address, status=1).stderr
