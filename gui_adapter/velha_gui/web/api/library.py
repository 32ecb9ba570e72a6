"""Calls about the saved games, and what the page needs to know before it can start."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from velha_gui.game.library import SavedGame, add_games, game_in_progress, records, suggested_skill
from velha_gui.game.storage import find_saved, saved_games
from velha_gui.game.strength import MAX_DEPTH, MAX_SKILL, PRESETS
from velha_gui.language import N_, Refusal
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import Count, Form, NameForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import RecordError
from velha_protocol.records import format_pgn, read_games, torn_notice

_PAGE_SIZE = 20
_MAX_FILE_BYTES = 2 << 20


class Listing(Form):
    status: Literal["finished", "unfinished"] | None = None
    page: Count = 0


class Upload(Form):
    data: bytes  # base64 in the request


class Export(Form):
    format: Literal["pgn", "jsonl"]
    name: ShortText | None = None
    """Without a name, every game is exported."""


def setup(call: Call, form: Form) -> Json:
    """With no other address, the page opens on the game in progress."""
    unfinished = game_in_progress()
    return {
        "messages": call.tr.for_scripts(),
        "language": call.server.options.language,
        "address": call.server.start_address,
        "unfinished": unfinished and unfinished.stem,
        "presets": {name: call.tr(name) for name in PRESETS},
        "maxSkill": MAX_SKILL,
        "maxDepth": MAX_DEPTH,
        "maxFileBytes": _MAX_FILE_BYTES,
    }


def suggestion(call: Call, form: Form) -> Json:
    return {"skill": suggested_skill()}


def library(call: Call, form: Listing) -> Json:
    paths = (saved_games(form.status) if form.status else saved_games())[::-1]
    pages = max(1, math.ceil(len(paths) / _PAGE_SIZE))
    page = min(form.page, pages - 1)
    rows = [_row(call, SavedGame.of(path)) for path in paths[page * _PAGE_SIZE :][:_PAGE_SIZE]]
    return {"games": rows, "page": page, "pages": pages}


def _row(call: Call, saved: SavedGame) -> Json:
    row = {"name": saved.path.stem, "played": saved.played.isoformat(timespec="seconds")}
    if not saved.record:
        return row | {"error": saved.error}
    words = PageWording(saved.state(), call.tr)
    return row | responses.game(words) | {"result": saved.record.result}


def import_games(call: Call, form: Upload) -> Json:
    if len(form.data) > _MAX_FILE_BYTES:
        raise Refusal("A file may be up to {megabytes} MB.", megabytes=_MAX_FILE_BYTES >> 20)
    with TemporaryDirectory() as folder, call.server.library_lock:
        path = Path(folder, "upload")
        path.write_bytes(form.data)
        try:
            new, known = add_games(read_games(path, None))
        except RecordError as error:
            cause = str(error).removeprefix(str(path)).lstrip(", ")
            message = N_("Nothing was imported. The file has a fault: {cause}")
            raise Refusal(message, cause=cause) from None
        is_cut_short = bool(torn_notice(path))
    message = call.tr("Games added: {new}. Already in the library: {known}.")
    messages = [message.format(new=new, known=known)]
    if is_cut_short:
        messages.append(call.tr("The last game in the file was cut short, and is left out."))
    return {"words": " ".join(messages)}


def export_games(call: Call, form: Export) -> Json:
    paths = saved_games() if form.name is None else [find_saved(form.name)]
    games = list(records(paths))
    texts = map(format_pgn, games) if form.format == "pgn" else (f"{g.to_json()}\n" for g in games)
    return {"text": "".join(texts), "unread": len(paths) - len(games)}


def remove_game(call: Call, form: NameForm) -> Json:
    with call.server.library_lock:
        find_saved(form.name).unlink()
    return {}


CALLS = (setup, suggestion, library, import_games, export_games, remove_game)
