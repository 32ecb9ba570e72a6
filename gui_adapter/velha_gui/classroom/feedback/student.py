"""What is known of an entrant's author beyond the games."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import count

from velha_gui.authoring.check.explanations import Note
from velha_gui.language import without_accents

_STROKED = str.maketrans("łøđħı", "lodhi")


@dataclass(frozen=True)
class Student:
    """Its texts are already translated."""

    name: str
    id: str = ""
    is_console: bool = False
    left_out: str = ""
    """Why the submission did not play."""
    findings: Sequence[Note] = ()


def file_stem(name: str, taken: Container[str]) -> str:
    """A file name that is safe on any system, and is not in `taken`."""
    words = re.findall(r"[a-z0-9]+", without_accents(name).casefold().translate(_STROKED))
    stem = "-".join(dict.fromkeys(words))[:100] or "entrant"
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(each for each in stems if each not in taken)
