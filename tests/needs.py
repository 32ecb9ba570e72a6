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


_NO_SANDBOX = sandbox.why_unavailable()
a_sandbox = _skip_outside_ci(_NO_SANDBOX)
a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def with_or_without_sandbox(words):
    """The referee's arguments, with the sandbox turned off on a machine that has none."""
    runs_a_class = words[:1] == ["enter"] or any(word.endswith(".toml") for word in words[:2])
    is_stopped = runs_a_class and "--sandbox" not in words and _NO_SANDBOX
    return [*words, "--no-sandbox"] if is_stopped else words
