"""No move or score is taken that the engine did not give to that question."""

import math
import os
import signal
import subprocess
import sys
import time

import pytest

from conversation import PATIENCE
from entrants import on_go
from velha_protocol import (
    Color,
    Engine,
    EngineProtocolError,
    EngineStartError,
    EngineTimeoutError,
    Limit,
    Move,
    Position,
    Score,
)
from velha_protocol.client.command import resolve_command

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def start(command, **settings):
    return Engine.open(command, timeout=PATIENCE, **settings)


def test_a_move_printed_after_the_answer_is_counted_and_never_played():
    with start(on_go("print('bestmove (1,1)'); time.sleep(0.02); print('bestmove (2,2)')")) as bot:
        assert [bot.play(Position()).move for _ in range(3)] == [Move(1, 1)] * 3
        bot.new_game()
        assert bot.stray_moves == 3


def test_an_entrant_that_is_slow_over_isready_is_not_charged_for_it():
    slow = [
        word.replace('print("readyok")', 'time.sleep(0.4); print("readyok")')
        for word in on_go("print('bestmove (1,1)')")
    ]
    log = []
    with start(slow, protocol="velha", log=lambda *entry: log.append(entry)) as engine:
        assert all(engine.play(Position(), timeout=0.35).elapsed < 350 for _ in range(3))
    assert log.count((">", "isready")) == 3  # the handshake, the new game and the first search


def test_an_entrant_that_is_deaf_to_isready_within_a_game_still_plays():
    program = """
import sys
while (line := input()) != "newgame n=4":
    if line == "isready": print("readyok")
input(), print("readyok")
for line in sys.stdin:
    if line.startswith("go"): print("bestmove (1,1)")
"""
    with start([sys.executable, "-ISuc", program]) as engine:
        assert [engine.play(Position()).move for _ in range(3)] == [Move(1, 1)] * 3


@pytest.mark.parametrize("bound", ["upperbound", "LowerBound"])
@pytest.mark.parametrize("earlier", [None, Score("cp", 5)])
def test_a_bound_is_no_score(bound, earlier):
    said = f"info score {earlier or ''}\ninfo depth 1 score mate 9 {bound}\nbestmove (1,1)"
    with start(on_go(f"print({said!r})")) as engine, engine.analyse(Position()) as analysis:
        assert [info.score for info in analysis][-1] is None
        assert analysis.wait().score == analysis.wait().info.score == earlier


def test_a_refused_position_raises_and_spoils_nothing():
    with start("velha-engine --option Strategy=first") as engine:
        position = Position()
        position.moves.append(Move(9, 9))
        with pytest.raises(EngineProtocolError, match=r"\(9,9\) is off the board"):
            engine.play(position)
        assert engine.play(Position()).move == Move(1, 1)


def test_values_of_another_type_mean_the_same_or_are_refused():
    position = Position("classic", [(1.0, 1.0), [1, 2], Move(2.0, True), "2,2"])
    assert " ".join(map(str, position.moves)) == "(1,1) (1,2) (2,1) (2,2)"
    assert position.line_at((3.0, 1, 1), "white") == ((1, 1, 1), (2, 1, 1), (3, 1, 1))
    assert str(Limit(searchmoves="(1,1) 2,2")) == str(Limit(searchmoves=[(1.0, 1), "(2,2)"]))
    assert Limit(wtime=1, btime=2).clock("white") == Limit(wtime=1).clock(Color.WHITE)
    for wrong in (
        lambda: position.push((3.5, 1)),
        lambda: position.push((math.nan, 1)),
        lambda: position.line_at((3, 1, 1), "red"),
        lambda: Limit(depth=True),
        lambda: position.push(("3", "1")),
        lambda: position.line_at((3, 1, 1, 1), "white"),
    ):
        with pytest.raises(ValueError):
            wrong()
    assert len(position.moves) == 4


