"""The velha-engine command line, and what it loads."""

import re
import subprocess
import sys

import pytest

from conversation import ENGINE, PATIENCE, piped
from velha_protocol.version import VERSION


def run(*arguments):
    return subprocess.run(
        [*ENGINE, *arguments], input="", capture_output=True, text=True, timeout=PATIENCE
    )


def test_version_and_help():
    assert VERSION in run("--version").stdout
    manual = run("--help").stdout
    assert all(word in manual for word in ("Examples:", "bench", "prove", "train", "book"))


@pytest.mark.parametrize(
    ("option", "words"), [("Hash", "NAME=VALUE"), ("n=99", "1 to 16"), ("Speed=9", "'Speed'")]
)
def test_a_bad_option_is_wrong_usage(option, words):
    done = run("--option", option)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_bench():
    assert re.fullmatch(r"bench nodes [1-9]\d* time \d+ nps \d+\n", run("bench").stdout)


def test_the_engine_loads_nothing_heavy():
    program = """
import sys
from velha_engine.cli import main
main()
print(*sys.modules)
"""
    *_, answer, modules = piped("isready\ngo depth 1\n", [sys.executable, "-c", program])
    assert answer.startswith("bestmove")
    heavy = {"click", "rich", "numpy", "torch", "psutil", "importlib.metadata", "cython"}
    heavy |= {"chardet", "msgspec", "filelock", "platformdirs"}
    assert not heavy & set(modules.split())
