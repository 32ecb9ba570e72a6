"""Marks for tests that need other programs. In CI none is skipped, so that a lack is seen."""

import os
import shutil
from importlib.util import find_spec

import pytest

from velha_gui.entrants import sandbox


def _skip_outside_ci(lack):
    return pytest.mark.skipif(bool(lack) and not os.environ.get("CI"), reason=f"{lack}")


def programs(*names):
    missing = [name for name in names if not shutil.which(name)]
    return _skip_outside_ci(missing and f"needs {', '.join(missing)}")


def library(name):
    return _skip_outside_ci(not find_spec(name) and f"needs {name}")


a_sandbox = _skip_outside_ci(sandbox.why_unavailable())
sandbox_if_any = ["--no-sandbox"] if sandbox.why_unavailable() else []
"""The options with which `enter` and a class file work on this machine."""
a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
