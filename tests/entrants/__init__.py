"""Scripted engines, most of them faulty, for tests of whatever drives an engine."""

import shlex
import sys
from pathlib import Path

SCRIPT = Path(__file__).with_name("scripted.py")


def entrant(behaviour, *arguments):
    """The command line of an engine: `ugi-only`, or one of the behaviours in `scripted.py`."""
    program = [SCRIPT.with_name("ugi_only.py")] if behaviour == "ugi-only" else [SCRIPT, behaviour]
    return shlex.join(map(str, [sys.executable, "-E", "-S", *program, *arguments]))
