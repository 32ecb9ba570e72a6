import json

import pytest

from gui.results.made_up import game, pair, tally_of, wins
from velha_gui.results.sprt import Sprt
from velha_gui.results.summary import summarize
from velha_gui.results.text.tables import plain_text

DRAW = "1/2-1/2"


def test_pairs_are_joined_in_whatever_order_their_games_end():
    records = pair(1, "1-0", "0-1") + pair(2, "1-0", DRAW) + pair(3, "0-1", "1-0")[:1]
    records = records[::2] + records[1::2]
    result = tally_of(records).match.result()
    assert (result.first, result.unit, result.counts) == ("a", "pair", [0, 0, 0, 1, 1])
    assert tally_of(records, "ba").match.result().counts == [1, 1, 0, 0, 0]


def test_records_without_pairs_are_taken_singly():
    result = tally_of([*wins("ab", "ab", "ba"), game("a", "b", "*", "unfinished")]).match.result()
    assert (result.unit, result.counts) == ("game", [1, 0, 2])


def test_three_entrants_make_no_match():
    assert tally_of(wins("ab", "bc")).match is None


def test_repeated_pairs_are_flagged_and_decide_nothing():
    records = pair(1, "1-0", "0-1") + pair(2, "1-0", "1-0")
    tally = tally_of(records, sprt=Sprt(0, 50))
    before = tally.match.result()
    assert all(tally.add(record) for record in records * 100)
    assert tally.match.result() == before
    assert "400 duplicate games" in plain_text(summarize(tally))


def test_a_verdict_outlasts_the_games_that_were_still_running():
    tally = tally_of([], sprt=Sprt(0, 100))
    for number in range(12):
        assert tally.verdict is None
        for record in pair(number, "1-0", "0-1"):
            tally.add(record)
    assert tally.verdict == "H1"
    for record in pair(99, "0-1", "1-0"):
        tally.add(record)
    assert "H1 accepted" in plain_text(summarize(tally))
    assert "decided before the last games ended" in plain_text(summarize(tally))


@pytest.mark.parametrize(
    ("results", "sentence"),
    [
        (("1-0", "0-1"), "a won both games of every pair"),
        (("0-1", "1-0"), "b won both games of every pair"),
        ((DRAW, DRAW), "Elo +0.0 (logistic). Every pair ended alike"),
        (("1-0", "1-0"), "Elo +0.0 (logistic). Every pair ended alike"),
    ],
)
def test_all_wins_or_all_draws_get_a_sentence(results, sentence):
    records = [record for number in range(5) for record in pair(number, *results)]
    summary = summarize(tally_of(records, sprt=Sprt(0, 5)))
    assert sentence in plain_text(summary)
    assert json.loads(summary.to_json(), parse_constant=pytest.fail)["games"] == 10
