"""Marks for tests that need other programs. In CI none is skipped, so that a lack is seen."""

import os
import shutil

import pytest

from velha_gui.entrants import sandbox


def programs(*names):
    missing = [name for name in names if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {missing}")


# Not even CI can demand it: a container may forbid the namespaces that it needs.
a_sandbox = pytest.mark.skipif(bool(sandbox.why_unavailable()), reason="needs bubblewrap")
a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
