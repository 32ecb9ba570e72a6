"""A program is charged for its own time, and not for that of a busy machine."""

import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from velha_gui.classroom.marking.candidates import Subject
from velha_gui.classroom.marking.playing.exam import seat_for
from velha_gui.classroom.marking.playing.trial_game import Terms
from velha_gui.entrants.faults import Fault
from velha_gui.referee.config.settings import EventSettings
from velha_protocol import Color
from velha_protocol.rules import CLASSIC

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of waits for a core"),
]

SPIN = """
import os, time
def spin(seconds):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
"""
PROGRAMS = {
    "engine": (
        "from velha_protocol import Move, serve\nserve(lambda *_: {think} or Move(2, 2))",
        "",
    ),
    "console": (
        "input('Go?')\n{think}\nprint('(2,2)')\ninput('Your move?')",
        'dialect.start = ["go"]\ndialect.only-game = "classic"',
    ),
}


def first_move(folder, kind, think):
    """Its fault, if any, with a move cap of 2 s."""
    program, dialect = PROGRAMS[kind]
    (folder / "bot.py").write_text(SPIN + program.format(think=think))
    table = f'[[engine]]\nname = "Ana"\ncommand = "{sys.executable} bot.py"\n{dialect}'
    (path := folder / "class.toml").write_text(f'game = "classic"\nmove-cap = 2\n{table}')
    given = EventSettings.parse({"sandbox": False})
    with Subject(path, True, None, given).opened(lambda: CLASSIC) as group:
        entrant, timeouts = group.candidates[0].program, group.settings.timeouts
        with closing(seat_for(entrant, CLASSIC, timeouts)) as seat:
            game = seat.play(Terms(CLASSIC, Color.WHITE, 1), lambda position: None)
    return game.breakdown.fault if game.breakdown else game.turns[0].move


@pytest.mark.parametrize("kind", PROGRAMS)
def test_waiting_for_a_core_is_no_fault(tmp_path, kind):
    with ExitStack() as stack:
        for _ in range(7):
            rival = stack.enter_context(subprocess.Popen([sys.executable, "-c", f"{SPIN}spin(9)"]))
            stack.callback(rival.kill)
        assert first_move(tmp_path, kind, "spin(0.6)") == (2, 2)


@pytest.mark.parametrize("kind", PROGRAMS)
@pytest.mark.parametrize("think", ["spin(99)", "time.sleep(99)"])
def test_thinking_or_sleeping_too_long_is_one(tmp_path, kind, think):
    assert first_move(tmp_path, kind, think) is Fault.TIME
