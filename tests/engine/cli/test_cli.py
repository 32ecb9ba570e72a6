"""The velha-engine command line, and what it loads."""

import re
import subprocess
import sys
from importlib.resources import files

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


@pytest.mark.slow
def test_bench_uses_an_option_or_refuses_it():
    def nodes(*options):
        return run("bench", *options).stdout.split()[2]

    assert len({nodes(), nodes("--option", "Network=none"), nodes("--option", "Hash=1")}) == 3
    for_five = f"Network={files('velha_engine') / 'data' / 'five.network'}"
    for option, cause in ("threads=2", "does not apply to bench"), (for_five, "is for n=5"):
        done = run("bench", "--option", option)
        assert done.returncode == 2 and cause in done.stderr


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
