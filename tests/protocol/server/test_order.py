"""Commands that arrive during a search, and the ways in which the engine ends."""

import os
import signal
import sys

import pytest

from conversation import conversation, engine_with, piped, without_info

ENDLESS = "go depth 1000"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs poll and signals")


def keywords(lines):
    return [line.split()[0] for line in without_info(lines)]


def test_a_piped_script_gets_every_answer_in_order():
    lines = piped("go movetime 50\neval\nisready\nnewgame n=3\ngo depth 1\nfly\ngo depth 2\n")
    assert keywords(lines) == ["bestmove", "eval", "readyok", "bestmove", "error", "bestmove"]


def test_isready_passes_a_search_but_not_a_command():
    with conversation() as engine:
        engine.send("position moves (1,1)", ENDLESS, "isready", "isready", "eval", "isready")
        assert keywords(engine.until("readyok") + engine.until("readyok")) == ["readyok"] * 2
        engine.send("stop")
        assert keywords(engine.until("readyok")) == ["bestmove", "eval", "readyok"]


def test_stop_ends_the_searches_before_it_and_no_later_one():
    lines = piped(f"stop\n{ENDLESS}\ngo perft 30\nbench\n{ENDLESS}\nstop\ngo depth 2\n")
    answers = without_info(lines)
    assert [answer == "bestmove none" for answer in answers] == [False, True, False, False]
    assert lines[-2].startswith("info depth 2 ")


def test_an_infinite_search_keeps_its_move_until_stop():
    with conversation(engine_with(Strategy="first")) as engine:
        engine.send("go infinite")
        engine.until("info")
        assert engine.replies() == []
        assert engine.replies("stop") == ["bestmove (1,1)"]


@pytest.mark.parametrize("release", ["ponderhit", "stop"])
def test_a_ponder_search_keeps_its_move_until_it_is_released(release):
    with conversation(engine_with(Strategy="first")) as engine:
        engine.replies("uci")
        engine.send("go ponder depth 1")
        engine.until("info")
        assert engine.replies() == []
        assert engine.replies(release) == ["bestmove (1,1)"]


@pytest.mark.parametrize("ending", ["", "quit\nshow\n"])
def test_the_end_stops_infinite_searches(ending):
    assert keywords(piped(f"go infinite\ngo infinite\n{ending}")) == ["bestmove"] * 2


def test_quit_gives_up_on_a_long_search_and_says_so():
    lines = piped(f"{ENDLESS}\n{ENDLESS}\nquit\n")
    assert keywords(lines) == ["bestmove"] * 2
    assert sum(line.startswith("info string quit") for line in lines) == 1


@posix_only
@pytest.mark.parametrize("commands", [[], [ENDLESS], ["go perft 30"]])
def test_it_exits_when_its_reader_has_gone(commands):
    with conversation() as engine:
        engine.replies(*commands)
        engine.connection.process.stdout.close()
        assert engine.exit_status() == 0
    assert engine.connection.process.stderr == ""


@posix_only
@pytest.mark.parametrize("commands", [[], [ENDLESS]])
def test_ctrl_c(commands):
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        pytest.skip("a job in the background inherits a deafness to Ctrl-C")
    with conversation() as engine:
        engine.replies(*commands)
        os.kill(engine.connection.process.pid, signal.SIGINT)
        assert engine.exit_status() == 130
    assert engine.connection.process.stderr == ""
