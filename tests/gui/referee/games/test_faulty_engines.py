"""Whatever an entrant does, it loses its own game and no more."""

import os
import shlex
import subprocess

import pytest

from entrants import entrant
from gui.running import Referee, engines_alive, loser, named

SOUND = entrant("scatter")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def against_sound(referee, command, *arguments):
    """The sound engine has a depth limit, so that a busy machine cannot make it late."""
    usual = ["--games", 2, "--for", 2, "depth=1", *named("suspect", "sound")]
    return referee("match", command, SOUND, *usual, *arguments)


@pytest.mark.parametrize(
    ("command", "reason", "cause"),
    [
        (entrant("crashes"), "crash", "status 3"),
        (entrant("closes-output"), "crash", "closed its output"),
        (entrant("half-answer"), "crash", "status 0"),
        (entrant("dies-at-start"), "crash", "cannot open weights.bin"),
        ("./no-such-program", "crash", "no such program"),
        (entrant("endless-line"), "protocol", "above 1 MB"),
        (entrant("gibberish"), "protocol", "banana"),
        (entrant("off-board"), "illegal", "(17,17) is off the board"),
    ],
    ids=lambda value: value.split()[-1],
)
def test_a_fault_forfeits_with_its_cause(referee, command, reason, cause):
    result = against_sound(referee, command, "--depth", 1)
    assert [(loser(game), game["reason"]) for game in referee.games] == [("suspect", reason)] * 2
    assert all(cause in game["detail"] for game in referee.games)
    assert cause in result.stdout
    assert "\x1b" not in result.output + referee.text("faults/game-1.txt")


def test_a_move_on_a_full_peg_is_illegal_and_is_not_recorded(referee):
    against_sound(referee, entrant("full-peg"), "--game", "classic", "--opening-plies", 0)
    game = referee.games[0]
    assert (game["reason"], len(game["moves"])) == ("illegal", 2)
    assert "(1,1) is on a full peg" in game["detail"]


@pytest.mark.parametrize(
    ("command", "limit", "cause"),
    [
        (entrant("hangs"), ["--movetime", 20], "20 ms and the margin of 30 ms"),
        (entrant("info-for-ever"), ["--movetime", 20], "20 ms"),
        (entrant("hangs"), ["--tc", "0.05+1"], "50 ms"),
        (entrant("thinks", 20), ["--movetime", 20], "20 ms"),
    ],
    ids=["silent", "info", "clock", "late"],
)
def test_no_move_by_the_deadline_loses_on_time(referee, command, limit, cause):
    against_sound(referee, command, *limit, "--margin", 30)
    assert [(loser(game), game["reason"]) for game in referee.games] == [("suspect", "time")] * 2
    assert cause in referee.games[0]["detail"]


@pytest.mark.parametrize("limit", ["--depth", "--nodes"])
def test_sleeping_under_an_untimed_limit_meets_the_cap(referee, limit):
    against_sound(referee, entrant("hangs"), limit, 3, "--move-cap", 0.1, "--games", 1)
    [game] = referee.games
    assert (loser(game), game["reason"]) == ("suspect", "time")
    assert "cap of 0.1 s" in game["detail"]


def test_a_late_move_is_never_the_answer_to_a_later_go(referee):
    against_sound(referee, entrant("thinks", 2), "--movetime", 1, "--margin", 0, "--games", 4)
    assert [len(game["moves"]) for game in referee.games] == [4, 5, 4, 5]


def test_the_margin_forgives_a_late_move(referee):
    limits = ["--movetime", 1, "--margin", 60_000, "--n", 2, "--games", 1]
    against_sound(referee, entrant("thinks", 0.05), *limits)
    [game] = referee.games
    assert game["reason"] == "line"
    assert game["times"][0] >= 50


def test_a_slow_start_is_not_charged_to_the_clock(referee):
    limits = ["--tc", "2.5", "--margin", 0, "--n", 2, "--games", 1, "--startup", 60]
    against_sound(referee, entrant("slow-start", 3), *limits)
    assert referee.games[0]["reason"] == "line"


