"""The library through the server: export, import, and errors in the page's language."""

import os
import re
from dataclasses import replace
from datetime import datetime
from io import BytesIO

import pytest

from entrants import entrant
from gui.web.serving import Server, upload
from velha_gui.game.state import GameState
from velha_protocol import Move, Position, Record, write_records
from velha_protocol.records import format_pgn, parse_games

FORMS = ["pgn", "jsonl"]
ENGLISH_WORDS = re.compile(r"\b(the|is|not|of|line|move|cannot|was|too|before|must|has)\b", re.I)


def store(server, name, record, when="2021-03-04T05:06:07+00:00"):
    """As 0.1.0 saved a game: only the file's time gave its date."""
    path = server.folder / ("unfinished" if record.result == "*" else "finished") / f"{name}.jsonl"
    path.parent.mkdir(exist_ok=True)
    path.write_text(record.to_json() + "\n")
    os.utime(path, (datetime.fromisoformat(when).timestamp(),) * 2)


def listed(server):
    return [row | {"name": ""} for row in server.call("library")["games"]]


def there_and_back(server, form):
    text = server.call("export_games", format=form)["text"]
    assert "added: 0." in server.call("import_games", data=upload(text))["words"]
    server.empty_library()
    return server.call("import_games", data=upload(text))["words"]


@pytest.mark.parametrize("form", FORMS)
def test_an_exported_game_comes_back_with_its_date_its_opening_and_its_opponent(server, form):
    won = Record("n=4", "João", "Ana", "1,1 2,2", "1-0", "resigned")
    store(server, "first", won)
    store(server, "again", won, "2022-01-01T00:00:00+00:00")  # the same moves, on another day
    name = server.call("new_game", skill=5, moves="1,1 2,2")["name"]
    server.call("move", name=name, moves="1,1 2,2", move="3,3")
    before = listed(server)
    assert datetime.fromisoformat(before[2]["played"]).timestamp() == 1614834367
    assert "added: 3." in there_and_back(server, form)
    assert listed(server) == before
    name = server.call("library")["games"][0]["name"]
    assert len(server.call("reply", name=name)["moves"]) == 4
    assert server.call("resign", name=name, moves="1,1 2,2 3,3")["nextSkill"] == 4


def test_the_tags_of_another_programs_pgn_are_kept(server):
    tags = ['[Event "Taça"]', '[Date "2019.05.??"]', '[Round "1.2"]', '[Annotator "Rui"]']
    server.call("import_games", data=upload("\n".join([*tags, "1. (1,1) 1-0"])))
    assert listed(server)[0]["played"] == "2019-05"
    there_and_back(server, "jsonl")
    assert set(tags) <= set(server.call("export_games", format="pgn")["text"].splitlines())


def test_comments_are_kept_for_as_long_as_their_moves(server):
    text = '[White "a"]\n{Hard} 1. (1,1) {a\ncorner} (4,4) ; and} so\n2. (2,2) * {paused}\n'
    server.call("import_games", data=upload(text))
    for form in "jsonl", "pgn":
        there_and_back(server, form)
    written = "{Hard} 1. (1,1) {a corner} (4,4) {and) so} 2. (2,2) {paused} *"
    exported = server.call("export_games", format="pgn")["text"]
    assert written in exported
    state = GameState.from_record(next(parse_games(BytesIO(exported.encode()), None)))
    state.position.pop()
    state.play(Move(3, 3))
    assert "{and) so} 2. (3,3) *" in format_pgn(state.record())


def test_a_date_in_another_order_is_not_guessed(server):
    said = server.call("import_games", data=upload('[Date "03/04/2019"]\n1. (1,1) 1-0'))["words"]
    assert "not written like 2026.03.12: 1." in said
    assert '[Date "03/04/2019"]' in server.call("export_games", format="pgn")["text"]


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_all_of_516_games_are_exported_and_imported(server, form):
    for number in range(516):  # two by two, they are alike in everything
        store(server, number, Record("n=4", f"{number // 2:5000}", "b", "1,1", "1-0", "resigned"))
    assert there_and_back(server, form) == "Games added: 516. Already in the library: 0."


def test_an_import_that_fills_the_disk_adds_nothing(server):
    games = [Record("n=4", "a" * 10 * number, "b", "1,1") for number in range(20)]
    data = upload("".join(f"{game.to_json()}\n" for game in games))
    store(server, "old", Record.from_position(Position()))
    with server.files_limited_to(200):
        said = server.refusal("import_games", data=data)
        assert said.startswith("Nothing was imported, because the games cannot be saved: File")
        assert not ENGLISH_WORDS.search(server.refusal("import_games", "pt", data=data))
        assert [path.name for path in server.folder.rglob("*.jsonl")] == ["old.jsonl"]
        assert len(listed(server)) == 1
        server.call("remove_game", name="old")
        assert listed(server) == []
    assert "added: 20." in server.call("import_games", data=data)["words"]


def test_a_file_of_several_games_in_the_library_is_never_overwritten(server):
    (server.folder / "unfinished").mkdir()
    game = Record.from_position(Position())
    write_records(server.folder / "unfinished" / "two.jsonl", [game, replace(game, white="a")])
    assert "several games" in server.refusal("move", name="two", moves="", move="1,1")


@pytest.mark.parametrize("language", ["pt", "et"])
def test_no_error_is_left_in_english(server, language):
    record = Record("n=4", "a", "b", "1,1").to_json()
    files = [
        *("1,1\n9,9", "banana", "a1 d4", "1 1 1 4 4 1", "n=40\n1,1", "bw,-/-,-", "w,w/-,-"),
        *('[White "a"]\n1. e4', '[White "a"]\n{ 1,1', '[Game "go"]', '[Game "n=1"]\n1,1 1,1'),
        *('{"format": 2}\n', '{"format" 1}\n', record.replace("(1,1)", "(5,1)")),
        *(record.replace("}", ', "seats": 3}'), record.replace('"n=4"', "4")),
    ]
    said = [server.refusal("import_games", language, data=upload(file)) for file in files]
    said.append(server.refusal("pasted", language, game="n=4", text="1,1 1-0 2,2 1-0"))
    said.append(server.refusal("position", language, fen="w,w"))
    said.append(server.refusal("position", language, moves=7))
    (server.folder / "finished").mkdir()
    (server.folder / "finished" / "damaged.jsonl").write_text("{}\n")
    said.append(server.refusal("game", language, name="damaged").partition(".jsonl")[2])
    assert [each for each in said if ENGLISH_WORDS.search(each)] == []


@pytest.mark.slow
def test_an_engines_death_is_told_in_the_pages_language(tmp_path):
    with Server(tmp_path, "--engine", entrant("first")) as server:
        name = server.call("new_game", depth=1, color="black")["name"]
        for language in "pt", "et":
            for engine in server.engines():
                engine.kill()
            said = server.refusal("reply", language, name=name)
            assert "SIGKILL" in said and not ENGLISH_WORDS.search(said)
            server.call("new_game", depth=1)
