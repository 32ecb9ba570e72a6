import re
import shlex
import sys

import pytest

from commands import run
from entrants import entrant
from gui.running import Referee, named
from velha_engine.assets.registry import shipped
from velha_protocol import Game, read_records

FIRST, SCATTER = entrant("first"), entrant("scatter")


def sent(referee, name):
    """The lines sent to an entrant in the first game."""
    return re.findall(rf"^ *[\d.]+ {name} > (.*)$", referee.text("logs/game-1.log"), re.MULTILINE)


@pytest.mark.parametrize(
    "board", ["n=1", "n=2", "n=4", "n=16", "game=classic", "width=5 length=2 height=3 k=3"]
)
def test_any_board_is_judged_by_the_rules(referee, board):
    referee("match", FIRST, FIRST, "--game", board, "--depth", 0, "--games", 2)
    records = list(read_records(referee.out / "games.jsonl"))
    assert len(records) == 2
    for record in records:
        assert (str(record.game), record.result) == (board, record.position().result)
        assert record.reason == ("full" if record.result == "1/2-1/2" else "line")


def test_a_record_has_each_moves_time_and_score(referee):
    referee("match", entrant("scores"), SCATTER, "--depth", 1, "--games", 1, "--opening-plies", 2)
    [game] = referee.games
    plies = len(game["moves"])
    assert [time is None for time in game["times"]] == [True] * 2 + [False] * (plies - 2)
    assert game["scores"] == [f"cp {ply}" if ply and ply % 2 == 0 else None for ply in range(plies)]


def test_the_referees_lines_never_vary(referee):
    limits = ["--depth", 2, "--nodes", 500, "--opening-plies", 0, "--n", 2]
    referee("match", FIRST, FIRST, *named("a", "b"), *limits, "--games", 1, "--log")
    assert sent(referee, "a") == [
        *("newgame n=2", "isready"),
        *("isready", "position moves", "go depth 2 nodes 500"),
        *("isready", "position moves (1,1) (1,1)", "go depth 2 nodes 500"),
    ]


def test_a_clock_runs_and_one_engine_may_have_its_own_limit(referee):
    limits = ["--tc", "100+50", "--for", "b", "movetime=77000"]
    referee("match", FIRST, SCATTER, *named("a", "b"), *limits, "--games", 1, "--log")
    first, second, *_ = (line for line in sent(referee, "a") if line.startswith("go"))
    assert first == "go wtime 100000 btime 100000 winc 50000 binc 50000"
    assert int(second.split()[2]) == pytest.approx(150_000 - referee.games[0]["times"][4], abs=1.1)
    assert "go movetime 77000" in sent(referee, "b")


def test_sprt_stops_as_soon_as_it_knows_and_stays_stopped(referee):
    engines = ["velha-engine", SCATTER, "--for", 1, "option.Strategy=tactics", "--depth", 0]
    match = ["match", *engines, "--sprt", 0, 200, "--concurrency", 2]
    summary = referee.json(*match)
    assert summary["match"]["sprt"]["verdict"] == "H1"
    assert 4 < summary["games"] == len(referee.games) < 100
    assert referee.json(*match) == summary


def test_an_sprt_that_only_repeats_itself_is_given_up(referee):
    result = referee("match", FIRST, FIRST, "--game", "classic", "--depth", 1, "--sprt", 0, 5)
    assert "given up" in result.stdout
    assert len(referee.games) == 3 * 2 + 200


def test_an_option_that_the_engine_refuses_is_named_before_any_game(referee):
    result = referee("match", "velha-engine", FIRST, "--option", "Stratgy=first", status=2)
    assert "Stratgy" in result.stderr
    assert not referee.out.exists()


def test_repeated_games_are_flagged_and_count_once(referee):
    match = ["match", FIRST, SCATTER, "--depth", 1, "--opening-plies", 0, "--games", 10]
    assert referee(*match).stdout.count("; duplicate)") == 8
    summary = referee.json(*match)
    assert (summary["repeated"], sum(summary["match"]["counts"])) == (8, 1)


@pytest.mark.parametrize(
    "match",
    [[FIRST, entrant("crashes")], [FIRST, FIRST, "--game", "width=2 length=1 height=1 k=2"]],
    ids=["all wins", "all draws"],
)
def test_a_one_sided_match_has_finite_results(referee, match):
    words = ["match", *match, "--depth", 1, "--games", 4]
    output = referee(*words).stdout
    assert "logistic" in output
    assert not re.search(r"\b(nan|inf|infinity)\b", output + referee(*words, "--json").stdout, re.I)


