"""Each forfeit has a code, and a student's advice follows from the code alone."""

import shlex
import sys
from pathlib import Path
from typing import get_args

import pytest
from click.testing import CliRunner

import needs
from entrants import entrant
from gui.running import named
from velha_gui.cli.referee.command import main
from velha_gui.console.conversation import ErrorCode
from velha_gui.entrants.faults import Fault, fault_in, stored_fault, without_adapter_exit
from velha_gui.entrants.remedies import CAUSES, remedies
from velha_gui.results.played_game import PlayedGame
from velha_protocol import read_records

CONSOLE = Path(__file__).parents[1] / "console" / "programs" / "console.py"
GREETS = "input(); print('velhaok'); input(); print('readyok', flush=True); input()"
ASKS_TWICE = "[input('? ') for _ in range(9)]"


def python(source):
    return shlex.join([sys.executable, "-ISc", source])


def console(*habits, options=""):
    return (
        f"velha-adapter {options} -- {shlex.join([sys.executable, '-IS', str(CONSOLE), *habits])}"
    )


def fault_of(referee, command, *options):
    players = [command, entrant("scatter"), *named("suspect", "sound")]
    referee("match", *players, "--games", 1, "--depth", 1, *options)
    [record] = read_records(referee.out / "games.jsonl")
    assert fault_in(PlayedGame(record), "sound") is None
    return fault_in(PlayedGame(record), "suspect")


@pytest.mark.parametrize(
    ("command", "options", "fault"),
    [
        ("./no-such-program", [], Fault.CANNOT_START),
        (entrant("dies-at-start"), [], Fault.EXITS_AT_START),
        (entrant("crashes"), [], Fault.CRASH),
        (entrant("gibberish"), [], Fault.PROTOCOL),
        (entrant("off-board"), [], Fault.ILLEGAL),
        (entrant("hangs"), ["--move-cap", 0.5], Fault.TIME),
        (python(f"{GREETS}; input(); print('error no'); print('readyok')"), [], Fault.REFUSES),
        (
            python("x = b'1' * 200_000_000; input(); input(); input(); input(); input()"),
            ["--for", 1, "memory=50"],
            Fault.MEMORY,
        ),
    ],
)
def test_the_fault_of_an_engine(referee, command, options, fault):
    assert fault_of(referee, command, *options) is fault


@needs.a_terminal
@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ("velha-adapter -- ./no-such-program", Fault.CANNOT_START),
        (console("crashes"), Fault.CRASH),
        (console("explains"), Fault.AMBIGUOUS_MOVE),
        (console("off-board"), Fault.ILLEGAL),
        (f"velha-adapter -- {python(ASKS_TWICE)}", Fault.NO_MOVE),
    ],
)
def test_the_fault_of_a_console_program(referee, command, fault):
    assert fault_of(referee, command) is fault


@needs.a_terminal
def test_a_program_for_another_board_plays_no_match_and_fails_its_check(referee):
    command = console(options="--only-n 5")
    said = referee("match", command, entrant("scatter"), *named("suspect", "sound"), status=2)
    assert "no game can be played. Not playing n=4: suspect." in said.output
    checked = CliRunner().invoke(main, ["check", command], catch_exceptions=False)
    assert checked.exit_code == 1
    assert remedies(Fault.WRONG_BOARD, is_console=True)[0] in checked.output


def test_a_move_after_other_text_is_quoted(referee):
    answers = "{'isready': 'readyok', 'go': '...bestmove (1,1)'}"
    command = python(f"while True: print({answers}.get(input().split()[0], ''))")
    assert fault_of(referee, command, "--move-cap", 0.3) is Fault.TIME
    assert "stands before it in the line '...bestmove (1,1)'" in referee.games[0]["detail"]


def test_a_java_exception_is_quoted_without_its_stack(referee):
    trace = "java.lang.Error: lost\n\tat A.main(A.java:3)\n\t... 2 more"
    fault_of(referee, python(f"import sys; sys.exit({trace!r})"))
    assert referee.games[0]["detail"].endswith(": java.lang.Error: lost")


@pytest.mark.parametrize("words", ["memory cap", "cannot start", "could mean", "it has withdrawn"])
def test_what_a_program_prints_does_not_choose_its_advice(referee, words):
    dies_in_play = f"{GREETS}; input(); print('readyok', flush=True); input(); exit({words!r})"
    assert fault_of(referee, python(f"from sys import exit; {dies_in_play}")) is Fault.CRASH
    assert words in referee.games[0]["detail"]


@pytest.mark.parametrize(
    ("reason", "detail", "fault"),
    [
        ("crash", "killed at 2095 MB, above the memory cap of 2048 MB", Fault.MEMORY),
        ("crash", "cannot start './bot': no such program", Fault.CANNOT_START),
        ("crash", "not started: it has withdrawn", Fault.WITHDRAWN),
        ("crash", "the engine exited with status 1 before 'bestmove': memory cap", Fault.CRASH),
        ("time", "no 'readyok' within 10 s: the engine printed nothing. If it", Fault.SILENT),
        ("time", "not started, after 3 starts without an answer", Fault.NOT_READY),
        ("time", "past the cap of 20 s a move: no 'bestmove' within 20 s", Fault.TIME),
        ("protocol", "the engine refused: the program plays only n=4, not n=5", Fault.WRONG_BOARD),
        (
            "crash",
            "the engine exited with status 1 before 'bestmove': Error: the program could mean",
            Fault.AMBIGUOUS_MOVE,
        ),
        (
            "crash",
            "the engine exited with status 1 before 'bestmove': n? "
            "Error: the program asks for input",
            Fault.NO_MOVE,
        ),
    ],
)
def test_a_forfeit_that_was_stored_without_a_code_is_given_one(reason, detail, fault):
    assert stored_fault(None, reason, detail) is fault


def test_every_fault_has_a_cause_and_a_remedy():
    assert {*get_args(ErrorCode)} < {*Fault} == CAUSES.keys()
    for fault in Fault:
        assert remedies(fault, is_console=False)
        assert "`" not in " ".join(remedies(fault, is_console=True))  # which quotes the protocol


def test_hiding_the_adapters_exit_keeps_the_other_sides_cause():
    exited = "the engine exited with status 1 before 'readyok': "
    both = f"{exited}no weights; {exited}Error: the program crashed"
    assert without_adapter_exit(both) == f"{exited}no weights; the program crashed"
