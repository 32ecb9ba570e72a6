"""Calls about the saved games, and what the page needs to know before it can start."""

import math
from io import BytesIO
from typing import Literal

from velha_gui.coach.analysis import MUNICH
from velha_gui.game import storage
from velha_gui.game.library import (
    MAX_FILE_BYTES,
    SavedGame,
    add_games,
    export,
    game_in_progress,
    suggested_skill,
    to_import,
)
from velha_gui.game.strength import MAX_DEPTH, MAX_SKILL, PRESETS
from velha_gui.language import Refusal
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Count, Form, NameForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Record
from velha_protocol.records import format_pgn, parse_games, torn_line
from velha_protocol.text import system_cause

_PAGE_SIZE = 20


class Listing(Form):
    status: Literal["finished", "unfinished"] | None = None
    page: Count = 0


class Upload(Form):
    data: bytes  # base64 in the request


class Export(Form):
    format: Literal["pgn", "jsonl"]
    name: ShortText | None = None
    """Without a name, every game is exported."""
    skip: Count = 0
    """How many games the earlier files of a large export have covered."""


def setup(call: Call, form: Form) -> Json:
    """With no other address, the page opens on the game in progress."""
    unfinished = game_in_progress()
    return {
        "messages": call.tr.for_scripts(),
        "language": call.server.options.language,
        "address": call.server.start_address,
        "unfinished": unfinished and unfinished.stem,
        "presets": {name: call.tr(name) for name in PRESETS},
        "munich": {"game": str(MUNICH.game), "moves": " ".join(responses.pegs(MUNICH.moves))},
        "maxSkill": MAX_SKILL,
        "maxDepth": MAX_DEPTH,
        "maxFileBytes": MAX_FILE_BYTES,
    }


def suggestion(call: Call, form: Form) -> Json:
    return {"skill": suggested_skill()}


def library(call: Call, form: Listing) -> Json:
    with storage.open_index() as index:
        pages = max(1, math.ceil(index.count(form.status) / _PAGE_SIZE))
        page = min(form.page, pages - 1)
        paths = index.latest(form.status, _PAGE_SIZE, skip=page * _PAGE_SIZE)
    rows = [_row(call, SavedGame.of(path)) for path in paths]
    return {"games": rows, "page": page, "pages": pages}


def _row(call: Call, saved: SavedGame) -> Json:
    row = {"name": saved.path.stem, "played": saved.date}
    if isinstance(saved.content, Exception):
        return row | {"error": call.tr.explain(saved.content)}
    words = PageWording(saved.state(), call.tr)
    return row | responses.game(words) | {"result": saved.content.result}


def import_games(call: Call, form: Upload) -> Json:
    if len(form.data) > MAX_FILE_BYTES:
        raise Refusal("A file may be up to {megabytes} MB.", megabytes=MAX_FILE_BYTES >> 20)
    try:
        games = to_import(parse_games(BytesIO(form.data), None))
    except ValueError as error:
        raise Refusal("Nothing was imported. The file has a fault: {cause}", cause=error) from None
    try:
        with call.server.library_lock:
            new = add_games(games)
    except OSError as error:
        cause = system_cause(error)
        raise Refusal(
            "Nothing was imported, because the games cannot be saved: {cause}.", cause=cause
        ) from None
    tr, known = call.tr, len(games) - new
    messages = [tr("Games added: {new}. Already in the library: {known}.", new=new, known=known)]
    if torn_line(BytesIO(form.data)):
        messages.append(tr("The last game in the file was cut short, and is left out."))
    if count := sum(map(_has_unread_date, games)):
        messages.append(
            tr(
                "Games that are listed under today, because their date is not written "
                "like 2026.03.12: {count}.",
                count=count,
            )
        )
    return {"words": " ".join(messages)}


def _has_unread_date(record: Record) -> bool:
    tags = record.extra.get("tags")
    return isinstance(tags, dict) and "Date" in tags and "date" not in record.extra


def export_games(call: Call, form: Export) -> Json:
    """One file. If games are left, `next` is the `skip` that gives the next file."""
    paths = storage.saved_games() if form.name is None else [storage.find_saved(form.name)]
    as_text = format_pgn if form.format == "pgn" else lambda record: f"{record.to_json()}\n"
    text, taken, unread = export(paths[form.skip :], as_text)
    done = form.skip + taken
    return {"text": text, "unread": unread, "next": done if done < len(paths) else None}


def remove_game(call: Call, form: NameForm) -> Json:
    with call.server.library_lock:
        storage.remove(storage.find_saved(form.name))
    return {}


CALLS = (setup, suggestion, library, import_games, export_games, remove_game)
