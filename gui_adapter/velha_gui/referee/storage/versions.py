"""Knowing each entrant's program by its content, so that an event never mixes two versions."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from time import monotonic

from msgspec import Struct, field

from velha_gui.entrants.entrant import Entrant
from velha_gui.referee.storage.program_files import is_code, our_engine_files, program_files
from velha_protocol.version import VERSION

CHECKED_BYTES = 256 << 20
"""A larger file is known by its size and by this much of its start."""

_OUR_ENGINE = "velha-engine"

_Stamp = tuple[int, int, int]
"""A file's size and times. While they stay the same, it need not be read again."""


class Version(Struct):
    files: dict[str, str]
    """The checksum of each of the program's files."""
    written: list[str] = field(default_factory=list)
    """Files that changed while it played. They are its output, and no part of it."""
    our_engine: dict[str, str] = field(default_factory=dict)
    """The checksum of `velha-engine`, for each version of Velha. So an upgrade is no change."""


class Versions:
    """`known` is the manifest's table of the versions that played, and is kept up to date."""

    def __init__(
        self, entrants: Mapping[str, Entrant], known: dict[str, Version], private: Sequence[Path]
    ) -> None:
        self._entrants, self._known = entrants, known
        self._private = [path.resolve() for path in private]
        self._stamps = {name: self._look(name) for name in entrants}
        self._next_look: dict[str, float] = {}

    def accept(self, name: str) -> None:
        """From now on, the entrant is the program that is there now."""
        if self._known.pop(name, None):
            self._stamps[name] = self._look(name)
        self._known[name] = Version(self._checksums(name), our_engine=self._our_engine(name))

    def changed_files(self, name: str) -> list[str]:
        """An event of Velha 0.1 does not know its programs, so it takes them as they are."""
        if name not in self._known:
            self.accept(name)
        known, engine = self._known[name], self._our_engine(name)
        before, now = known.files, self._checksums(name, known.written)
        known.our_engine = engine | known.our_engine
        files = sorted(file for file in before | now if before.get(file) != now.get(file))
        return files if engine.items() <= known.our_engine.items() else [_OUR_ENGINE, *files]

    def may_have_changed(self, name: str) -> bool:
        """A quick look, after a game. However fast the games come, it takes little of the time."""
        if name not in self._next_look:  # its first game shows most of what a program writes
            self._next_look[name] = 0
            return name in self._entrants
        if name not in self._entrants or (started := monotonic()) < self._next_look[name]:
            return False
        parts = self._stamps[name].keys() - self._known[name].written
        differs = self._stamp(name, parts) != {file: self._stamps[name][file] for file in parts}
        self._next_look[name] = started + 50 * (monotonic() - started)
        return differs

    def watch(self, name: str, *, is_starting: bool = False) -> list[str]:
        """Learn which files the entrant has written, and return those that were part of it.

        A program may build itself as it starts. After that, a change to its code is somebody
        else's, and so is any change in the sandbox, where it has only a copy of its files.
        """
        entrant, version = self._entrants[name], self._known[name]
        before, now = self._stamps[name], self._look(name)
        self._stamps[name] = now
        touched = {file for file in before | now if before.get(file) != now.get(file)}
        written = [
            file
            for file in sorted(touched.difference(version.written))
            if not entrant.is_sandboxed
            and (is_starting or file not in version.files or not is_code(self._path(name, file)))
        ]
        version.written += written
        return [file for file in written if version.files.pop(file, None)]

    def _our_engine(self, name: str) -> dict[str, str]:
        is_ours = self._entrants[name].program.command[:1] == (_OUR_ENGINE,)
        return {VERSION: _our_engine_checksum()} if is_ours else {}

    def _path(self, name: str, file: str) -> Path:
        return Path(self._entrants[name].folder or "", file)

    def _look(self, name: str) -> dict[str, _Stamp]:
        files = program_files(self._entrants[name], self._private)
        files.update(self._known[name].files if name in self._known else ())
        return self._stamp(name, files)

    def _stamp(self, name: str, files: Iterable[str]) -> dict[str, _Stamp]:
        stamps = {}
        for file in files:
            with suppress(OSError):
                stamps[file] = _stamp_of(self._path(name, file))
        return stamps

    def _checksums(self, name: str, left_out: Sequence[str] = ()) -> dict[str, str]:
        """An empty file is the same as none. A pipe or a device has the size 0 too."""
        checksums = {}
        for file, stamp in sorted(self._stamps[name].items()):
            if stamp[0] and file not in left_out:
                with suppress(OSError):
                    checksums[file] = _checksum(self._path(name, file).absolute(), stamp)
        return checksums


def checksum(path: Path) -> str:
    return _checksum(path.absolute(), _stamp_of(path))


@cache
def _our_engine_checksum() -> str:
    return hashlib.sha256("".join(map(checksum, our_engine_files())).encode()).hexdigest()[:16]


def _stamp_of(path: Path) -> _Stamp:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=1 << 16)
def _checksum(path: Path, stamp: _Stamp) -> str:
    digest = hashlib.sha256(str(stamp[0]).encode())
    with path.open("rb") as file:
        while file.tell() < CHECKED_BYTES and (piece := file.read(1 << 20)):
            digest.update(piece)
    return digest.hexdigest()[:16]
