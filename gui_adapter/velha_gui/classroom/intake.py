"""Taking in what was handed in: each student's files go to a folder of their own."""

import hashlib
import tempfile
from collections.abc import Collection
from itertools import count
from pathlib import Path

from velha_gui.classroom.class_folder import Entry
from velha_gui.classroom.names import entrant_name, file_stem
from velha_gui.classroom.submissions.archives import Unpacker
from velha_gui.classroom.submissions.platforms import Submission


def new_entry(submission: Submission, others: Collection[Entry]) -> Entry:
    """An entry whose name, id and folder differ from those of all the others."""
    student_id = entrant_name(submission.id, {each.id for each in others})
    name, names = entrant_name(submission.name), {each.name for each in others}
    if name in names:
        name = entrant_name(f"{name[:35]} ({student_id[:20]})", names)
    stem = file_stem(f"{name} {student_id}", {Path(each.folder).name for each in others})
    return Entry(name=name, id=student_id, folder=f"entries/{stem}")


def unpack(submission: Submission, entry: Entry, out: Path) -> bool:
    """Unpack a submission. Return whether its files are new, and so must be tried.

    The old files are kept, because the teacher may have repaired them. May raise `Rejection`.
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
    entry.digest, entry.is_tried = digest, False
    return True


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(ascii(path.relative_to(folder).as_posix()).encode())
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
