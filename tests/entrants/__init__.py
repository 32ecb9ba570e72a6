"""Scripted engines, most of them faulty, for tests of whatever drives an engine."""

import shlex
import sys
from pathlib import Path

from entrants import scripted

SCRIPT = Path(__file__).with_name("scripted.py")


def entrant(behaviour, *arguments):
    """The command line of an engine: `ugi-only`, or one of the behaviours in `scripted.py`."""
    assert behaviour == "ugi-only" or scripted.behaviour(behaviour)
    program = [SCRIPT.with_name("ugi_only.py")] if behaviour == "ugi-only" else [SCRIPT, behaviour]
    return shlex.join(map(str, [sys.executable, "-E", "-S", *program, *arguments]))


def on_go(statements):
    """A least entrant that runs these statements for each `go`."""
    program = f"""
import os, subprocess, sys, time
for line in sys.stdin:
    if line == "isready\\n": print("readyok")
    if line.startswith("go"): {statements}
"""
    return [sys.executable, "-ISuc", program]
