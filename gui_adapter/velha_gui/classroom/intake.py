"""Taking in what was handed in: each student's files go to a folder of their own.

All is unpacked into a scratch folder first. So a failure, such as a full disk, changes nothing.
"""

import filecmp
import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.folder.entry import Entry
from velha_gui.classroom.submissions.archives import Unpacker
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.submission import Submission


class Unpacked(NamedTuple):
    submission: Submission
    folder: Path
    digest: str = ""
    """A checksum of the files and their names."""
    contents: str = ""
    """A checksum of the files alone, which is the same however they were packed."""
    former_digest: str = ""
    """The digest that Velha 0.1 stored, which kept the folder of an attempt."""
    rejection: Rejection | None = None

    def is_current(self, entry: Entry) -> bool:
        return bool(self.digest) and entry.digest in (self.digest, self.former_digest)


def unpack(submission: Submission, folder: Path) -> Unpacked:
    folder.mkdir()
    try:
        Unpacker().unpack(submission.files, folder)
    except Rejection as rejection:
        return Unpacked(submission, folder, rejection=rejection)
    files = {
        path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest()
        for path in sorted(filter(Path.is_file, folder.rglob("*")))
    }
    contents = hashlib.sha256(b"".join(sorted(files.values()))).hexdigest()
    former = {submission.attempt / path: digest for path, digest in files.items()}
    return Unpacked(submission, folder, _digest(files), contents, _digest(former))


def _digest(files: dict[Path, bytes]) -> str:
    pieces = (ascii(path.as_posix()).encode() + digest for path, digest in files.items())
    return hashlib.sha256(b"".join(pieces)).hexdigest()


class Intake:
    """The versions of each student's files in the class folder `out`."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._taken: list[tuple[Path, Entry]] = []

    def was_replaced(self, unpacked: Unpacked, entry: Entry) -> bool:
        """Whether these files were the student's once, and newer ones took their place."""
        if unpacked.rejection or unpacked.is_current(entry):
            return False
        kept = list(takewhile(Path.exists, self._replaced_places(self._out / entry.folder)))
        unrecorded = kept[: max(len(kept) - len(entry.replaced), 0)]  # by Velha 0.1
        is_recorded = not {unpacked.contents, unpacked.digest}.isdisjoint(entry.replaced)
        return is_recorded or any(_holds(old, unpacked.folder) for old in unrecorded)

    def take(self, unpacked: Unpacked, entry: Entry) -> None:
        """These become the student's files, once `moved` is called."""
        if entry.digest and not unpacked.is_current(entry):
            entry.replaced.append(entry.contents or entry.digest)
        entry.digest, entry.contents, entry.is_tried = unpacked.digest, unpacked.contents, False
        self._taken.append((unpacked.folder, entry))

    @contextmanager
    def moved(self) -> Iterator[None]:
        """Put the files in place, and take them back if the block fails.

        The old files are kept, because the teacher may have repaired them.
        """
        with ExitStack() as undo:

            def move(source: Path, target: Path) -> None:
                target.parent.mkdir(exist_ok=True)
                source.rename(target)
                undo.callback(target.rename, source)

            for new, entry in self._taken:
                if (folder := self._out / entry.folder).exists():
                    move(folder, next(p for p in self._replaced_places(folder) if not p.exists()))
                move(new, folder)
            yield
            undo.pop_all()

    def _replaced_places(self, folder: Path) -> Iterator[Path]:
        return (self._out / "replaced" / f"{folder.name}-{number}" for number in count(1))


def _holds(old: Path, new: Path) -> bool:
    """Whether `old` has each file of `new`. It may also have what was built from them."""
    names = [str(path.relative_to(new)) for path in new.rglob("*") if path.is_file()]
    return bool(names) and filecmp.cmpfiles(old, new, names, shallow=False)[0] == names
