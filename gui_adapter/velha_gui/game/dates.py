"""When a game was played. A record's key `date` has the time of its last move, in ISO 8601."""

from dataclasses import replace
from datetime import datetime

from velha_protocol import Record


def date_text(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def played_at(record: Record) -> int | None:
    """Its date in seconds since 1970, or None if it has none that can be read."""
    text = str(record.extra.get("date"))
    text += {len("2026"): "-01-01", len("2026-03"): "-01"}.get(len(text), "")
    try:
        return int(datetime.fromisoformat(text).timestamp())
    except (OSError, OverflowError, ValueError):
        return None


def with_date(record: Record, saved_at: float) -> Record:
    """A saved game that has no date is as old as its file."""
    if played_at(record) is not None:
        return record
    return replace(record, extra={**record.extra, "date": date_text(saved_at)})
