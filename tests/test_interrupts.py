"""Every long command ends on two signals at once, as `timeout` sends them, and leaves nothing."""

import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

import needs
from commands import ROOT, SCRIPTS, activated
from entrants import entrant
from gui.running import LONG_WAIT, hear_signals, stalled_under, wait_until
from velha_protocol import Position, Record, append_record

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
STALLS = entrant("waits-for-a-file", "gate", 1)


def end_twice(command, folder, is_busy, name="SIGTERM"):
    with subprocess.Popen(
        list(map(str, command)),
        cwd=folder,
        env=activated(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=hear_signals,
    ) as process:
        try:
            wait_until(is_busy)
            children = psutil.Process(process.pid).children(recursive=True)
            for _ in range(2):
                process.send_signal(getattr(signal, name))
                time.sleep(0.0003)
            output, _ = process.communicate(timeout=LONG_WAIT)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in output) == (130, False), output
    wait_until(lambda: not any(map(is_alive, children)))
    return output


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def referee(folder, *arguments, name="SIGTERM"):
    command = [f"{SCRIPTS}/velha-referee", *arguments]
    assert "Interrupted" in end_twice(command, folder, lambda: stalled_under(folder / "gate"), name)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_two_signals_end_a_match(tmp_path, name):
    referee(tmp_path, "match", STALLS, entrant("first"), "--depth", 1, "--out", "r", name=name)
    assert not (tmp_path / "r" / "games.jsonl").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["tournament", STALLS, STALLS, STALLS, "--depth", 1, "--concurrency", 2],
        ["check", STALLS, "--depth", 1],
        ["check", "class.toml", "--no-sandbox"],
        ["rate", STALLS, "--depth", 1],
        ["suite", STALLS, ROOT / "tests" / "data" / "tactics.tsv"],
        ["verify", "proof.txt", "--engine", STALLS],
    ],
    ids=lambda arguments: arguments[0],
)
def test_two_signals_end_the_referees_other_commands(tmp_path, arguments):
    (tmp_path / "class.toml").write_text(f"depth = 1\n[[engine]]\ncommand = '''{STALLS}'''")
    proof = "velha proof 1 1-0 game=classic moves (2,2) (2,1)\n-,b,-/-,w,-/-,-,- (1,1) leaf\n"
    (tmp_path / "proof.txt").write_text(proof)
    referee(tmp_path, *arguments)


@pytest.mark.slow
def test_two_signals_end_enter(tmp_path):
    for student in "A_2301", "B_2302":
        (tmp_path / "w" / student).mkdir(parents=True)
        source = f"open({str(tmp_path / 'gate.1')!r}, 'w'); import time; time.sleep(99) # {student}"
        (tmp_path / "w" / student / "main.py").write_text(source)
    referee(tmp_path, "enter", "w", "--out", "c", "--no-sandbox")


@pytest.mark.slow
def test_two_signals_end_blunders(tmp_path):
    def is_solving():
        children = psutil.Process().children(recursive=True)
        return any(sum(child.cpu_times()[:2]) > 3 for child in children)

    record = replace(Record.from_position(Position("n=4", "1,1 4,4")), white="a", black="b")
    append_record(tmp_path / "games.jsonl", record)
    command = [f"{SCRIPTS}/velha-referee", "blunders", ".", "--of", "a", "--nodes", 10**11]
    assert "in 0 games" in end_twice([*command, "--out", "out.tsv"], tmp_path, is_solving)
    assert not (tmp_path / "out.tsv").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        (["prove", "", "--out", "d", "--hash", 8], "tree.jsonl"),
        pytest.param(["train", "d"], "training.json", marks=needs.library("torch")),
    ],
)
def test_two_signals_end_the_engines_long_jobs(tmp_path, arguments, written):
    command = [shutil.which("velha-engine", path=SCRIPTS), *arguments]
    assert "Interrupted" in end_twice(command, tmp_path, (tmp_path / "d" / written).exists)


def test_a_process_ends_even_if_its_tidying_hangs(tmp_path):
    program = """
import subprocess, time
from velha_protocol import interrupts
interrupts.TIDYING_SECONDS = 0.1
with interrupts.interrupted_once():
    try:
        subprocess.Popen(["sh", "-c", "sleep 999 & touch busy; wait"]).wait()
    finally:
        time.sleep(999)
"""
    end_twice([sys.executable, "-c", program], tmp_path, (tmp_path / "busy").exists)


def test_a_second_signal_does_nothing_even_while_python_exits():
    program = """
import os, signal, sys, time
from velha_protocol.interrupts import INTERRUPTED, interrupted_once
class SignalsAtExit:
    def __del__(self, send=signal.raise_signal, number=signal.SIGTERM):
        send(number)
late = SignalsAtExit()
try:
    with interrupted_once():
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(999)
except KeyboardInterrupt:
    sys.exit(INTERRUPTED)
"""
    ended = subprocess.run([sys.executable, "-c", program], preexec_fn=hear_signals, check=False)
    assert ended.returncode == 130
