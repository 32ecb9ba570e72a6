"""`event.json`: the settings that a folder's games were played under."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from velha_gui.referee.errors import Failure, Mistake
from velha_gui.referee.event import Entrant, Event, Openings
from velha_protocol.rules import format_moves
from velha_protocol.text import printable

Manifest = dict[str, Any]

FORMAT = 1
_MAY_BE_REPAIRED = ("command", "folder", "options", "memory", "protocol")


def continued(
    stored: Manifest | None, event: Event, folder: Path, repaired: Collection[str]
) -> Manifest:
    """The manifest to go on with, unless the folder's games were played under another."""
    now = _describe(event, folder)
    if stored is None:
        if repaired:
            raise Mistake(f"--replay needs the --out of an earlier event, and {folder} has none")
        return now | {"empty-board": False, "pairings": []}
    if changes := list(_differences(stored, now, repaired)):
        raise Failure(
            f"{folder} holds an event with other settings:\n  " + "\n  ".join(changes) + "\n"
            "Restore them or choose another --out. For a repaired program, add --replay NAME."
        )
    return stored | now


def _describe(event: Event, folder: Path) -> Manifest:
    """All that can change a game, and nothing else: `--concurrency`, say, may differ later."""
    return {
        "format": FORMAT,
        "kind": event.kind,
        "game": str(event.game),
        "games": event.games,
        "rounds": event.rounds,
        "openings": _openings(event.openings),
        "seed": event.seed,
        "margin": event.patience.margin,
        "move-cap": event.patience.move_cap,
        "startup": event.patience.startup,
        "sprt": event.sprt and [event.sprt.elo0, event.sprt.elo1],
        "sprt_model": event.sprt and event.sprt.model,
        "first": event.first,
        "entrants": {name: _entrant(each, folder) for name, each in event.entrants.items()},
    }


def _openings(openings: Openings) -> str:
    if not openings.listed:
        return f"{openings.plies} random plies"
    digest = hashlib.sha256("\n".join(map(format_moves, openings.listed)).encode())
    return f"{len(openings.listed)} from a file, checksum {digest.hexdigest()[:12]}"


def _entrant(entrant: Entrant, folder: Path) -> dict[str, object]:
    return {
        "command": list(entrant.command),
        "folder": entrant.folder and _seen_from(folder, entrant.folder),
        "options": dict(entrant.options),
        "limits": str(entrant.limits),
        "memory": entrant.memory,
        "protocol": entrant.protocol,
    }


def _seen_from(folder: Path, path: Path) -> str:
    """Relative, so that a class's programs and its results can be moved together."""
    try:
        return os.path.relpath(path.resolve(), folder.resolve())
    except ValueError:  # another drive
        return str(path)


def check_manifest(stored: Any) -> Manifest:
    """Raise ValueError unless this is a manifest that we can read."""
    manifest: Manifest = stored
    match stored:
        case {"format": int(version)} if version > FORMAT:
            raise ValueError(f"it is in format {version}, and this Velha reads {FORMAT}: upgrade")
        case {"entrants": dict(entrants), "empty-board": bool(), "pairings": list(rounds)}:
            sound_entrants = all(isinstance(entrant, dict) for entrant in entrants.values())
            if sound_entrants and all(_is_round(round_, entrants) for round_ in rounds):
                return manifest
    raise ValueError("it is not as the referee wrote it")


def _is_round(stored: object, names: Collection[str]) -> bool:
    """Whether this pairs off all the names, but for one with a bye."""
    match stored:
        case {"pairings": list(pairings), "bye": bye}:
            seated = [name for two in pairings if isinstance(two, list) for name in two[:2]]
            everybody = sorted(map(str, seated + ([bye] if bye else [])))
            return len(seated) == 2 * len(pairings) and everybody == sorted(names)
    return False


def _differences(before: Manifest, now: Manifest, repaired: Collection[str]) -> Iterator[str]:
    """What has changed, in words. A repaired entrant may be another program."""
    for key, value in now.items():
        if key != "entrants" and before.get(key) != value:
            yield _change(key, before.get(key), value)
    old, new = before["entrants"], now["entrants"]
    yield from (f"{printable(name)} is missing" for name in old if name not in new)
    yield from (f"{printable(name)} is new" for name in new if name not in old)
    for name in (name for name in new if name in old):
        for key, value in new[name].items():
            if old[name].get(key) != value and not (name in repaired and key in _MAY_BE_REPAIRED):
                yield _change(f"the {key} of {name}", old[name].get(key), value)


def _change(what: str, before: object, now: object) -> str:
    was, is_now = (json.dumps(value, ensure_ascii=False) for value in (before, now))
    return printable(f"{what}: {was} before, {is_now} now")
