"""`blunders`, on games of our own making."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from commands import run
from gui.coach.coaching import careless_game, outcome
from velha_protocol import Engine, Move, Position, Record, append_record
from velha_protocol.rules import parse_moves


def event(*ends, **extra):
    for end in ends:
        record = replace(Record.from_position(end), white="Ana", black="bot", extra=extra)
        append_record(Path("games.jsonl"), record)


def blunders(*arguments, status=0):
    return run("velha-referee", "blunders", ".", *arguments, status=status)


def rows():
    return list(csv.DictReader(Path("out.tsv").read_text().splitlines(), delimiter="\t"))


LOST = Position("classic", "1,1 2,1 2,2 3,3 1,2 3,2 1,3")


def test_a_draw_that_is_thrown_away_twice_is_one_position_for_suite():
    event(LOST, LOST)
    said = blunders("--of", "BOT", "--out", "out.tsv")
    assert "in 2 games: 1." in said and "Game 1, 1... (2,1): It allows" in said
    (row,) = rows()
    assert (row["moves"], row["outcome"], row["keeping"]) == ("(1,1)", "draw", "(2,2)")
    run("velha-referee", "suite", "velha-engine", "out.tsv")
    run("velha-referee", "suite", "velha-engine --option Strategy=first", "out.tsv", status=1)


def test_the_moves_of_an_opening_are_not_the_entrants():
    event(LOST, opening=2)
    assert "in 1 game: 0.\nAn early mistake is hard to prove." in blunders("--of", "bot")


@pytest.mark.slow
def test_mistakes_in_the_command_are_named_and_nothing_is_overwritten():
    event(LOST)
    games = Path("games.jsonl").read_text()
    assert "Ana, bot" in blunders("--of", "Rui", status=2)
    assert "holds something else" in blunders("--of", "bot", "--out", "games.jsonl", status=2)
    assert "no folder" in blunders("--of", "bot", "--out", "no/out.tsv", status=2)
    assert Path("games.jsonl").read_text() == games
    for _ in range(2):
        blunders("--of", "bot", "--out", "out.tsv")


@pytest.mark.slow
def test_the_solver_confirms_every_row():
    with Engine.open(options={"Book": False}) as solver:
        event(*(careless_game(solver, seed, slips=0.25) for seed in range(30)))
        blunders("--of", "Ana", "--out", "out.tsv", "--nodes", 10_000)
        for row in rows():
            position, had = Position(row["game"], row["moves"]), row["outcome"]
            worse = ["loss"] if had == "draw" else ["loss", "draw"]
            assert outcome(solver, position, Move.parse(row["played"])) in worse
            assert solver.solve(position, exact=False).score.outcome == had
            keeping, good, bad = (set(parse_moves(row[k])) for k in ("keeping", "good", "bad"))
            asked = position.legal_moves() if keeping else good | bad
            assert {m for m in asked if outcome(solver, position, m) == had} == keeping | good
            assert Move.parse(row["played"]) in set(asked) - keeping - good
    assert {bool(row["keeping"]) for row in rows()} == {True, False}
    assert len({row["theme"] for row in rows()}) > 1
    run("velha-referee", "suite", "velha-engine", "out.tsv")
