"""`pseudonyms.json`: a random number for each entrant, which it keeps in every later report.

Nothing goes into the draw, so a pseudonym cannot be worked out from a name, an id or a rank.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from msgspec import Struct, structs

from velha_gui.files import read_stored, write_stored
from velha_gui.language import Language
from velha_gui.report.stored_games import Identity

PSEUDONYMS = "pseudonyms.json"
FORMAT = 1
_RECOGNISED_BY = ("name id", "id folder", "name folder", "id", "name", "folder")
"""The surest first. The teacher may have corrected a name or an id since the last report."""


class _Holder(Struct, frozen=True):
    number: int
    entrant: Identity


class _File(Struct):
    format: int
    pseudonyms: list[_Holder]

    def __post_init__(self) -> None:
        if len({each.number for each in self.pseudonyms}) < len(self.pseudonyms):
            raise ValueError("two entrants have the same number")


def pseudonyms_of(
    entrants: Sequence[Identity], home: Path, out: Path | None, tr: Language
) -> dict[str, str]:
    """Each entrant's pseudonym, by name. Those who have left keep theirs, in case they return.

    They are stored in `home`, beside the games. If that is read-only, then in `out`, if any.
    """
    is_read_only = not os.access(home if home.exists() else home.parent, os.W_OK)
    folder = out if is_read_only else home
    path = next(filter(Path.exists, (each / PSEUDONYMS for each in (folder, home) if each)), None)
    remedy = "Restore it, or delete it to draw new pseudonyms."
    stored = read_stored(path, FORMAT, _File, remedy).pseudonyms if path else []
    holders = {each.number: each.entrant for each in stored}
    numbers = _recognise(entrants, holders)
    newcomers = [each for each in entrants if each not in numbers]
    numbers |= zip(newcomers, _draw(len(newcomers), holders, entrants), strict=True)
    holders |= {number: entrant for entrant, number in numbers.items()}
    if folder and (updated := [_Holder(*each) for each in sorted(holders.items())]) != stored:
        with suppress(OSError):  # the next line names the cause
            folder.mkdir(parents=True, exist_ok=True)
        write_stored(folder / PSEUDONYMS, _File(FORMAT, updated), escaped=True)
    return {each.name: tr("Entrant {number}", number=numbers[each]) for each in entrants}


def _recognise(entrants: Sequence[Identity], holders: dict[int, Identity]) -> dict[Identity, int]:
    """The numbers of the entrants that have one already."""
    free = {entrant: number for number, entrant in holders.items()}
    numbers: dict[Identity, int] = {}
    for fields in map(str.split, _RECOGNISED_BY):
        before = _told_apart_by(fields, free)
        now = _told_apart_by(fields, (each for each in entrants if each not in numbers))
        numbers |= {now[key]: free.pop(before[key]) for key in now.keys() & before.keys()}
    return numbers


def _told_apart_by(fields: list[str], entrants: Iterable[Identity]) -> dict[object, Identity]:
    groups = defaultdict(list)
    for entrant in entrants:
        groups[tuple(map(structs.asdict(entrant).get, fields))].append(entrant)
    return {key: group[0] for key, group in groups.items() if len(group) == 1 and any(key)}


def _draw(count: int, taken: Iterable[int], entrants: Sequence[Identity]) -> list[int]:
    """Numbers from a wide range, so that a late entrant's looks like any other.

    None of them is in an entrant's name or id, where it would seem to point at that entrant.
    """
    in_names = (re.findall("[0-9]{3,9}", f"{each.name} {each.id}") for each in entrants)
    avoided = {*taken, *(int(number) for numbers in in_names for number in numbers)}
    end = 1000 if len(avoided) + count < 900 else 10 * (len(avoided) + count)
    return SystemRandom().sample(sorted(set(range(100, end)) - avoided), count)
