"""Correcting entrants' names. An entrant with an id stays the same entrant under a new name."""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from typing import Any

from velha_protocol import Record

_Entrants = Mapping[str, Mapping[str, Any]]


def corrected_names(old: _Entrants, new: _Entrants, everybody: list[str]) -> dict[str, str]:
    """The new name for each old one that changes. Entrants are as the manifest describes them."""

    def is_unchanged(name: str) -> bool:
        """If a name still has its program, it is the id that was corrected."""
        keys = "command", "folder", "options"
        return name in old and name in new and all(old[name].get(k) == new[name][k] for k in keys)

    before, now = _by_id(old), _by_id(new)
    pairs = ((name, now[each]) for each, name in before.items() if each in now)
    names = {a: b for a, b in pairs if a != b and not is_unchanged(a) and not is_unchanged(b)}
    for taken in {*names.values()}.intersection(everybody).difference(names):
        names[taken] = taken  # it has withdrawn, and gives up its name
        while names[taken] in (*everybody, *new):
            names[taken] += " (withdrawn)"
    return names


def _by_id(entrants: _Entrants) -> dict[str, str]:
    """An id that two entrants share identifies neither."""
    ids = {name: str(each["id"]) for name, each in entrants.items() if each.get("id")}
    counts = Counter(ids.values())
    return {each: name for name, each in ids.items() if counts[each] == 1}


def renamed_record(record: Record, names: Mapping[str, str]) -> Record:
    extra = dict(record.extra)
    match extra.get("bye"):
        case {"name": str(name)} if name in names:
            extra["bye"] = extra["bye"] | {"name": names[name]}
    white, black = (names.get(name, name) for name in (record.white, record.black))
    return dataclasses.replace(record, white=white, black=black, extra=extra)
