"""Calls about the saved games, and what the page needs to know before it can start."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from velha_gui.game.library import Entry, add_games, game_in_progress, records, suggested_skill
from velha_gui.game.storage import SHELVES, find_saved, saved_games
from velha_gui.game.strength import LEVELS, MAX_DEPTH, MAX_SKILL
from velha_gui.language import Refusal
from velha_gui.web import forms
from velha_gui.web.calls import Call, Json
from velha_gui.web.forms import Form, PageWording, Word
from velha_protocol import Color, RecordError
from velha_protocol.records import format_pgn, read_games, torn_notice

_GAMES_A_PAGE = 20
_MOST_FILE_BYTES = 2 << 20


class Nothing(Form):
    pass


class Shelf(Form):
    shelf: Literal["finished", "unfinished"] | None = None
    page: Annotated[int, Field(ge=0)] = 0


class Upload(Form):
    data: Base64Bytes


class Export(Form):
    name: Word | None = None
    """All the games, if none is named."""
    format: Literal["pgn", "jsonl"]


class Removal(Form):
    name: Word


def setup(call: Call, asked: Nothing) -> Json:
    """With no other address, the page opens on the game in progress."""
    unfinished = game_in_progress()
    return {
        "messages": call.tr.for_scripts(),
        "language": call.site.wishes.language,
        "address": call.site.first_address,
        "unfinished": unfinished and unfinished.stem,
        "levels": {name: call.tr(name) for name in LEVELS},
        "mostSkill": MAX_SKILL,
        "mostDepth": MAX_DEPTH,
        "mostFileBytes": _MOST_FILE_BYTES,
    }


def suggestion(call: Call, asked: Nothing) -> Json:
    return {"skill": suggested_skill()}


def library(call: Call, asked: Shelf) -> Json:
    paths = saved_games(*([asked.shelf] if asked.shelf else SHELVES))[::-1]
    pages = max(1, -(-len(paths) // _GAMES_A_PAGE))
    page = min(asked.page, pages - 1)
    shown = paths[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]
    return {"games": [_row(call, Entry.of(path)) for path in shown], "page": page, "pages": pages}


def _row(call: Call, entry: Entry) -> Json:
    row = {"name": entry.path.stem, "played": entry.played.isoformat(timespec="seconds")}
    if not entry.record:
        return row | {"fault": entry.fault}
    words = PageWording(entry.state(), call.tr)
    players = [words.player(color) for color in Color]
    return row | forms.facts(words) | {"players": players, "result": entry.record.result}


def import_games(call: Call, asked: Upload) -> Json:
    if len(asked.data) > _MOST_FILE_BYTES:
        raise Refusal("A file may be up to {megabytes} MB.", megabytes=_MOST_FILE_BYTES >> 20)
    with TemporaryDirectory() as folder, call.site.library_lock:
        path = Path(folder, "upload")
        path.write_bytes(asked.data)
        try:
            new, known = add_games(read_games(path, None))
        except RecordError as error:
            cause = str(error).removeprefix(str(path)).lstrip(", ")
            raise Refusal(
                "Nothing was imported. The file has a fault: {cause}", cause=cause
            ) from None
        is_cut_short = bool(torn_notice(path))
    message = call.tr("Games added: {new}. Already in the library: {known}.")
    said = [message.format(new=new, known=known)]
    if is_cut_short:
        said.append(call.tr("The last game in the file was cut short, and is left out."))
    return {"words": " ".join(said)}


def export_games(call: Call, asked: Export) -> Json:
    paths = saved_games(*SHELVES) if asked.name is None else [find_saved(asked.name)]
    games = list(records(paths))
    texts = map(format_pgn, games) if asked.format == "pgn" else (f"{g.to_json()}\n" for g in games)
    return {"text": "".join(texts), "unread": len(paths) - len(games)}


def remove_game(call: Call, asked: Removal) -> Json:
    with call.site.library_lock:
        find_saved(asked.name).unlink()
    return {}


CALLS = (setup, suggestion, library, import_games, export_games, remove_game)
