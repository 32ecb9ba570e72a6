"""Faults that end no game early, and yet would make the results wrong."""

import json
import os
import signal

import pytest

from entrants import entrant
from gui.running import LONG_WAIT, hear_signals, named, wait_until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")
FIRST = entrant("first")


def by_name(summary):
    return {row["name"]: row for row in summary["standings"]}


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    "absent",
    ["./missing", entrant("dies-at-newgame"), entrant("crashes"), "velha-adapter sh missing"],
    ids=["path", "board", "go", "adapted"],
)
def test_an_sprt_gives_no_verdict_on_an_engine_that_does_not_start(referee, absent, first):
    engines = [FIRST, absent][:: 1 if first else -1]
    result = referee("match", *engines, "--sprt", 0, 10, "--depth", 0, status=1)
    assert "without a verdict" in result.stderr
    assert "accepted" not in result.output


def test_unstarted_games_measure_no_strength_even_without_the_key_that_marks_them(referee):
    assert referee.json("match", FIRST, "./missing", "--games", 60)["match"]["estimate"] is None
    unmarked = [{k: v for k, v in game.items() if k != "absent"} for game in referee.games]
    (referee.out / "games.jsonl").write_text("".join(json.dumps(g) + "\n" for g in unmarked))
    event = json.loads(referee.text("event.json")) | {"sprt": [0, 10]}
    (referee.out / "event.json").write_text(json.dumps(event))
    assert "no verdict" in referee("report", referee.out).stdout


@pytest.mark.parametrize("kind", ["round-robin", "swiss"])
def test_entrants_that_never_start_earn_nothing(referee, kind):
    engines = [FIRST, "./one", entrant("dies-at-start"), *named("sound", "one", "two")]
    summary = referee.json("tournament", *engines, "--depth", 0, "--format", kind)
    rows = by_name(summary)
    assert [rows[name]["points"] for name in ("one", "two")] == [0, 0]
    assert [rows[name]["forfeits"]["crash"] for name in ("one", "two")] == [4, 4]
    assert (rows["sound"]["wins"], summary["games"], summary["unfinished"]) == (4, 6, 0)
    assert referee.json("report", referee.out) == summary
    again = by_name(referee.json("report", referee.out / "games.pgn"))
    assert again["one"]["forfeits"] == rows["one"]["forfeits"]
    [game, _] = [game for game in referee.games if game["result"] == "*"]
    assert referee.text(f"faults/game-{game['id']}.txt").count("forfeits as") == 2


def test_a_repeated_bestmove_is_named_and_not_played(referee):
    engines = [entrant("repeats-itself"), FIRST, *named("echo", "sound")]
    result = referee("match", *engines, "--depth", 0, "--opening-plies", 0, "--games", 2)
    assert {game["reason"] for game in referee.games} == {"line"}
    assert referee.games[0]["moves"] == referee.games[1]["moves"]
    assert "echo printed" in result.stdout
    assert "sound printed" not in result.stdout


def test_a_habit_of_being_late_inside_the_margin_is_flagged(referee):
    engines = [entrant("thinks", 0.06), FIRST, *named("slow", "sound"), "--for", 1, "movetime=10"]
    result = referee("match", *engines, "--margin", 60_000, "--opening-plies", 0, "--games", 1)
    [game] = referee.games
    assert game["late"] == {"white": (len(game["moves"]) + 1) // 2}
    assert "slow was late" in result.stdout
    assert "sound was late" not in result.stdout


@posix_only
def test_the_cpu_of_children_that_have_exited_counts(referee):
    board = ["--game", "width=4 length=1 height=1 k=4", "--opening-plies", 0, "--depth", 1]
    referee("match", entrant("ponders-in-children"), entrant("thinks", 0.8), *board, "--games", 1)
    assert referee.games[0]["out_of_turn"].keys() == {"white"}


@posix_only
def test_a_replay_that_is_interrupted_at_its_start_still_happens(referee, tmp_path):
    gate = tmp_path / "gate"
    repaired = f"sh -c 'touch {gate}.asked; until [ -e {gate} ]; do sleep 0.05; done; {FIRST}'"

    def match(command):
        return ["match", command, FIRST, *named("mended"), "--depth", 0, "--games", 2]

    referee(*match(entrant("crashes")))
    with referee.started(*match(repaired), "--replay", 1, preexec_fn=hear_signals) as process:
        wait_until(gate.with_suffix(".asked").exists)
        process.send_signal(signal.SIGINT)
        assert "without --replay" in process.communicate(timeout=LONG_WAIT)[0]
    gate.touch()
    referee(*match(repaired))
    assert {game["reason"] for game in referee.games} == {"line"}
    assert referee.text("replaced/1/games.jsonl").count('"crash"') == 2
    assert "complete" in referee(*match(repaired)).stdout


def test_an_edited_or_copied_file_of_games_is_never_miscounted(referee):
    match = ["match", FIRST, entrant("scatter"), "--depth", 0, "--games", 4]
    summary, games = referee.json(*match), referee.text("games.jsonl")
    path = referee.out / "games.jsonl"

    path.write_text(games + "".join(json.dumps(g, sort_keys=True) + "\n" for g in referee.games))
    result = referee("report", referee.out, "--json")
    assert json.loads(result.stdout) == summary
    assert "4 games a second time" in result.stderr
    (referee.out / "twice.pgn").write_text(referee.text("games.pgn") * 2)
    assert referee.json("report", referee.out / "twice.pgn")["games"] == 4

    turned = games.replace('"1-0"', '"x"').replace('"0-1"', '"1-0"').replace('"x"', '"0-1"')
    for spoilt, cause in (turned, "line 1: the game's result"), (games.replace("\n", ""), "line 1"):
        path.write_text(spoilt)
        assert cause in referee("report", referee.out, status=1).stderr
        assert cause in referee(*match, status=1).stderr
        assert path.read_text() == spoilt

    path.write_text(games[:-30])
    assert "cut short" in referee("report", referee.out).stderr
    assert "games.jsonl.torn" in referee(*match).stdout
    assert referee.text("games.jsonl.torn") == games[:-30].splitlines()[-1] + "\n"