def test_an_entrant_that_takes_no_opening_leaves_the_others_theirs(referee):
    engines = [FIRST, SCATTER, entrant("no-openings")]
    result = referee("tournament", *engines, *named("a", "b", "console"), "--depth", 1)
    assert "console cannot be given an opening" in result.stdout
    for game in referee.games:
        assert game["opening"] == (0 if "console" in (game["white"], game["black"]) else 4)


def test_openings_that_were_asked_for_and_cannot_be_given_are_refused(referee):
    result = referee("match", FIRST, entrant("no-openings"), "--opening-plies", 2, status=2)
    assert "no-openings cannot be given one" in result.stderr
    assert not referee.out.exists()


@pytest.mark.parametrize("manner", [[], ["strict"]])
def test_an_engine_that_speaks_only_ugi_gets_as_many_plies(referee, tmp_path, manner):
    usual = [SCATTER, *named("a", "b"), "--depth", 2, "--games", 2, "--log"]
    referee("match", entrant("ugi-only", *manner), *usual)
    ours = Referee(tmp_path / "ours")
    ours("match", FIRST, *usual)
    assert [game["moves"] for game in referee.games] == [game["moves"] for game in ours.games]
    assert {"uginewgame", "go depth 5"} <= set(sent(referee, "a"))
    assert "go depth 2" in sent(referee, "b")


def test_names_stay_text(referee):
    name = "[bold]=ção:+1:"
    output = referee("match", FIRST, SCATTER, *named(name), "--depth", 1, "--games", 2).stdout
    assert referee.games[0]["white"] == name
    assert output.count(name) >= 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_live_standings(referee):
    import os
    import pty
    from contextlib import suppress

    screen, terminal = pty.openpty()
    match = ["match", FIRST, SCATTER, *named("[red]a"), "--depth", 1, "--games", 4]
    shown = b""
    with referee.started(*match, stdout=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
        assert process.wait() == 0
    os.close(screen)
    live = shown.decode().partition("4 games of n=4")[0]
    for part in "0/4", "4/4", "left", "Points", "[red]a":
        assert part in live
    assert "game 1:" not in live


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_two_engines_that_cannot_start_at_the_same_moment_still_play(referee, tmp_path):
    lock = tmp_path / "building"
    script = f"mkdir {lock} || exit 1; sleep 1; rmdir {lock}; exec {entrant('scatter')}"
    builds_first = shlex.join(["sh", "-c", script])
    result = referee("match", builds_first, builds_first, "--depth=1", "--games=2", "--sprt", 0, 10)
    assert "does not start" not in result.output
    assert [game["reason"] in ("line", "full") for game in referee.games] == [True, True]


@pytest.mark.slow
def test_a_network_for_another_board_is_an_error(referee, tmp_path):
    option, cause = f"Network={shipped(Game()).network}", "the Network is for n=4, not for n=5"
    match = ["match", "velha-engine", "velha-engine", "--depth", 0, "--games", 2]
    assert cause in referee(*match, "--n", "4,5", "--for", 2, f"option.{option}", status=2).stderr
    assert not referee.out.exists()
    (tmp_path / "positions").write_text("moves\n(1,1)")
    for command in ["check", "velha-engine"], ["suite", "velha-engine", "positions"]:
        assert cause in run("velha-referee", *command, "--n", 5, "--option", option, status=1)


def test_an_option_for_another_board_is_an_error(referee):
    match = ["match", "velha-engine", "velha-engine", "--option", "n=5"]
    assert "choose the board with --n" in referee(*match, status=2).stderr


def test_an_option_that_an_engine_does_not_list_stops_the_match(referee):
    program = """
import sys
for line in sys.stdin:
    if line == "velha\\n": print("option name Network type string default x\\nvelhaok")
    if line == "isready\\n": print("readyok")
"""
    engine = shlex.join([sys.executable, "-ISuc", program])
    misspelt = ["--for", 1, "option.Netwrk=new"]
    said = referee("match", engine, entrant("first"), *misspelt, status=2).stderr
    assert "it has no option 'Netwrk', only Network" in said
