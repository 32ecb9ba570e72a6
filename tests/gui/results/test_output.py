import csv
import io
import itertools
import subprocess
import sys

import pytest
from msgspec.structs import replace
from rich.console import Console

from gui.results.made_up import game, tally_of, wins
from velha_gui.report.spreadsheet import standings_csv
from velha_gui.results.sprt import Sprt
from velha_gui.results.standings import standings
from velha_gui.results.summary import summarize
from velha_gui.results.text.cells import standing_cells
from velha_gui.results.text.match import match_lines
from velha_gui.results.text.notes import notes
from velha_gui.results.text.tables import plain_text
from velha_gui.results.text.terminal import print_summary
from velha_protocol import Game, Record


def on_a_terminal(records):
    console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=80)
    print_summary(summarize(tally_of(records)), console=console)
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
    a, b = (f"velha-engine Strategy=tactics Book=false Seed={seed}" for seed in (1, 2))
    text = on_a_terminal([game(a, b), game(b, a, reason="time")])
    assert f"1  {b}       1  1-0-1" in text
    assert f"1  {b}  forfeits 0" in text


def test_a_tie_shows_every_rule_that_it_took_and_explains_it():
    summary = summarize(tally_of(wins("ab", "bc", "ca", "ax", "bx", "cy", "yx")))
    assert [standing_cells(row)["Tie-break"] for row in summary.standings[:3]] == [
        "Sonneborn-Berger 3",
        "Sonneborn-Berger 2, then head-to-head 1",
        "Sonneborn-Berger 2, then head-to-head 0",
    ]
    text = plain_text(summary)
    assert ("Sonneborn-Berger: the points" in text, "Shared:" in text) == (True, False)
    assert "Shared: no rule" in plain_text(summarize(tally_of(wins("ab", "bc", "ca"))))


def test_a_large_field_prints_in_proportion():
    ring = wins(*((f"e{n}", f"e{(n + 1) % 2400}") for n in range(2400)))
    text = plain_text(summarize(tally_of(ring)))
    assert len(text) < 100 * 2400
    assert "the cross-table is left to --json" in text


def test_a_game_goes_by_its_name():
    record = Record(Game.parse("connect4"), "a", "b", (), "1-0", "resigned")
    assert plain_text(summarize(tally_of([record]))).startswith("1 game of Connect Four: White")


def test_late_moves_are_noted():
    tally = tally_of(wins("ab"))
    tally.entrants["b"].overruns = 12
    tally.entrants["a"].overruns, tally.entrants["a"].timed_moves = 12, 1000
    lines = notes(summarize(tally))
    assert [n for n in lines if "late" in n] == ["b was late, inside the margin, on 12 moves."]


def test_a_match_that_measured_nothing_says_so():
    match = summarize(tally_of(wins("ab"), sprt=Sprt(0, 5))).match
    lines = match_lines(replace(match, estimate=None, sprt=replace(match.sprt, void=True)))
    assert lines[-2] == "No game was played by both, so nothing was measured."
    assert lines[-1].endswith("no verdict: an engine did not start")


def test_a_match_is_printed_to_a_pipe_without_the_slow_libraries():
    program = """
import sys
from velha_gui.results.summary import summarize
from velha_gui.results.tally import Tally
from velha_gui.referee.display import print_results
from velha_protocol import Game, Record

tally = Tally()
tally.add(Record(Game.parse("n=4"), "a", "b", (), "1-0", "resigned"))
print_results(summarize(tally), as_json=False)
print("Loaded:", *{"numpy", "rich.console", "polib", "jinja2"}.intersection(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-Xutf8", "-c", program], encoding="utf-8")
    assert "+131 ± 336" in output
    assert output.endswith("Loaded:\n")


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
