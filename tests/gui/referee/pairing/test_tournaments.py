from collections import Counter, defaultdict
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrants import entrant
from gui.running import Referee, named
from velha_gui.entrants.names import names_for
from velha_gui.referee.pairing import swiss


def field(names):
    return [*(entrant("scatter", name) for name in names), *named(*names), "--depth", 1]


def test_every_pairing_plays_the_same_openings_with_both_colours(referee):
    referee("tournament", *field("abc"), "--games", 4, "--concurrency", 2)
    openings = defaultdict(list)
    for game in referee.games:
        openings[game["white"], game["black"]].append(game["moves"][: game["opening"]])
    one, other = openings["a", "b"]
    assert one != other
    assert openings == {colours: [one, other] for colours in permutations("abc", 2)}
    assert set(Counter(game["pair"] for game in referee.games).values()) == {2}


def test_a_gauntlet_is_the_first_entrant_against_the_rest(referee):
    referee("tournament", *field("cab"), "--format", "gauntlet")
    assert sorted(game["white"] + game["black"] for game in referee.games) == [
        "ac",
        "bc",
        "ca",
        "cb",
    ]


def test_a_swiss_tournament_has_byes_and_no_second_meetings(referee):
    summary = referee.json("tournament", *field("abcde"), "--format", "swiss", "--rounds", 3)
    games = referee.games
    assert Counter(game["round"] for game in games) == {1: 4, 2: 4, 3: 4}
    assert len({(game["white"], game["black"]) for game in games}) == 12
    assert len({game["bye"]["name"] for game in games}) == 3
    assert sum(row["points"] for row in summary["standings"]) == 12 + 3 * 2


def test_a_swiss_tournament_resumes_in_the_middle_of_a_round(referee):
    event = ["tournament", *field("abcd"), "--format", "swiss", "--rounds", 2]
    referee(*event)
    whole = [(game["white"], game["black"], game["moves"]) for game in referee.games]
    kept = referee.text("games.jsonl").splitlines(keepends=True)[:5]
    (referee.out / "games.jsonl").write_text("".join(kept))
    referee(*event)
    assert [(game["white"], game["black"], game["moves"]) for game in referee.games] == whole


@pytest.mark.parametrize("kind", ["round-robin", "swiss"])
def test_the_order_of_entry_changes_nothing_in_a_tie(tmp_path, kind):
    def table(names):
        event = [*[entrant("first")] * 3, *named(*names), "--depth", 1, "--format", kind]
        rows = Referee(tmp_path / names).json("tournament", *event)["standings"]
        return [(row["rank"], row["name"], row["points"], row["tie_break"]) for row in rows]

    one = table("abc")
    assert one == table("cab")
    assert {(rank, tie_break) for rank, _, _, tie_break in one} == {(1, "shared")}


@settings(max_examples=30)
@given(entrants=st.integers(2, 24), chance=st.randoms(use_true_random=False))
def test_swiss_rounds_seat_everybody_and_repeat_no_pairing(entrants, chance):
    points = {str(number): 0 for number in range(entrants)}
    rounds = []
    for number in range(entrants - 1 + entrants % 2):
        new = swiss.pair_round(points, rounds, seed=0)
        seated = [name for pairing in new.pairings for name in pairing]
        assert sorted(filter(None, [*seated, new.bye])) == sorted(points)
        assert new.bye is None or all(new.bye != old.bye for old in rounds)
        if number < entrants // 2:  # so early, a way to pair strangers always exists
            met = {frozenset(pairing) for old in rounds for pairing in old.pairings}
            assert met.isdisjoint(map(frozenset, new.pairings))
        rounds.append(new)
        for pairing in new.pairings:
            points[chance.choice(pairing)] += 1


def test_swiss_pairs_those_with_like_scores():
    round_ = swiss.pair_round({"a": 0, "b": 4, "c": 1, "d": 3, "e": 2}, [], seed=0)
    assert round_ == swiss.Round([("b", "d"), ("e", "c")], bye="a")


@pytest.mark.parametrize(
    ("commands", "given_names", "names"),
    [
        (["python3 -u bots/corner.py", "./edge"], [None, None], ["corner", "edge"]),
        (["velha-adapter --depth 2 -- ./old", "java -jar new.jar"], [None, None], ["old", "new"]),
        (["python red/bot.py", "python blue/bot.py"], [None, None], ["red/bot", "blue/bot"]),
        (["bot --option Hash=1", "bot"], [None, None], ["bot Hash=1", "bot"]),
        (["./bot", "./bot"], [None, None], ["bot", "bot #2"]),
        (["a", "b", "c"], ["x", "x", "x #2"], ["x", "x #3", "x #2"]),
    ],
)
def test_entrants_are_named_and_told_apart(commands, given_names, names):
    assert names_for([command.split() for command in commands], given_names) == names


def test_several_boards_have_standings_each_and_overall(referee):
    summary = referee.json("tournament", *field("abc"), "--n", "3,4")
    assert Counter(game["game"] for game in referee.games) == {"n=3": 6, "n=4": 6}
    for row in summary["standings"]:
        parts = [each for rows in summary["by_board"].values() for each in rows]
        own = [each["points"] for each in parts if each["name"] == row["name"]]
        assert (len(own), sum(own)) == (2, row["points"])


def test_a_late_entry_and_a_withdrawal_leave_the_other_games_alone(referee):
    referee("tournament", *field("bcd"))
    kept = [game for game in referee.games if "d" not in game["white"] + game["black"]]
    summary = referee.json("tournament", *field("abc"))
    assert referee.games[:2] == kept
    assert {row["name"]: row["games"] for row in summary["standings"]} == dict.fromkeys("abc", 4)
    assert len(referee.text("replaced/1/games.jsonl").splitlines()) == 4


def test_an_entrant_without_openings_leaves_the_others_theirs(referee):
    referee("tournament", entrant("no-openings"), *map(entrant, ["first"] * 2), *named(*"abc"))
    plies = {game["white"] + game["black"]: game.get("opening", 0) for game in referee.games}
    assert plies == {"ab": 0, "ba": 0, "ac": 0, "ca": 0, "bc": 4, "cb": 4}