@pytest.mark.parametrize("timeout", [math.nan, -1])
def test_a_timeout_that_is_no_time_is_refused_at_once(timeout):
    with pytest.raises(ValueError, match="timeout"):
        Engine.open(timeout=timeout)
    with start(on_go("print('bestmove (1,1)')")) as engine:
        with pytest.raises(ValueError, match="timeout"):
            engine.play(Position(), timeout=timeout)
        assert engine.play(Position()).move == Move(1, 1)


@posix_only
def test_time_in_which_we_were_stopped_is_not_the_engines():
    """The engine stops its parent for longer than the deadline, and then thinks a little."""
    halt = "os.kill(os.getppid(), %d)"
    steps = [halt % signal.SIGSTOP, "time.sleep(2.5)", halt % signal.SIGCONT, "time.sleep(0.1)"]
    engine = on_go("; ".join([*steps, "print('bestmove (1,1)')"]))
    program = f"""
from velha_protocol import Engine, Position
print(Engine.open({engine!r}).play(Position(), timeout=2).elapsed)
"""
    started = time.monotonic()
    elapsed = float(subprocess.check_output([sys.executable, "-c", program]))
    assert 0 < elapsed < 1000 * (time.monotonic() - started) - 2000


def test_an_engine_that_has_spoken_gets_no_advice_about_flushing():
    with start(on_go("pass")) as engine, pytest.raises(EngineTimeoutError) as caught:
        engine.play(Position(), timeout=0.05)
    assert "flush" not in str(caught.value)


def script(path, text="#!/bin/sh\nwhile read line; do echo readyok; done\n"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    path.chmod(0o755)
    return path


@posix_only
@pytest.mark.parametrize("name", ["my bots/bot", "d'Avila/bot", "'both' ends/bot"])
def test_a_command_that_names_a_file_runs_it(tmp_path, name):
    script(tmp_path / name)
    with start(f"./{name}", cwd=tmp_path) as engine:
        assert engine.is_running
    with pytest.raises((EngineStartError, ValueError), match=r'"\./.*/bot"|no such program'):
        start(f"./{name} --fast", cwd=tmp_path)


@posix_only
def test_a_path_with_a_space_before_arguments_is_shown_quoted(tmp_path):
    script(tmp_path / "my bots" / "bot")
    with pytest.raises(EngineStartError, match=r'write "\./my bots/bot"'):
        start("./my bots/bot --fast", cwd=tmp_path)


@posix_only
def test_a_program_both_in_the_folder_and_on_path_is_not_guessed(tmp_path, monkeypatch):
    own, other = script(tmp_path / "own" / "bot"), script(tmp_path / "bin" / "bot")
    monkeypatch.setenv("PATH", str(other.parent), prepend=os.pathsep)
    with pytest.raises(EngineStartError, match=f"{own} or {other}"):
        start("bot", cwd=own.parent)
    assert resolve_command("bot", other.parent) == [str(other)]


@posix_only
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#!/bin/sh\r\necho\r\n", "CRLF.*dos2unix"),
        ("print(1)\n", "does not start with #!"),
        ("\ufeff#!/bin/sh\n", "byte-order mark"),
        ("#!/no/python\n", "'#!/no/python' names no program"),
        ("#!python3\n", "by its whole path"),
        ("#!/usr/bin/env sh\r\n", "CRLF.*dos2unix"),
    ],
)
def test_a_script_that_the_system_cannot_run_is_told_why(tmp_path, text, cause):
    with pytest.raises(EngineStartError, match=cause):
        start(script(tmp_path / "bot", text))


def test_on_windows_a_path_may_leave_out_its_ending(tmp_path, monkeypatch):
    program = script(tmp_path / "bots" / "bot.EXE")
    monkeypatch.setattr("velha_protocol.client.command.sys", type("sys", (), {"platform": "win32"}))
    monkeypatch.setenv("PATHEXT", ".COM;.EXE")
    assert resolve_command(["bots/bot"], tmp_path) == [str(program)]
