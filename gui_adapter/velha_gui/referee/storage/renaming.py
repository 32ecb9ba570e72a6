"""Correcting entrants' names. An entrant with an id stays the same entrant under a new name."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from velha_protocol import Record

_Entrants = Mapping[str, Mapping[str, Any]]


def corrected_names(old: _Entrants, new: _Entrants, everybody: list[str]) -> dict[str, str]:
    """The new name for each old one that changes. Entrants are as the manifest describes them."""

    def is_unchanged(name: str) -> bool:
        """If a name still has its program, it is the id that was corrected."""
        keys = "command", "folder", "options"
        return name in old and name in new and all(old[name].get(k) == new[name][k] for k in keys)

    pairs = list(_pairs(old, new, "id"))
    # A roster corrects a name and an id at once. The folder and version from `enter` stay.
    found = dict(pairs)
    gone = {name: each for name, each in old.items() if name not in found}
    come = {name: each for name, each in new.items() if name not in found.values()}
    pairs += _pairs(gone, come, "folder", "version")
    names = {a: b for a, b in pairs if a != b and not is_unchanged(a) and not is_unchanged(b)}
    for taken in {*names.values()}.intersection(everybody).difference(names):
        names[taken] = taken  # it has withdrawn, and gives up its name
        while names[taken] in (*everybody, *new):
            names[taken] += " (withdrawn)"
    return names


def _pairs(old: _Entrants, new: _Entrants, *keys: str) -> Iterator[tuple[str, str]]:
    """The old and the new name of each entrant who has the same values for these keys."""
    before, now = _by_values(old, keys), _by_values(new, keys)
    return ((name, now[each]) for each, name in before.items() if each in now)


def _by_values(entrants: _Entrants, keys: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    """An id that two entrants share identifies neither."""
    known = {name: each for name, each in entrants.items() if all(map(each.get, keys))}
    values = {name: tuple(str(each[key]) for key in keys) for name, each in known.items()}
    counts = Counter(values.values())
    return {each: name for name, each in values.items() if counts[each] == 1}


def renamed_record(record: Record, names: Mapping[str, str]) -> Record:
    extra = dict(record.extra)
    match extra.get("bye"):
        case {"name": str(name)} if name in names:
            extra["bye"] = extra["bye"] | {"name": names[name]}
    white, black = (names.get(name, name) for name in (record.white, record.black))
    return dataclasses.replace(record, white=white, black=black, extra=extra)
