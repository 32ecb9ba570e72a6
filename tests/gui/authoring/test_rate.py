"""`rate`, with real engines. A limit of depth or nodes makes every run the same."""

import json

import pytest
from click.testing import CliRunner

from entrants import entrant
from velha_gui.cli.referee.command import main
from velha_gui.results.skill import LadderScore


def rate(engine, *options, status=0):
    words = ["rate", engine, "--depth=1", "--startup=60", *options]
    done = CliRunner().invoke(main, words, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout) if "--json" in options else done.output


def test_the_skill_follows_from_the_games_and_a_seed_repeats_them():
    options = "--option=Skill=2", "--games=9", "--game=connect4", "--json"
    rating = rate("velha-engine", *options)
    assert rating == rate("velha-engine", *options) != rate("velha-engine", *options, "--seed=1")
    points = {"wins": 1, "draws": 0.5, "losses": 0}
    opponents = rating["opponents"]
    games = [
        (each["skill"], points[k]) for each in opponents for k in points for _ in range(each[k])
    ]
    assert len(games) == rating["games"] == 10
    assert len(opponents) > 1
    assert rating["skill"] == round(max(0, LadderScore(games).skill().value), 1)


@pytest.mark.slow
def test_it_plays_until_the_interval_is_narrow():
    rating = rate("velha-engine", "--option=Skill=4", "--json")
    assert rating["low"] < rating["skill"] < rating["high"] < rating["low"] + 1.25


@pytest.mark.slow
def test_an_engine_that_loses_to_every_step_is_below_the_ladder():
    said = rate("velha-engine --option Strategy=random")
    assert said.splitlines()[-1].startswith("Below the ladder: it is weaker than skill 1, from ")


@pytest.mark.slow
def test_the_seeds_vary_the_games_of_an_engine_that_takes_no_opening():
    rating = rate(entrant("no-openings"), "--games=10", "--json")
    assert rating["repeats"] < 5 and not rating["forfeits"]


@pytest.mark.slow
def test_a_rare_forfeit_is_a_loss_and_is_named(tmp_path):
    said = rate(entrant("crashes-once", tmp_path / "crashed"), "--games=6")
    assert "Forfeits, counted as losses: 1. The first: the engine exited with status 3" in said


@pytest.mark.slow
def test_a_board_on_which_every_game_is_drawn_gives_no_skill():
    said = rate(entrant("first"), "--game=width=16 length=1 height=2 k=16", "--games=30", status=1)
    assert "nearly every pair of games ended level" in said


@pytest.mark.slow
def test_an_engine_that_is_always_late_is_offered_more_time():
    said = rate(entrant("hangs"), "--movetime=1", "--margin=0", status=1)
    assert "forfeited 5 of 5 games" in said and "more time with --movetime" in said


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([entrant("off-board")], 1, "forfeited 5 of 5 games, so it gets no skill"),
        ([entrant("dies-at-start")], 1, "cannot open weights.bin"),
        (["./no-engine"], 1, "no such program"),
        (["velha-engine", "--option=Skil=3"], 2, "unknown option 'Skil'"),
        (["velha-engine", "--game=classic"], 2, "too small to tell the steps of the ladder apart"),
    ],
)
def test_what_cannot_be_rated(arguments, status, words):
    assert words in rate(*arguments, status=status)
