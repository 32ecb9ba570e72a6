"""Driving engines that speak only UGI."""

import sys

import pytest

from conversation import PATIENCE
from velha_protocol import Engine, Limit, Move, Position

PROGRAM = """
import sys
greeted = False
for line in sys.stdin:
    word = line.split()[0]
    if word == "ugi":
        greeted = True
        print("id name only-ugi\\noption name Game type string default n=4\\nugiok")
    elif not greeted: {before_ugi}
    elif word == "isready": print("readyok")
    elif word == "go": print("info depth 5 score cp 1\\nbestmove (1,1)")
"""
LENIENT = "word == 'isready' and print('readyok')"


def ugi_engine(folder, before_ugi):
    script = folder / "engine.py"
    script.write_text(PROGRAM.format(before_ugi=before_ugi))
    return [sys.executable, "-ISu", script]


@pytest.mark.parametrize("before_ugi", [LENIENT, "pass", "sys.exit(1)"])
def test_it_is_recognised(tmp_path, before_ugi):
    with Engine.open(ugi_engine(tmp_path, before_ugi), timeout=PATIENCE) as engine:
        assert (engine.protocol, engine.name) == ("ugi", "only-ugi")
        assert engine.play(Position()).move == Move(1, 1)


@pytest.mark.parametrize("otherwise", ["sys.exit(1)", "time.sleep(100)"])
def test_an_entrant_that_cannot_bear_ugi_plays_all_the_same(otherwise):
    program = f"""
import sys, time
for line in sys.stdin:
    if line == "isready\\n": print("readyok")
    elif line.startswith("go"): print("bestmove (1,1)")
    elif line == "ugi\\n": {otherwise}
"""
    with Engine.open([sys.executable, "-ISuc", program], timeout=3) as engine:
        assert (engine.protocol, engine.play(Position()).move) == ("velha", Move(1, 1))


def test_an_engine_that_answers_velha_is_never_sent_ugi():
    sent = []
    program = "sh -c 'echo velhaok; echo readyok; cat'"
    with Engine.open(program, log=lambda *entry: sent.append(entry), timeout=PATIENCE):
        assert [line for direction, line in sent if direction == ">"] == ["velha", "isready"]


def test_its_lines_when_chosen_outright(tmp_path):
    sent = []
    command = ugi_engine(tmp_path, LENIENT)

    def log(direction, line):
        if direction == ">":
            sent.append(line)

    with Engine.open(command, protocol="ugi", log=log, timeout=PATIENCE) as engine:
        assert engine.play(Position("n=3"), Limit(depth=2)).info.plies == 5
        engine.play(Position("n=3", "(2,2)"), Limit(wtime=900, btime=800, winc=10))
    assert sent == [
        *("ugi", "isready", "setoption name Game value n=3", "uginewgame", "isready"),
        *("isready", "position startpos", "go depth 5"),
        *("isready", "position startpos moves (2,2)", "go p1time 900 p2time 800 p1inc 10 p2inc 0"),
        "quit",
    ]


def test_our_own_engine_over_ugi():
    with Engine.open(protocol="ugi", timeout=PATIENCE) as engine:
        result = engine.play(Position("n=5"), Limit(depth=1))
    assert result.info.plies == 3
