"""Names for students and for their files, made from whatever text they came with."""

import re
from collections.abc import Container
from itertools import count

from velha_gui.entrants.names import LONGEST_NAME
from velha_gui.language import without_accents
from velha_protocol.text import printable

_STROKED = str.maketrans("łøđħı", "lodhi")


def fitted(text: str) -> str:
    """As much of a name as a class file accepts."""
    return printable(" ".join(text.split()))[:LONGEST_NAME].strip()


def file_stem(name: str, taken: Container[str]) -> str:
    """A file name that is safe on any system, and is not in `taken`."""
    words = re.findall(r"[a-z0-9]+", without_accents(name).casefold().translate(_STROKED))
    stem = "-".join(dict.fromkeys(words))[:100] or "entrant"
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(each for each in stems if each not in taken)
