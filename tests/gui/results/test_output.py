import csv
import io
import itertools

import pytest
from rich.console import Console

from gui.results.made_up import game, tally_of, wins
from velha_gui.report.spreadsheet import standings_csv
from velha_gui.results.standings import standings
from velha_gui.results.summary import summarize
from velha_gui.results.tables import plain_text, print_summary


def on_a_terminal(records):
    console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=80)
    print_summary(summarize(tally_of(records)), console)
    return console.file.getvalue()


def test_the_tables():
    records = [*wins("ab", "ac"), game("b", "c", "0-1", "time", out_of_turn={"black": 1500})]
    text = plain_text(summarize(tally_of(records)))
    assert "Cross-table  1  2  3\n1  a         x  1  1\n2  c         0  x  1\n" in text
    assert "Forfeits  illegal  time  crash  protocol\nb                     1\n" in text
    assert "c used 1.50 s of CPU out of turn." in text
    assert "Bradley-Terry" in text


def test_names_stay_text_on_a_terminal():
    text = on_a_terminal([game("[/red] :smile:", "\x1b[2J\n")])
    assert "[/red] :smile:" in text
    assert r"\x1b[2J\n" in text
    assert "\x1b" not in text


def test_a_large_cross_table_is_cut_to_fit_a_terminal():
    names = [f"entrant-{number}" for number in range(25)]
    text = on_a_terminal(wins(*itertools.combinations(names, 2)))
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("Cross-table") == 2


def test_on_a_narrow_terminal_names_stay_whole_and_tie_breaks_are_still_shown():
    a, b = "velha-engine Strategy=tactics Seed=1", "velha-engine Strategy=tactics Seed=2"
    text = on_a_terminal([game(a, b), game(b, a, reason="time")])
    assert f"1  {b}       1  1-0-1" in text
    assert f"1  {b}  forfeits 0" in text


def test_no_games_yet():
    assert plain_text(summarize(tally_of([], "ab"))).startswith("0 games")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("a;-2", "a;'-2"),
        ('corner-bot, "v2"', 'corner-bot, "v2"'),
        ("peão", "peão"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, cell):
    data = standings_csv(standings(tally_of([game(name, "b", reason="crash")]))).encode()
    winner, loser = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (winner["name"], winner["points"], loser["forfeits_crash"]) == (cell, "1", "1")
