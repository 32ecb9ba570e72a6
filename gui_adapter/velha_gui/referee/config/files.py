"""Reading the files that users write."""

from pathlib import Path

from velha_gui.referee.errors import Mistake
from velha_protocol import files


def read_text(path: Path) -> str:
    """A file's text however it was saved, or a `Mistake` that says why there is none."""
    try:
        return files.read_text(path)
    except OSError as error:
        raise Mistake(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise Mistake(f"cannot read {path}: {error}") from None
