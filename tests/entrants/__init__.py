"""Scripted engines, most of them faulty, for tests of whatever drives an engine."""

import shlex
import sys
from pathlib import Path

SCRIPT = Path(__file__).with_name("scripted.py")


def entrant(behaviour, *arguments):
    """The command line of the engine in `scripted.py` that has this behaviour."""
    return shlex.join([sys.executable, "-I", "-S", str(SCRIPT), behaviour, *map(str, arguments)])
