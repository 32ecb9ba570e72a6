import json
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from gui.results.made_up import pair
from velha_gui.cli.referee.report import report
from velha_protocol import read_records, write_records
from velha_protocol.records.pgn import parse_pgn

BARE = (
    '{"format": 1, "game": "n=4", "white": "a", "black": "b", '
    '"moves": ["(1,1)", "(4,4)"], "result": "1-0", "reason": "time"}\n'
)


def run(*arguments):
    return CliRunner().invoke(report, list(map(str, arguments)), catch_exceptions=False)


def referee(*arguments):
    command = [sys.executable, "-m", "velha_gui.cli.referee", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_it_repeats_what_the_referee_said_and_flags_duplicates(tmp_path):
    engine = f'"{sys.executable}" -m velha_engine --option Strategy='
    options = "--game classic --games 6 --opening-plies 0 --depth 0 --sprt 0 10"
    said = referee(
        "match", engine + "tactics", engine + "first", "--out", tmp_path, *options.split()
    )
    assert (said["games"], said["repeated"], sum(said["match"]["counts"])) == (6, 4, 1)
    assert said["match"]["sprt"]["elo1"] == 10
    assert referee("report", tmp_path) == said


def test_the_seven_required_keys_are_enough(tmp_path):
    (tmp_path / "games.jsonl").write_text(BARE + BARE[:40])
    assert "1 game of n=4: White won 1" in run(tmp_path).stdout
    pgn = (tmp_path / "games.pgn").read_text()
    [game], [stored] = parse_pgn(pgn), read_records(tmp_path / "games.jsonl")
    assert game == replace(stored, extra={"tags": {"Event": tmp_path.name}})
    assert "1,a,1," in (tmp_path / "standings.csv").read_text()
    assert (tmp_path / "report.html").exists()


def test_a_saved_game_gets_a_folder_of_its_own(tmp_path):
    (tmp_path / "mine.jsonl").write_text(BARE, encoding="utf-16")
    run(tmp_path / "mine.jsonl")
    run(tmp_path / "mine.jsonl", "--out", tmp_path / "chosen")
    assert {path.parent.name for path in tmp_path.rglob("report.html")} == {"mine-report", "chosen"}


def test_a_game_saved_as_pgn_is_read_too(tmp_path):
    (tmp_path / "mine.PGN").write_text('[White "a"]\n[Black "b"]\n1. (1,1) (4,4) 0-1\n')
    assert json.loads(run(tmp_path / "mine.PGN", "--json").stdout)["standings"][0]["name"] == "b"


def test_the_event_says_whose_match_it_is(tmp_path):
    write_records(tmp_path / "games.jsonl", pair(1, "1-0", "1/2-1/2"))
    event = {"format": 1, "entrants": {"b": {}, "a": {}}, "sprt": [0, 5]}
    (tmp_path / "event.json").write_text(json.dumps(event))
    match = json.loads(run(tmp_path, "--json").stdout)["match"]
    assert (match["first"], match["counts"], match["sprt"]["elo1"]) == ("b", [0, 1, 0, 0, 0], 5)


@pytest.mark.parametrize(
    ("files", "status", "message"),
    [
        ({}, 2, "there is no games.jsonl"),
        ({"games.jsonl": ""}, 1, "holds no games"),
        ({"games.jsonl": BARE + BARE.replace("(4,4)", "(9,9)")}, 1, "line 2"),
        ({"games.jsonl": BARE, "event.json": "[]"}, 1, "event.json is damaged"),
        ({"games.jsonl": BARE, "event.json": '{"format": 2}'}, 1, "newer Velha"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, files, status, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run(tmp_path)
    assert (result.exit_code, message in result.output) == (status, True)
    assert {path.name for path in tmp_path.iterdir()} == set(files)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "games.jsonl").write_text(BARE)
    (tmp_path / "standings.csv").mkdir()
    result = run(tmp_path)
    assert result.exit_code == 1
    assert f"cannot write {tmp_path / 'standings.csv'}" in result.output
