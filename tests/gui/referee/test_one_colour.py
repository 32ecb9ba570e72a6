"""Programs that play only one colour, or only some boards."""

import csv
import io
import json
import sys
from collections import Counter

import pytest
from click.testing import CliRunner

import needs
from entrants import entrant
from gui.referee.first_free import PROGRAM, only_black
from gui.running import Referee, named
from velha_gui.cli.referee.command import main
from velha_gui.referee.pairing import swiss
from velha_gui.results.standings import standings
from velha_gui.results.tally import Tally
from velha_protocol import Game, Move, Record


@pytest.fixture
def class_of(tmp_path):
    def class_of(top="", **colors):
        (tmp_path / "first_free.py").write_text(PROGRAM)
        text = f"sandbox = false\ndepth = 1\n{top}\n" + 'game = "classic"\n' * ("game =" not in top)
        for name, color in colors.items():
            command = json.dumps([sys.executable, "-S", "first_free.py", color])
            text += f'[[engine]]\nname = "{name}"\nid = "id{name}"\ncommand = {command}\n'
            text += 'dialect.only-game = "classic"\n'
            text += 'dialect.start = ["{color}"]\n' * (color == "both")
            text += f'dialect.start = []\ndialect.only-color = "{color}"\n' * (color != "both")
        (tmp_path / "class.toml").write_text(text)
        return tmp_path / "class.toml"

    return class_of


