"""What the results say of an event: whether it is complete, and who has earned no place."""

import csv
import json
import shutil

import pytest

from commands import ROOT
from entrants import entrant
from gui.running import Referee, named
from velha_gui.report.stored_games import StoredGames


def field(names):
    return [*(entrant("scatter", name) for name in names), *named(*names), "--depth", 1]


def is_complete(folder):
    games = StoredGames(folder, warn=print)
    tally = games.tally()
    for record in games.records():
        tally.add(record)
    return tally.is_complete


def drop_the_last_game(folder):
    *kept, _ = (folder / "games.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "games.jsonl").write_bytes(b"".join(kept))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["round-robin", "gauntlet", "swiss"])
def test_an_event_knows_whether_it_is_complete(referee, kind):
    settings = ["--format", kind, "--n", "3,4", "--games", 1]
    referee("tournament", *field("abc"), *settings)
    assert is_complete(referee.out) is True
    drop_the_last_game(referee.out)
    assert "The event is not complete" in referee("report", referee.out).stdout
    assert referee.json("report", referee.out)["complete"] is False
    assert referee.json("tournament", *field("ab"), *settings)["complete"] is True
    assert is_complete(referee.out) is True


def test_an_sprt_is_complete_at_its_verdict(referee):
    referee("match", entrant("first"), entrant("full-peg"), "--depth", 1, "--sprt", 0, 400)
    assert is_complete(referee.out) is True
    drop_the_last_game(referee.out)
    assert is_complete(referee.out) is False


@pytest.mark.parametrize("event", ["7e47928/final", "7e47928/duel", "854858b/empty-board"])
def test_events_of_the_releases_know_it_too(tmp_path, event):
    stored = ROOT / "tests" / "data" / f"release-{event}"
    folder = shutil.copytree(stored, tmp_path / "event")
    assert is_complete(folder) is False
    shutil.copy(f"{stored}-finished.jsonl", folder / "games.jsonl")
    assert is_complete(folder) is True


@pytest.mark.parametrize(
    ("faults", "settings"),
    [
        (["off-board"] * 3, []),
        (["off-board"] * 3, ["--format", "gauntlet", "--games", 1]),
        (["off-board"] * 3, ["--format", "swiss", "--rounds", 1, "--games", 1]),
        pytest.param(
            ["off-board", "crashes", "gibberish"],
            ["--format", "swiss", "--n", "3,4"],
            marks=pytest.mark.slow,
        ),
        (["off-board", "dies-at-start"], ["--opening-plies", 3]),
        (["off-board"] * 2, ["--opening-plies", 0]),
    ],
)
def test_no_point_for_a_program_that_never_made_a_legal_move(referee, faults, settings):
    summary = referee.json("tournament", *map(entrant, faults), "--depth", 1, *settings)
    assert referee.json("report", referee.out) == summary
    for table in summary["standings"], *summary["by_board"].values():
        assert {(row["points"], row["wins"], row["elo"]) for row in table} == {(0, 0, None)}
    assert not summary["match"] or summary["match"]["estimate"] is None
    anonymous = Referee(referee.out / "public").json("report", referee.out, "--anonymous")
    assert {row["points"] for row in anonymous["standings"]} == {0}
    assert "no legal move" in referee("report", referee.out).stdout
    from_pgn = Referee(referee.out / "again").json("report", referee.out / "games.pgn")
    assert {row["points"] for row in from_pgn["standings"]} == {0}


def test_pgn_keeps_the_byes(referee):
    def points(summary):
        return {row["name"]: (row["points"], row["bye_points"]) for row in summary["standings"]}

    played = referee.json("tournament", *field("abc"), "--format", "swiss", "--rounds", 2)
    referee("report", referee.out)
    from_pgn = Referee(referee.out / "again").json("report", referee.out / "games.pgn")
    assert points(from_pgn) == points(played)
    assert sum(bye for _, bye in points(played).values()) == 4


@pytest.mark.slow
def test_a_sound_program_scores_though_it_never_had_to_move(referee):
    engines = [entrant("dies-at-start"), entrant("first"), entrant("first")]
    for seed in range(3):  # each has the bye once
        shutil.rmtree(referee.out, ignore_errors=True)
        settings = ["--format", "swiss", "--rounds", 1, "--seed", seed, "--depth", 1]
        rows = referee.json("tournament", *engines, *named(*"xab"), *settings)["standings"]
        points = {row["name"]: row["points"] for row in rows}
        met = {referee.games[0]["white"], referee.games[0]["black"]} == {"a", "b"}
        assert (points["x"], points["a"] + points["b"]) == (0, 2 if met else 4)


@pytest.mark.slow
def test_a_bye_and_a_withdrawal_are_said(referee):
    swiss = ["--format", "swiss", "--rounds", 2]
    before = referee.json("tournament", *field("abcde"), *swiss)["standings"]
    leader = before[0]["name"]
    event = ["tournament", *field("abcde".replace(leader, "")), *swiss]
    *others, last = referee.json(*event)["standings"]
    assert (last["name"], last["rank"], last["withdrawn"]) == (leader, 5, True)
    assert last["points"] == before[0]["points"]
    assert not any(row["withdrawn"] for row in others)
    assert list(json.loads(referee.text("event.json"))["withdrawn"]) == [leader]

    said = referee("report", referee.out).stdout
    assert "  withdrawn\n" in said
    assert "Bye: points for a round with no opponent" in said
    rows = list(csv.DictReader(referee.text("standings.csv").splitlines()))
    assert [row["withdrawn"] for row in rows] == ["False"] * 4 + ["True"]
    assert sum(float(row["bye_points"]) for row in rows) == 4
