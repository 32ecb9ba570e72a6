"""However a command is cut short, it leaves no traceback."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

MODULES = ["velha_engine", "velha_gui.cli.play", "velha_gui.cli.referee", "velha_gui.cli.adapter"]
GAMES = Path(__file__).parents[1] / "data" / "release-854858b" / "match"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    "command",
    [
        *([module, "--help"] for module in MODULES),
        ["velha_gui.cli.referee", "report", GAMES, "--out=."],
    ],
    ids=[*MODULES, "report"],
)
def test_output_that_cannot_be_written(command, tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", *command], stdout=full, stderr=subprocess.PIPE, cwd=tmp_path
        )
    assert done.returncode == 1
    assert done.stderr == b"Error: cannot write the output: No space left on device\n"


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("module", MODULES)
def test_ctrl_c_while_the_first_library_loads(module):
    program = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, arguments):
    if event == "import" and arguments[0] in ("dataclasses", "click"):
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
runpy.run_module("{module}", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"Interrupted before anything was done.\n")