def run(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def sides(referee):
    return sorted(game["white"] + game["black"] for game in referee.games)


@pytest.mark.slow
@needs.a_terminal
def test_each_plays_the_games_that_it_can_and_every_output_says_so(class_of, tmp_path):
    referee = Referee(tmp_path / "final")
    file = class_of(a="both", b="both", w="white", x="black", y="black")
    assert "Playing only Black: x, y." in referee("tournament", file).output
    assert sides(referee) == ["ab", "ax", "ay", "ba", "bx", "by", "wa", "wb", "wx", "wy"]
    assert {game["reason"] for game in referee.games} == {"line"}
    assert "nothing is left to play" in referee("tournament", file).output
    results = json.loads(run("report", referee.out, "--feedback", "--anonymous", "--json"))
    assert (results["complete"], results["planned"]) == (True, 10)
    rows = {row["name"]: row for row in results["standings"]}
    assert [rows["w"][key] for key in ("rank", "games", "only_color")] == [1, 4, "white"]
    from_pgn = json.loads(run("report", referee.out / "games.pgn", "--json"))["standings"]
    assert {row["adjusted_score"] for row in [*from_pgn, *rows.values()]} == {0.5}  # White wins all
    for name in "standings.csv", "anonymous/standings.csv":
        colors = [row["only_color"] for row in csv.DictReader(io.StringIO(referee.text(name)))]
        assert sorted(colors) == ["", "", "black", "black", "white"]
    assert "only Black" in referee.text("report.html")
    assert "It plays only White" in referee.text("feedback/w-idw.html")


@pytest.mark.slow
@needs.a_terminal
def test_a_repaired_program_gets_its_other_games_and_a_new_name_keeps_its_colour(
    class_of, tmp_path
):
    referee = Referee(tmp_path / "final")
    referee("tournament", class_of(a="both", b="both", x="black"))
    file = class_of(a="both", b="both", x="black", y="black")
    file.write_text(file.read_text().replace('name = "x"', 'name = "z"'))
    referee("tournament", file)
    assert sides(referee) == ["ab", "ay", "az", "ba", "by", "bz"]
    referee("tournament", class_of(a="both", b="both", x="black", y="both"), "--replay", "y")
    assert sides(referee) == ["ab", "ax", "ay", "ba", "bx", "by", "ya", "yb", "yx"]


@pytest.mark.slow
@needs.a_terminal
@pytest.mark.parametrize("games", [1, 2])
def test_a_swiss_event_ends_though_most_cannot_meet(class_of, tmp_path, games):
    referee = Referee(tmp_path / "final")
    file = class_of(
        f'format = "swiss"\nrounds = 3\ngames = {games}', a="both", **dict.fromkeys("wxyz", "black")
    )
    assert referee.json("tournament", file)["complete"]
    assert len(set(sides(referee))) == len(referee.games) == 3
    assert {game["bye"]["points"] for game in referee.games} == {1}
    assert "nothing is left to play" in referee("tournament", file).output


@pytest.mark.slow
@needs.a_terminal
def test_a_gauntlet_names_those_that_cannot_meet_its_first_entrant(class_of, tmp_path):
    referee = Referee(tmp_path / "final")
    file = class_of(
        'format = "gauntlet"\ngame = ["classic", "n=3"]', x="black", a="both", y="black"
    )
    said = referee("tournament", file).output
    assert "With no possible opponent: y." in said
    assert "Not playing n=3: x, a, y." in said
    assert sides(referee) == ["ax"]
    run("report", referee.out, "--feedback")
    assert "No other entrant could play against it." in referee.text("feedback/y-idy.html")


@pytest.mark.slow
@needs.a_terminal
def test_a_match_keeps_the_colours_and_says_what_that_means(tmp_path):
    referee = Referee(tmp_path / "final")
    match = "match", only_black(), entrant("scatter"), *named("x", "a"), "--game", "classic"
    said = referee(*match, "--games", 5).output
    assert sides(referee) == ["ax"] * 3
    assert {game["reason"] for game in referee.games} <= {"line", "full"}
    assert "only Black" in said
    assert "The colours never changed" in said
    assert "Adjusted" not in said
    assert referee.json(*match, "--games", 5)["complete"]
    refusal = Referee(tmp_path / "test")(*match, "--sprt", 0, 10, status=2).output
    assert "an SPRT needs games with both colours" in refusal


def test_an_event_with_no_possible_game_is_refused(class_of, tmp_path):
    said = Referee(tmp_path / "final")(
        "tournament", class_of(x="black", y="black"), status=2
    ).output
    assert "no game can be played. Playing only Black: x, y." in said


@pytest.mark.slow
@needs.a_terminal
def test_the_check_passes_it_and_names_its_colour(class_of):
    said = run("check", class_of('game = ["n=3", "classic"]', x="black", w="white"), "--steer", "1")
    assert "ok, only Black" in said
    assert "Fit to enter: 2 of 2." in said


def table(*games):
    """Each game is White, Black and the result. `w` plays only White, and `x` only Black."""
    tally = Tally()
    for number, (white, black, result) in enumerate(games):
        skips = {"white": "color"} if white == "w" else {}
        skips |= {"black": "color"} if black == "x" else {}
        moves = (Move(1 + number % 4, 1 + number // 4),)
        tally.add(Record(Game(), white, black, moves, result, "resigned", {"skips": skips}))
    return {row.name: row for row in standings(tally, with_ratings=True)}


def test_fewer_games_cost_no_place():
    drawn = table(*((*pair, "1/2-1/2") for pair in ("ab", "ba", "ax", "bx")), ("a", "c", "1/2-1/2"))
    assert {row.rank for row in drawn.values()} == {1}


def test_the_same_score_is_worth_more_with_black_if_white_usually_wins():
    rows = table(
        *((*pair, "1-0") for pair in ("ab", "ba", "ab", "ba", "wa", "ax")),
        *((*pair, "0-1") for pair in ("wb", "bx")),
    )
    assert rows["w"].score == rows["x"].score == 0.5
    assert (rows["w"].adjusted_score, rows["x"].adjusted_score) == (0, 1)
    assert rows["x"].rank < rows["w"].rank
    assert rows["x"].elo > rows["w"].elo + 100


def test_where_white_always_wins_one_colour_is_neither_first_nor_last():
    games = [(*pair, "1-0") for pair in ("ab", "ba", "wa", "wb", "wx", "ax", "bx")]
    rows = table(*games)
    assert (rows["w"].score, rows["x"].score) == (1, 0)
    assert {row.adjusted_score for row in rows.values()} == {0.5}
    assert {row.rank for row in rows.values()} == {1}


def test_winning_every_game_as_white_does_not_beat_winning_with_black_too():
    white_wins = "ab", "ac", "bc", "cb", "wa", "wb", "wc"
    rows = table(*((*pair, "1-0") for pair in white_wins), ("b", "a", "0-1"), ("c", "a", "0-1"))
    assert rows["w"].score > rows["a"].score
    assert rows["a"].rank <= rows["w"].rank < rows["c"].rank


def test_swiss_pairing_avoids_those_that_cannot_meet_and_shares_the_waiting():
    apart = {frozenset((one, other)) for one in "uvwxyz" for other in "uvwxyz" if one != other}
    rounds = []
    for _ in range(3):
        rounds.append(swiss.pair_round(dict.fromkeys("abuvwxyz", 0), rounds, 0, apart))
    played = (pair for each in rounds for pair in each.pairings if frozenset(pair) not in apart)
    assert Counter("".join(map("".join, played))) == Counter("aaabbbuvwxyz")


def test_a_program_that_never_moved_gains_nothing_from_having_black():
    tally = Tally()
    for white, black in "ab", "ba", "ax", "bx":
        reason, skips = ("crash", {"black": "color"}) if black == "x" else ("resigned", {})
        tally.add(Record(Game(), white, black, (Move(1, 1),), "1-0", reason, {"skips": skips}))
    last = standings(tally)[-1]
    assert (last.name, last.rank, last.adjusted_score) == ("x", 3, None)
