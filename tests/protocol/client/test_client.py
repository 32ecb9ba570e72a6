"""The client against real processes that fail in every way that we know of."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from conversation import PATIENCE
from entrants import entrant, on_go
from velha_protocol import (
    Engine,
    EngineCrashError,
    EngineError,
    EngineProtocolError,
    EngineStartError,
    EngineTimeoutError,
    Limit,
    Move,
    Position,
    Score,
)
from velha_protocol.client import pipes

DEPTH = Limit(depth=1)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def start(command, **settings):
    return Engine.open(command, timeout=PATIENCE, **settings)


def has_ended(process):
    deadline = time.monotonic() + PATIENCE
    try:
        while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.01)
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(params=["native", "threaded"])
def either_pipes(request, monkeypatch):
    """The threaded pipes are what Windows gets."""
    if request.param == "threaded":
        monkeypatch.setattr(pipes, "open_pipes", pipes.ThreadedPipes)


def test_the_lines_that_a_least_entrant_gets():
    log = []
    with start(on_go("print('bestmove (1,1)')"), log=lambda *entry: log.append(entry)) as engine:
        engine.new_game("n=3")
        for moves in ("", "(1,1) (2,2)", "(1,1) (2,2) (1,1) (3,3)", "(2,2)"):
            assert engine.play(Position("n=3", moves), DEPTH).move == Move(1, 1)
    assert [line for direction, line in log if direction == ">"] == [
        *("velha", "isready", "ugi", "isready", "newgame n=3", "isready"),
        *("isready", "position moves", "go depth 1"),
        *("isready", "position moves (1,1) (2,2)", "go depth 1"),
        *("isready", "position moves (1,1) (2,2) (1,1) (3,3)", "go depth 1"),
        *("isready", "position moves (2,2)", "go depth 1"),
        "quit",
    ]
    assert ("<", "bestmove (1,1)") in log


@pytest.mark.usefixtures("either_pipes")
@pytest.mark.parametrize(
    ("behaviour", "reason", "words"),
    [
        ("hangs", "time", "no 'bestmove' within 0.2 s"),
        ("info-for-ever", "time", "no 'bestmove'"),
        ("endless-line", "protocol", "above 1 MB"),
        ("crashes", "crash", "status 3 before 'bestmove': index 64"),
        ("closes-output", "crash", "closed its output"),
        ("half-answer", "crash", "status 0"),
        ("off-board", "illegal", r"\(17,17\) is off the board"),
        ("gibberish", "protocol", r"'\\x1b\[2J\[red\]banana' is not a move"),
    ],
)
def test_faults(behaviour, reason, words):
    with start(entrant(behaviour)) as engine:
        process = psutil.Process(engine.pid)
        with pytest.raises(EngineError, match=words) as caught:
            engine.play(Position(), DEPTH, timeout=0.2 if reason == "time" else PATIENCE)
    assert pickle.loads(pickle.dumps(caught.value)).reason == reason
    assert has_ended(process)


def test_a_late_move_is_never_the_next_answer():
    with start(entrant("thinks", PATIENCE)) as engine:
        with pytest.raises(EngineTimeoutError):
            engine.play(Position(), DEPTH, timeout=0.05)
        assert not engine.is_running
        with pytest.raises(EngineCrashError, match="no longer running"):
            engine.play(Position(), DEPTH)


def test_a_second_bestmove_is_not_the_next_answer():
    with start(on_go(r"os.write(1, b'bestmove (1,1)\nbestmove (2,2)\n')")) as engine:
        assert [engine.play(Position()).move for _ in range(3)] == [Move(1, 1)] * 3


def test_bestmove_none_carries_the_engines_error():
    with (
        start(on_go(r"print('error no depth here\nbestmove none')")) as engine,
        pytest.raises(EngineProtocolError, match="no depth here"),
    ):
        engine.play(Position(), DEPTH)


def test_the_score_is_that_of_the_best_line():
    lines = [
        "multipv 1 score cp 5 nodes 7",
        "multipv 2 score cp -9",
        "string score cp 1",
        "nodes 9",
    ]
    text = "".join(f"info {line}\n" for line in lines) + "BestMove(1, 1) ponder (2,2)"
    with start(on_go(f"print({text!r})")) as engine:
        result = engine.play(Position())
    assert (result.move, result.score, result.info.nodes) == (Move(1, 1), Score("cp", 5), 7)


@pytest.mark.parametrize(
    ("output", "blamed"),
    [("bestmove (1,1)", True), ("1,1", True), ("info\nbestmove", True), ("info\ninfo", False)],
)
def test_a_missing_newline_is_blamed_only_where_it_hides_the_answer(output, blamed):
    with start(on_go(f"sys.stdout.write({output!r}); sys.stderr.write('done')")) as engine:
        analysis = engine.analyse(Position(), DEPTH, timeout=0)
        deadline = time.monotonic() + PATIENCE
        while not engine.stderr and time.monotonic() < deadline:
            time.sleep(0.01)
        with pytest.raises(EngineTimeoutError) as caught:
            analysis.wait()
    assert ("no newline" in str(caught.value)) == blamed


def test_unflushed_output_gets_advice():
    with pytest.raises(EngineTimeoutError, match=r"fflush.*Python.*Java"):
        Engine.open(entrant("unflushed"), timeout=0.2)


@pytest.mark.usefixtures("either_pipes")
def test_an_engine_that_never_reads():
    with Engine(entrant("mute"), timeout=0.2) as engine, pytest.raises(EngineTimeoutError):
        engine.configure({"Long": "x" * 500_000})


def test_untidy_output_reads_like_clean():
    with start(entrant("untidy")) as engine:
        assert (engine.name, engine.play(Position()).move) == ("Pe\ufffdo", Move(1, 1))


def test_a_flood_on_stderr_is_capped():
    with start(entrant("floods-stderr")) as engine:
        assert engine.play(Position()).move == Move(1, 1)
        assert 0 < len(engine.stderr) <= 8192


def test_an_engine_without_openings():
    with start(entrant("no-openings")) as engine:
        assert not engine.takes_openings


def test_death_at_the_start():
    with pytest.raises(EngineCrashError, match="cannot open weights") as caught:
        start(entrant("dies-at-start"))
    assert (caught.value.exit_status, caught.value.stderr.strip()) == (1, "cannot open weights.bin")


@posix_only
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("./missing", "no such program"),
        ("./notes", "not executable"),
        ("junk", r"write \./junk"),
        ("./junk", "Exec format error"),
    ],
)
def test_a_program_that_cannot_start(tmp_path, command, words):
    (tmp_path / "notes").touch()
    (tmp_path / "junk").write_bytes(b"\0junk")
    (tmp_path / "junk").chmod(0o755)
    with pytest.raises(EngineStartError, match=words):
        start(command, cwd=tmp_path)


def test_our_engine_is_found_without_path_and_not_shadowed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "click.py").write_text("raise SystemExit('shadowed')")
    with start("velha-engine --option Strategy=first", cwd=tmp_path) as engine:
        assert engine.name.startswith("Velha")
        assert psutil.Process(engine.pid).cwd() == str(tmp_path.resolve())
        assert engine.options["Hash"].startswith("type spin default 64")
        with pytest.raises(EngineProtocolError, match="unknown option 'Colour'"):
            engine.configure({"Colour": "red"})
        with pytest.raises(ValueError, match="line break"):
            engine.configure({"Seed": "1\nquit"})
        assert engine.play(Position()).move == Move(1, 1)


@posix_only
def test_death_is_seen_though_a_child_holds_the_pipe():
    with (
        start(on_go("subprocess.Popen(['sleep', '100']); os._exit(4)")) as engine,
        pytest.raises(EngineCrashError, match="status 4"),
    ):
        engine.play(Position(), DEPTH)


@posix_only
@pytest.mark.parametrize("ending", ["close", "kill"])
def test_no_descendant_is_left(ending):
    spawn = "[subprocess.Popen(['sleep', '100'], start_new_session=s) for s in (False, True)]"
    with start(on_go(f"{spawn}; print('bestmove (1,1)')")) as engine:
        engine.play(Position())
        family = psutil.Process(engine.pid).children()
        getattr(engine, ending)()
        assert len(family) == 2
        assert all(map(has_ended, family))


def test_kill_from_another_thread_wakes_the_waiter():
    def log(direction, line):
        if line.startswith("go"):
            threading.Thread(target=engine.kill).start()

    with start(entrant("hangs"), log=log) as engine, pytest.raises(EngineCrashError):
        engine.play(Position(), DEPTH)


@linux_only
def test_engines_are_apart_from_our_ctrl_c_and_die_with_us():
    program = """
import time
from velha_protocol import Engine
engine = Engine.open("sh -c 'sleep 100 & echo velhaok; echo readyok; wait'", timeout=100)
print(flush=True)
time.sleep(100)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        family = psutil.Process(parent.pid).children(recursive=True)
        groups = {os.getpgid(process.pid) for process in family}
        parent.send_signal(signal.SIGKILL)
    assert len(family) == 2
    assert os.getpgid(0) not in groups
    assert all(map(has_ended, family))
