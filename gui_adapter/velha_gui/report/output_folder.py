"""The folder that a report goes to. Only our own files, unchanged, are replaced or removed."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec import Struct, field

from velha_gui.errors import Failure
from velha_gui.files import read_stored, write_stored
from velha_gui.language import Language
from velha_protocol.files import replace_file
from velha_protocol.text import printable

LEDGER = ".velha-report.json"
FORMAT = 1
_OLD_PAGE = b'<meta name="generator" content="Velha">'
"""The pages of Velha 0.1 name no version, and it kept no ledger."""
_MOST_NAMED = 5
_BESIDE_A_PAGE = ("standings.csv", "games.pgn")


class _Ledger(Struct):
    format: int
    digests: dict[str, list[str]] = field(default_factory=dict)
    """For each file: what we wrote last, and what we had written before, in case we were killed."""
    made_from: dict[str, str] = field(default_factory=dict)
    """For each optional part of the report, a digest of the results that it was made from."""


class OutputFolder:
    """`say` is told of each file that is kept, moved or removed."""

    def __init__(self, path: Path, attic: Path, say: Callable[[str], None], tr: Language) -> None:
        self._path, self._attic, self._say, self._tr = path, attic, say, tr
        ledger, remedy = path / LEDGER, "Delete it, and the files of the earlier report."
        self.ledger = (
            read_stored(ledger, FORMAT, _Ledger, remedy) if ledger.exists() else _Ledger(FORMAT)
        )

    def update(self, files: Mapping[str, bytes], outdated: Iterable[str] = ()) -> list[Path]:
        """Write each file under its name, and remove our other files that match `outdated`.

        Returns the paths that were written.
        """
        try:
            return self._update(files, outdated)
        except OSError as error:
            where = error.filename or self._path
            raise Failure(printable(f"cannot write {where}: {error.strerror}")) from None

    def _update(self, files: Mapping[str, bytes], outdated: Iterable[str]) -> list[Path]:
        paths = {self._path / name: data for name, data in files.items()}
        others = {path for pattern in outdated for path in self._path.glob(pattern)}
        others = {*filter(Path.is_file, others)}
        self._move_to_attic([path for path in {*paths, *others} if self._is_from_0_1(path)])
        others |= {spare for path in paths for spare in path.parent.glob(_spare(path, "*").name)}
        placed = {self._place(path, data): data for path, data in paths.items()}
        self._remove(sorted(filter(Path.exists, others - {*paths, *placed})))
        self._enter(placed)
        for path, data in placed.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, data)
        return list(placed)

    def _place(self, path: Path, data: bytes) -> Path:
        """The file's own place if we may write there, or else one beside it."""
        place = next(
            place
            for place in _places(path)
            if not place.exists() or self._is_ours(place) or place.read_bytes() == data
        )
        if place != path:
            message = self._tr(
                "{path} is not as Velha wrote it, so it is kept. The new file is {other}."
            )
            self._say(message.format(path=path, other=place))
        return place

    def _remove(self, paths: list[Path]) -> None:
        removed = []
        for path in paths:
            if self._is_ours(path):
                path.unlink()
                removed.append(self._name(path))
            else:
                kept = self._tr(
                    "{path} is kept, but it is no part of this report, and may be out of date."
                )
                self._say(kept.format(path=path))
        if removed:
            more = f" (+{len(removed) - _MOST_NAMED})" if len(removed) > _MOST_NAMED else ""
            files = ", ".join(sorted(removed, key=lambda name: "/" in name)[:_MOST_NAMED]) + more
            self._say(self._tr("Removed, as out of date: {files}.", files=files))

    def _enter(self, placed: Mapping[Path, bytes]) -> None:
        """Write the ledger before the files, so that no interruption makes them look edited."""
        known = self.ledger.digests
        digests = {name: each for name, each in known.items() if (self._path / name).exists()}
        for path, data in placed.items():
            before = [path.read_bytes()] if path.exists() else []
            digests[self._name(path)] = list(map(_digest, [data, *before]))
        self.ledger.digests = digests
        self._path.mkdir(parents=True, exist_ok=True)
        write_stored(self._path / LEDGER, self.ledger)

    def _is_ours(self, path: Path) -> bool:
        return _digest(path.read_bytes()) in self.ledger.digests.get(self._name(path), ())

    def _name(self, path: Path) -> str:
        return path.relative_to(self._path).as_posix()

    def _is_from_0_1(self, path: Path) -> bool:
        page = path.with_name("report.html") if path.name in _BESIDE_A_PAGE else path
        return path.is_file() and page.is_file() and _OLD_PAGE in page.read_bytes()

    def _move_to_attic(self, paths: list[Path]) -> None:
        """Nobody can tell whether these were edited, and they quote the programs' output."""
        if not paths:
            return
        places = (self._attic / f"report-{number}" for number in count(1))
        attic = next(place for place in places if not place.exists())
        for path in paths:
            (attic / self._name(path)).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, attic / self._name(path))
        self._say(self._tr("The report of an earlier version is kept in {path}.", path=attic))


def _places(path: Path) -> Iterator[Path]:
    """`games.pgn`, `games.new.pgn`, `games.new2.pgn`…"""
    yield from (path, _spare(path, ""))
    yield from (_spare(path, str(number)) for number in count(2))


def _spare(path: Path, number: str) -> Path:
    return path.with_suffix(f".new{number}{path.suffix}")


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