def test_output_that_is_not_flushed_gets_the_remedy(referee):
    against_sound(referee, entrant("unflushed"), "--startup", 0.2, "--games", 1)
    [game] = referee.games
    assert (loser(game), game["reason"]) == ("suspect", "time")
    for remedy in "fflush(stdout)", "sys.stdout.flush()", "System.out.flush()":
        assert remedy in game["detail"]


def test_an_entrant_that_never_starts_is_not_waited_for_again_and_again(referee):
    referee("match", entrant("mute"), entrant("mute"), "--startup", 0.05, "--games", 20)
    assert (
        sum("not started" not in game["detail"] for game in referee.games) == 2
    )  # and the first start


@pytest.mark.parametrize(
    "behaviour",
    ["untidy", "floods-stderr", "one-game", "ignores-quit", "answers-twice", "grumbles"],
)
def test_bad_manners_make_no_difference(referee, tmp_path, behaviour):
    clean = Referee(tmp_path / "clean")
    against_sound(clean, entrant("first"), "--depth", 1)
    against_sound(referee, entrant(behaviour, tmp_path), "--depth", 1, "--log")
    assert [game["moves"] for game in referee.games] == [game["moves"] for game in clean.games]
    assert {game["reason"] for game in referee.games} <= {"line", "full"}
    log = referee.text("logs/game-1.log")
    assert "\x1b" not in log
    assert len(log) < 50_000
    assert not engines_alive(tmp_path)


def test_the_log_of_a_flood_is_capped(referee):
    against_sound(referee, entrant("info-for-ever"), "--movetime", 500, "--games", 1, "--log")
    assert referee.games[0]["reason"] == "time"
    assert 10_000 < len(referee.text("logs/game-1.log")) < 1_100_000


@posix_only
def test_a_rare_crash_gets_a_file_that_reproduces_it(referee, tmp_path):
    crashed = tmp_path / "crashed"
    against_sound(referee, entrant("crashes-once", crashed), "--depth", 1, "--games", 10)
    assert [path.name for path in (referee.out / "faults").iterdir()] == ["game-1.txt"]
    story, _, commands = referee.text("faults/game-1.txt").partition("To reproduce it:")
    assert "Exit status: 3" in story
    assert "index 64 is out of range" in story.partition("standard error")[2]
    crashed.unlink()
    again = subprocess.run(["sh", "-c", commands], capture_output=True, text=True)
    assert (again.returncode, again.stderr) == (3, "index 64 is out of range\n")


@posix_only
def test_the_memory_cap_counts_an_engines_children(referee):
    wrapped = shlex.join(["sh", "-c", f"{entrant('memory-hog', 100)}; true"])
    against_sound(referee, wrapped, "--depth", 1, "--for", 1, "memory=60", "--games", 1)
    [game] = referee.games
    assert (loser(game), game["reason"]) == ("suspect", "crash")
    assert "memory cap of 60 MB" in game["detail"]


def test_cpu_used_out_of_turn_is_reported(referee):
    board = ["--game", "width=4 length=1 height=1 k=4", "--opening-plies", 0, "--depth", 1]
    engines = [entrant("ponders"), entrant("thinks", 0.7), *named("thief", "honest")]
    result = referee("match", *engines, *board, "--games", 1)
    assert referee.games[0]["out_of_turn"].keys() == {"white"}
    assert "thief used" in result.stdout
    assert "honest used" not in result.stdout


@pytest.mark.slow
@posix_only
def test_forty_entrants_two_games_at_a_time_are_four_engines(referee, tmp_path):
    engines = [entrant("takes-a-seat", tmp_path, 4)] * 40
    swiss = ["--format", "swiss", "--rounds", 1]
    result = referee("tournament", *engines, *swiss, "--depth", 1, "--concurrency", 2)
    assert len(referee.games) == 40
    assert {game["reason"] for game in referee.games} <= {"line", "full"}
    assert "no seat" not in result.output
