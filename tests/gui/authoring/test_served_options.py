"""Each way in which the referee sets an option reaches an engine that `serve` has made."""

import shlex
import sys

import pytest

from commands import run
from velha_protocol import read_records

pytestmark = pytest.mark.slow

PROGRAM = """
from velha_protocol import EngineOption, serve
PEG = EngineOption("Peg", 7, min=0, max=15)
def choose(position, limit):
    with open("seen", "a") as file:
        print(PEG.value, file=file)
    moves = position.legal_moves()
    return moves[PEG.value % len(moves)]
serve(choose, options=[PEG])
"""
ENGINE = shlex.join([sys.executable, "bot.py"])


@pytest.fixture
def values_seen(tmp_path):
    def after(*words):
        (tmp_path / "bot.py").write_text(PROGRAM)
        run("velha-referee", *words, "--games=2", "--depth=1", "--startup=60", cwd=tmp_path)
        return set(map(int, (tmp_path / "seen").read_text().split()))

    return after


def test_option(values_seen):
    assert values_seen("rate", ENGINE, "--option=Peg=3") == {3}


def test_for(values_seen, tmp_path):
    words = "--for", 2, "option.Peg=0", "--opening-plies=0", "--out=match"
    assert values_seen("match", ENGINE, ENGINE, *words) == {0, 7}
    games = read_records(tmp_path / "match" / "games.jsonl")
    assert [list(game.moves[:2]) for game in games] == [[(4, 2), (1, 1)], [(1, 1), (4, 2)]]


def test_spsa(values_seen):
    low, high = sorted(values_seen("spsa", ENGINE, "--vary", "Peg,step=3", "--out=tuned"))
    assert low < 7 < high
