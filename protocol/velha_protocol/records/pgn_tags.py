"""The tags of a game in PGN, and the further keys of a record that they stand for."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from velha_protocol.records.record import FORMAT, Record

Tags = dict[str, Any]

_UNKNOWN_DATE = "????.??.??"
_DATE = re.compile(r"(\d{4})(?:[./-](\d\d?|\?\?)(?:[./-](\d\d?|\?\?))?)?")
_NUMBERS = {"Round": "round", "GameId": "id", "OpeningPlies": "opening"}
_OF_THE_RECORD = ("White", "Black", "Result", "Format", "Game", "Termination")
_BY_SIDE = {"Absent": "absent", "Unable": "unable", "Skips": "skips"}
_SIDES = ("White", "Black")
_STRENGTH_KEYS = ("level", "strategy", "depth", "movetime", "nodes", "skill")
_SPELLINGS = {
    name.lower(): name
    for name in (
        *("Event", "Site", "Date", "Time", "TimeZone", "Detail", "Bye", "ByePoints"),
        *("WhiteType", "BlackType", "WhiteStrength", "BlackStrength"),
        *_NUMBERS,
        *_BY_SIDE,
        *_OF_THE_RECORD,
    )
}


def tags_of(record: Record, event: str) -> Tags:
    extra = record.extra
    tags: Tags = {"Event": event, "Site": "?", "Date": _UNKNOWN_DATE}
    tags["Round"] = extra.get("round", "?")
    values = record.white, record.black, record.result, FORMAT, record.game, record.reason
    tags |= dict(zip(_OF_THE_RECORD, values, strict=True))
    for name, value in _mapping(extra.get("tags")).items():
        if re.fullmatch(r"\w+", name) and _spelling(name) not in (*_OF_THE_RECORD, "FEN"):
            tags[_spelling(name)] = value
    if tags["Date"] == _UNKNOWN_DATE:  # else it is a tag that could not be read
        tags |= _date_tags(str(extra.get("date")))
    tags |= {name: extra[key] for name, key in _NUMBERS.items() if type(extra.get(key)) is int}
    if not tags.get("OpeningPlies", True):
        del tags["OpeningPlies"]
    for name, key in _BY_SIDE.items():
        if reasons := _mapping(extra.get(key)):
            tags[name] = " ".join(f"{side}={reason}" for side, reason in reasons.items())
    if (bye := _mapping(extra.get("bye"))).keys() >= {"name", "points"}:
        tags |= {"Bye": bye["name"], "ByePoints": bye["points"]}
    if detail := extra.get("detail"):
        tags["Detail"] = detail
    return tags | _seat_tags(_mapping(extra.get("seats")))


def extra_of(given: Mapping[str, str]) -> dict[str, Any]:
    """A record's further keys. The tags that no other key stands for are kept under `tags`."""
    tags = {_spelling(name): value for name, value in given.items() if value.strip(" ?.")}
    extra: dict[str, Any] = {}
    for name, key in _NUMBERS.items():
        if re.fullmatch("[0-9]{1,18}", tags.get(name, "")):
            extra[key] = int(tags.pop(name))
    for name, key in _BY_SIDE.items():
        extra[key] = dict(re.findall(r"(white|black)=(\w+)", tags.pop(name, "")))
    if "Bye" in tags and re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", tags.get("ByePoints", "")):
        extra["bye"] = {"name": tags.pop("Bye"), "points": float(tags.pop("ByePoints"))}
    if "Detail" in tags:
        extra["detail"] = tags.pop("Detail")
    extra["date"], extra["seats"] = _take_date(tags), _take_seats(tags)
    extra["tags"] = {name: value for name, value in tags.items() if name not in _OF_THE_RECORD}
    return {key: value for key, value in extra.items() if value not in (None, {})}


def _spelling(name: str) -> str:
    return "FEN" if name.upper() == "FEN" else _SPELLINGS.get(name.lower(), name)


def _mapping(value: object) -> dict[str, Any]:
    """Any program may have written a record's further keys, in any form."""
    return value if isinstance(value, dict) else {}


def _date_tags(text: str) -> Tags:
    if parts := _DATE.fullmatch(text):
        return {"Date": ".".join(parts.groups("??"))}
    with suppress(ValueError):
        moment = datetime.fromisoformat(text).isoformat(timespec="seconds")
        tags = {"Date": moment[:10].replace("-", "."), "Time": moment[11:19]}
        return tags | ({"TimeZone": moment[19:]} if moment[19:] else {})
    return {}


def _take_date(tags: Tags) -> str | None:
    """As much of the date and time as is known, in ISO 8601. The year must come first."""
    if not (parts := _DATE.fullmatch(tags.get("Date", "").strip())):
        return None
    known = [int(part) for part in re.findall(r"\d+", parts[0].partition("?")[0])]
    try:
        day = date(*[*known, 1, 1][:3]).isoformat()
    except ValueError:
        return None
    del tags["Date"]
    if len(known) == 3:
        with suppress(KeyError, ValueError):
            moment = datetime.fromisoformat(f"{day}T{tags['Time']}{tags.get('TimeZone', '')}")
            del tags["Time"]
            tags.pop("TimeZone", None)
            return moment.isoformat()
    return "-".join(day.split("-")[: len(known)])


def _seat_tags(seats: Mapping[str, Any]) -> Tags:
    """An engine's command is left out, since a command from a file is never run."""
    tags = {}
    for side in (side for side in _SIDES if side.lower() in seats):
        seat = seats[side.lower()]
        tags[f"{side}Type"] = "human" if seat is None else "program"
        if strength := [f"{key}={seat[key]}" for key in _STRENGTH_KEYS if key in _mapping(seat)]:
            tags[f"{side}Strength"] = " ".join(strength)
    return tags


def _take_seats(tags: Tags) -> dict[str, Any] | None:
    """None unless each side is a person, or a program whose strength is given."""
    seats: dict[str, Any] = {}
    for side in _SIDES:
        kind = tags.get(f"{side}Type", "").strip().lower()
        pairs = re.findall(r"(\w+) *= *(\w+)", tags.get(f"{side}Strength", "").lower())
        strength = {key: int(value[:30]) if value.isdecimal() else value for key, value in pairs}
        if kind != "human" and not (kind == "program" and strength.keys() & _STRENGTH_KEYS):
            return None
        seats[side.lower()] = None if kind == "human" else strength
    for name in "WhiteType", "BlackType", "WhiteStrength", "BlackStrength":
        tags.pop(name, None)
    return seats
