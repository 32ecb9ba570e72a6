"""The saved games on the disk, and their index."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from velha_gui.game import index, library
from velha_gui.game.index import FINISHED, UNFINISHED
from velha_gui.game.library import add_games, export, game_in_progress, suggested_skill, to_import
from velha_gui.game.setup import PlayOptions, assign_players, find_game
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave, count_games, games_folder, saved_games
from velha_gui.language import ENGLISH, Refusal
from velha_protocol import Move, Position, Record, read_records, write_records


def game(white="a", **extra):
    return Record("n=4", white, "b", "1,1", "1-0", "resigned", extra)


def test_no_action_looks_at_the_files_of_other_games(monkeypatch):
    add_games(to_import(game(f"player {number}") for number in range(30)))
    others, looked_at = set(saved_games()), []
    modified = index._modified
    monkeypatch.setattr(index, "_modified", lambda path: looked_at.append(path) or modified(path))
    autosave, state = Autosave(), GameState(Position())
    assert autosave.update(state.record()) == game_in_progress()
    state.resign()
    autosave.update(state.record())
    assert (add_games([game("new")]), suggested_skill(), count_games(FINISHED)) == (1, 3, 32)
    assert autosave.path in looked_at and not others & set(looked_at)


def test_files_that_other_programs_add_and_remove_are_noticed_at_once():
    add_games([game()])
    for number in range(20):
        write_records(path := games_folder() / FINISHED / f"{number}.jsonl", [game(str(number))])
        assert path in saved_games()
        assert add_games([game(str(number))]) == 0
        path.unlink()
        assert count_games(FINISHED) == 1


def test_a_game_that_was_damaged_in_place_can_be_imported_again():
    add_games([game()])
    [path] = saved_games()
    path.write_text("{}\n")
    os.utime(path, (1, 1))
    assert add_games([game()]) == 1


@pytest.mark.parametrize("content", [b"", b"junk" * 2000])
def test_a_damaged_index_costs_nothing(content):
    add_games([game(date="2020-01-02"), game(date="2020-01-01")])
    before = saved_games()
    [file] = games_folder().glob("*.sqlite")
    file.write_bytes(content)
    assert saved_games() == saved_games() == before
    assert file.read_bytes().startswith(b"SQLite")


def test_two_games_with_the_same_moves_are_both_kept():
    for _ in range(2):
        autosave, state = Autosave(), GameState(Position())
        autosave.update(state.record())
        state.resign()
        autosave.update(state.record())
    assert (count_games(FINISHED), count_games(UNFINISHED)) == (2, 0)


def test_an_export_is_cut_into_files_that_can_be_imported(monkeypatch):
    add_games(game(str(number)) for number in range(5))
    monkeypatch.setattr(library, "MAX_FILE_BYTES", 400)
    assert export(saved_games(), Record.to_json).taken == 2
    monkeypatch.setattr(library, "MAX_FILE_GAMES", 1)
    assert export(saved_games(), Record.to_json).taken == 1
    with pytest.raises(Refusal, match="At most 1 games"):
        to_import([game(), game()])


def test_a_loaded_game_keeps_its_names_and_keys_and_its_date_until_it_goes_on():
    extra = {"date": "2020-01-02", "room": 7, "seats": {"white": None, "black": None}}
    write_records("sent.jsonl", [replace(game(**extra), result="*", reason="unfinished")])
    options = PlayOptions(file=Path("sent.jsonl"))
    state = find_game(options, ENGLISH).state
    assign_players(state, options)
    assert state.record().extra.items() >= extra.items()
    state.play(Move(2, 2))
    [saved] = read_records(Autosave().update(state.record()))
    assert (saved.white, saved.black, saved.extra["room"]) == ("a", "b", 7)
    assert saved.extra["date"] > "2021"
