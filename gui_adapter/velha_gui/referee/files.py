"""Reading the files that users write."""

from pathlib import Path

from velha_gui.referee.errors import Mistake
from velha_protocol._text import decode

LARGEST_FILE_MB = 16


def read_text(path: Path) -> str:
    """A file's text however it was saved, or a `Mistake` that says why there is none."""
    try:
        with path.open("rb") as file:
            data = file.read((LARGEST_FILE_MB << 20) + 1)
    except OSError as error:
        raise Mistake(f"cannot read {path}: {error.strerror}") from None
    if len(data) > LARGEST_FILE_MB << 20:
        raise Mistake(f"{path} is larger than the limit of {LARGEST_FILE_MB} MB")
    return decode(data)
