"""An event survives its referee: interrupted, killed, run twice at once, or run again."""

import json
import os
import shlex
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest

from entrants import entrant
from gui.running import LONG_WAIT, engines_alive, hear_signals, named, stalled_under, wait_until

MATCH = ["match", entrant("first"), entrant("scatter"), "--depth", 1, "--games", 6]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and a POSIX shell")


def stalling_match(gate):
    """Its third game waits for the file `gate`, in an engine behind a shell."""
    wrapped = shlex.join(["sh", "-c", f"{entrant('waits-for-a-file', gate, 3)}; true"])
    return ["match", wrapped, entrant("first", gate), "--depth", 1, "--games", 6]


@posix_only
@pytest.mark.parametrize(
    ("stop", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGHUP", 130), ("SIGKILL", -9)]
)
def test_a_stopped_referee_leaves_no_engine_and_resumes(referee, tmp_path, stop, status):
    gate = tmp_path / "gate"
    with referee.started(*stalling_match(gate), preexec_fn=hear_signals) as process:
        stalled_under(gate)
        assert engines_alive(gate)
        process.send_signal(getattr(signal, stop))
        output, _ = process.communicate(timeout=LONG_WAIT)
    assert process.returncode == status
    assert "Traceback" not in output
    assert ("To resume" in output) == (status == 130)
    wait_until(lambda: not engines_alive(gate))
    before = referee.text("games.jsonl")
    assert len(before.splitlines()) == 2

    gate.touch()
    summary = referee.json(*stalling_match(gate))
    assert referee.text("games.jsonl").startswith(before)
    assert [game["id"] for game in referee.games] == [1, 2, 3, 4, 5, 6]
    assert {game["reason"] for game in referee.games} <= {"line", "full"}
    assert sum(row["points"] for row in summary["standings"]) == 6


@posix_only
def test_a_second_referee_on_the_folder_is_refused(referee, tmp_path):
    gate = tmp_path / "gate"
    with referee.started(*stalling_match(gate)) as first:
        stalled_under(gate)
        assert "another referee" in referee(*stalling_match(gate), status=1).stderr
        gate.touch()
        assert first.wait(LONG_WAIT) == 0
    assert len(referee.games) == 6


@pytest.mark.parametrize("cut", [1, 2, 100])
def test_a_last_record_cut_short_is_mended(referee, cut):
    referee(*MATCH)
    before = [game["moves"] for game in referee.games]
    path = referee.out / "games.jsonl"
    path.write_bytes(path.read_bytes()[:-cut])
    assert referee.json(*MATCH)["games"] == 6
    assert [game["moves"] for game in referee.games] == before


def test_a_complete_event_is_only_shown_again(referee):
    summary, records = referee.json(*MATCH), referee.text("games.jsonl")
    assert referee.json(*MATCH, "--concurrency", 3, "--log") == summary
    assert referee.text("games.jsonl") == records


def test_other_settings_are_refused_with_the_reason(referee):
    referee(*MATCH)
    records = referee.text("games.jsonl")
    for change, reason in [
        (["--seed", 7], "seed: 0 before, 7 now"),
        (["--n", 3], '"n=4" before, "n=3" now'),
        (["--games", 8], "games: 6 before"),
        (["--for", 2, "depth=2"], "the limits of scripted scatter"),
        (["--option", "Hash=1"], "the options of"),
        (["--for", 1, "name=other"], "other is new"),
    ]:
        assert reason in referee(*MATCH, *change, status=1).stderr
    assert referee.text("games.jsonl") == records


@pytest.mark.parametrize(
    ("name", "spoil", "reason"),
    [
        ("event.json", lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        ("event.json", lambda text: "[]", "not as Velha wrote it"),
        ("event.json", lambda text: text[:20], "event.json"),
        ("games.jsonl", lambda text: "oops\n" + text, "line 1"),
        ("games.jsonl", lambda text: text + text, "recorded twice"),
        ("games.jsonl", lambda text: text.replace('"id": 1', '"id": 99'), "no game of this event"),
    ],
)
def test_a_spoilt_folder_is_refused_and_left_alone(referee, name, spoil, reason):
    referee(*MATCH)
    spoilt = spoil(referee.text(name))
    (referee.out / name).write_text(spoilt)
    assert reason in referee(*MATCH, status=1).stderr
    assert referee.text(name) == spoilt


def test_games_of_unknown_settings_are_not_added_to(referee):
    referee(*MATCH)
    (referee.out / "event.json").unlink()
    assert "no event.json" in referee(*MATCH, status=1).stderr


@pytest.mark.parametrize("kind", ["round-robin", "swiss"])
def test_a_repaired_entrant_plays_its_own_games_again(referee, kind):
    def event(behaviour):
        engines = [entrant(behaviour), *(entrant("scatter", seed) for seed in range(3))]
        return ["tournament", *engines, *named("mended"), "--depth", 1, "--format", kind]

    def meetings(games):
        return Counter((game["id"], game["white"], game["black"]) for game in games)

    referee(*event("crashes"))
    before = referee.games
    own = [game for game in before if "mended" in (game["white"], game["black"])]
    assert "--replay" in referee(*event("first"), status=1).stderr

    referee(*event("first"), "--replay", "mended")
    assert meetings(referee.games) == meetings(before)
    assert [game for game in before if game not in referee.games] == own
    assert not any("detail" in game for game in referee.games)
    assert list(map(json.loads, referee.text("replaced/1/games.jsonl").splitlines())) == own
    assert len(list(referee.out.glob("replaced/1/faults/*"))) == len(own)
    assert not list(referee.out.glob("faults/*"))
    assert "complete" in referee(*event("first")).stdout


@posix_only
def test_a_console_program_that_was_missing_can_be_played_again(referee, tmp_path):
    program = tmp_path / "console"
    match = ["match", f"velha-adapter -- {program}", entrant("first"), "--depth", 0, "--games", 2]
    assert "everybody plays from the empty board" in referee(*match).stdout
    assert [game["reason"] for game in referee.games] == ["crash"] * 2
    console = Path(__file__).parents[2] / "console" / "programs" / "console.py"
    program.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, '-IS', str(console)])}\n")
    program.chmod(0o755)
    referee(*match, "--replay", "console")
    assert [game["reason"] for game in referee.games] == ["line"] * 2


def test_replay_needs_an_earlier_event(referee):
    assert "earlier event" in referee(*MATCH, "--replay", 1, status=2).stderr
    assert not referee.out.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_a_stray_byte_in_a_command_does_not_damage_the_folder(referee):
    match = ["match", entrant("first", "\udce9"), entrant("first"), *named("a"), "--games", 2]
    assert referee.json(*match) == referee.json(*match)
