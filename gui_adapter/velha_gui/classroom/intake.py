"""Taking in what was handed in: each student's files go to a folder of their own."""

import hashlib
import tempfile
from collections.abc import Collection
from itertools import count
from pathlib import Path

from velha_gui.classroom.class_folder import Entry
from velha_gui.classroom.feedback.student import file_stem
from velha_gui.classroom.submissions.archives import Unpacker
from velha_gui.classroom.submissions.students import Submission
from velha_gui.entrants.names import LONGEST_NAME
from velha_protocol.text import printable

ENTRIES = "entries"


def new_entry(submission: Submission, others: Collection[Entry]) -> Entry:
    """Its name, its id and its folder are nobody else's."""
    student_id = _unique(_tidy(submission.id), {each.id for each in others})
    name, names = _tidy(submission.name), {each.name for each in others}
    if name in names:
        name = _unique(_tidy(f"{name[:35]} ({student_id[:20]})"), names)
    stem = file_stem(f"{name} {student_id}", {Path(each.folder).name for each in others})
    return Entry(name=name, id=student_id, folder=f"{ENTRIES}/{stem}")


def unpack(submission: Submission, entry: Entry, out: Path) -> bool:
    """Whether its files are new. Those that they replace, perhaps mended by hand, are kept.

    Raises `Rejection` if they cannot be unpacked.
    """
    folder = out / entry.folder
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".unpacking-") as scratch:
        (unpacked := Path(scratch, "files")).mkdir()
        Unpacker().unpack(submission.files, unpacked)
        digest = _digest(unpacked)
        if digest == entry.digest and folder.exists():
            return False
        if folder.exists():
            (out / "replaced").mkdir(exist_ok=True)
            places = (out / "replaced" / f"{folder.name}-{number}" for number in count(1))
            folder.rename(next(place for place in places if not place.exists()))
        unpacked.rename(folder)
    entry.digest = digest
    return True


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(ascii(path.relative_to(folder).as_posix()).encode())
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _tidy(text: str) -> str:
    return printable(" ".join(text.split()))[:LONGEST_NAME].strip() or "?"


def _unique(text: str, taken: Collection[str]) -> str:
    texts = (f"{text[: LONGEST_NAME - 5]} #{n}" if n > 1 else text for n in count(1))
    return next(each for each in texts if each not in taken)
