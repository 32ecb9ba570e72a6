import itertools
import random

import pytest

from gui.results.made_up import game, tally_of, wins
from velha_gui.results.standings import standings


def places(records, names=()):
    table = standings(tally_of(records, names))
    return [(row.rank, row.name, row.tie_break, row.tie_break_value) for row in table]


def test_a_circle_of_three_shares_its_place_in_any_order_of_entry():
    for names in itertools.permutations("abc"):
        assert places(wins("ab", "bc", "ca"), names) == [(1, n, "shared", None) for n in "abc"]


def test_head_to_head_comes_first():
    assert places(wins("ba", "ac", "ad", "bc", "db", "cd")) == [
        (1, "b", "head-to-head", 1),
        (2, "a", "head-to-head", 0),
        (3, "c", "head-to-head", 1),
        (4, "d", "head-to-head", 0),
    ]


def test_those_still_level_begin_the_rules_again():
    # a, b and c beat each other in a circle, but c's other win was over the stronger loser.
    table = places(wins("ab", "bc", "ca", "ax", "bx", "cy", "yx"))
    assert table[:3] == [
        (1, "c", "Sonneborn-Berger", 3),
        (2, "a", "head-to-head", 1),
        (3, "b", "head-to-head", 0),
    ]


def test_head_to_head_is_passed_over_unless_all_the_tied_have_met():
    table = places(wins("ab", "bx", "cy"))
    assert table[:3] == [
        (1, "a", "Sonneborn-Berger", 1),
        (2, "b", "Buchholz", 1),
        (3, "c", "Buchholz", 0),
    ]


def test_more_wins_then_fewer_forfeits():
    drawn = [game("a", "x", "1/2-1/2"), game("a", "x", "1/2-1/2")]
    assert places([*drawn, *wins("bx", "xb")])[1:] == [(2, "b", "wins", 1), (3, "a", "wins", 0)]
    assert places([game("a", "b"), game("b", "a", reason="crash")]) == [
        (1, "b", "forfeits", 0),
        (2, "a", "forfeits", 1),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_games_changes_nothing(seed):
    chance = random.Random(seed)
    results = ["1-0", "0-1", "1/2-1/2"]
    records = [game(a, b, chance.choice(results)) for a, b in itertools.combinations("abcdef", 2)]
    assert places(records, "abcdef") == places(chance.sample(records, len(records)), "fedcba")


def test_a_bye_scores_once_a_round():
    bye = {"name": "e", "points": 2}
    records = [game(*players, round=n, bye=bye) for n in (1, 2) for players in ("ab", "cd")]
    best = standings(tally_of(records))[0]
    assert (best.name, best.points, best.games) == ("e", 4, 0)


def test_time_a_move_leaves_out_the_opening():
    records = [game("a", "b", times=[None, None, 10, 1]), game("b", "a", times=[2, 20, 3, 60])]
    assert {row.name: row.ms_per_move for row in standings(tally_of(records))} == {"a": 30, "b": 2}


def test_another_programs_keys_are_not_misread():
    record = game("a", "b", times=[5, 5], bye="c", out_of_turn=3, pair=[1], round={})
    table = standings(tally_of([record]))
    assert [(row.name, row.points, row.ms_per_move) for row in table] == [
        ("a", 1, None),
        ("b", 0, None),
    ]


def test_two_players_of_one_name_are_told_apart():
    assert [name for _, name, *_ in places(wins("aa"))] == ["a (white)", "a (black)"]
