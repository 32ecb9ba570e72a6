"""A submission that holds several attempts, such as VPL's, which has a folder for each."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from velha_gui.classroom.submissions.submission import Time

_CLOCK = r"(?:[ _T-]+(?P<hour>\d\d?)\D?(?P<minute>\d\d)\D?(?P<second>\d\d)?Z?)?"
_FORMS = [
    re.compile(rf"(?P<year>20\d\d)[._-](?P<month>\d\d?)[._-](?P<day>\d\d?){_CLOCK}"),
    re.compile(rf"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?=[ _T-]){_CLOCK}"),
    re.compile(rf"(?P<day>[0-3]?\d)[._-](?P<month>0?\d|1[0-2])[._-](?P<year>20\d\d){_CLOCK}"),
    re.compile(r"(?:attempt|tentativa|katse|version|vers[aã]o|v)[ _-]?(?P<number>\d{1,3})", re.I),
]
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[._-](\d\d?)[._-](20\d\d)(?!\d)")
_VPL_RESULTS = ".ceg"
"""Beside each attempt, VPL has a folder of what it printed, and its grade."""


def latest_attempt(folders: Collection[str]) -> tuple[str, Time] | None:
    """None unless all these folders are attempts."""
    names = [name for name in folders if not name.endswith(_VPL_RESULTS)]
    for form in _FORMS:
        matches = [match for name in names if (match := form.fullmatch(name))]
        if names and len(matches) == len(names):
            latest = max(matches, key=_order)
            return latest[0], Time("dates", _order(latest)) if "year" in form.groupindex else Time()
    return None


def _order(match: re.Match[str]) -> int:
    fields, order = match.groupdict(), 0
    for key in "year", "month", "day", "hour", "minute", "second", "number":
        order = 100 * order + int(fields.get(key) or 0) if key in fields else order
    return order


def superseded(paths: Iterable[Path]) -> set[Path]:
    """Of one student's files whose paths differ only in a date or a number, all but the latest."""
    versions = defaultdict(list)
    for path in paths:
        versions[re.sub(r"[\W\d_]", "", str(path))].append(path)
    older = set()
    for same in versions.values():
        dates = (date for path in same for date in _YEAR_LAST.findall(str(path)))
        year_first = r"\3-\1-\2" if any(int(date[1]) > 12 for date in dates) else r"\3-\2-\1"
        numbers = {path: _numbers(_YEAR_LAST.sub(year_first, str(path))) for path in same}
        latest = max(numbers.values())
        older |= {path for path in same if numbers[path] < latest}
    return older


def _numbers(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", text)))
