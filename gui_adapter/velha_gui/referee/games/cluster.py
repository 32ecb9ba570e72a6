"""What is different on a cluster: a worker may lack a program, through no fault of the entrant."""

import os
import re
import socket
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from msgspec import Struct

from velha_gui.entrants import sandbox
from velha_gui.entrants.entrant import Entrant
from velha_gui.referee.storage.program_files import is_code, program_files
from velha_gui.referee.storage.versions import checksum
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command

_COMPILED = re.compile(r"^(?!network$)[^.]*$|\.(so|dll|exe|class|jar)$")
_SET_BY_DASK = (
    *("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"),
    *("PYTHONHASHSEED", "MALLOC_TRIM_THRESHOLD_"),
)


class SetupError(Exception):
    """A worker cannot run an entrant."""


class Requirements(Struct, frozen=True):
    """An entrant's program, and those of its arguments that are files on the referee's machine."""

    entrant: Entrant
    files: tuple[str, ...]
    environment: tuple[str | None, ...]
    """The referee's own values for `_SET_BY_DASK`."""
    checksums: dict[str, str]
    """Those of its scripts and networks. A compiled program may be built on each machine."""

    @classmethod
    def of(cls, entrant: Entrant) -> Self:
        files = tuple(word for word in entrant.program.command_line[1:] if _is_file(entrant, word))
        paths = {name: _path(entrant, name) for name in program_files(entrant)}
        checksums = {name: checksum(path) for name, path in paths.items() if _is_portable(path)}
        return cls(entrant, files, tuple(map(os.environ.get, _SET_BY_DASK)), checksums)

    def missing_here(self) -> str | None:
        if self.entrant.is_sandboxed and (cause := sandbox.why_unavailable()):
            return f"it has no sandbox, since {cause}"
        program = self.entrant.program
        try:
            for command in program.command_line, program.command:
                resolve_command(command, self.entrant.folder)
        except EngineStartError as error:
            return str(error)
        for name, ours in self.checksums.items():
            if _is_file(self.entrant, name) and checksum(_path(self.entrant, name)) != ours:
                return f"its {name} is not the same as the referee's"
        missing = (word for word in self.files if not _is_file(self.entrant, word))
        return next((f"it has no file {word}" for word in missing), None)


def _path(entrant: Entrant, word: str) -> Path:
    return Path(entrant.folder or "", word)


def _is_portable(path: Path) -> bool:
    return is_code(path) and not _COMPILED.search(path.name)


def _is_file(entrant: Entrant, word: str) -> bool:
    return os.path.isfile(_path(entrant, word))  # noqa: PTH113 (Path's can raise)


def prepare_worker(requirements: Iterable[Requirements]) -> None:
    """Also undo what Dask put in the worker's environment, which the entrants would inherit."""
    for each in requirements:
        for name, value in zip(_SET_BY_DASK, each.environment, strict=True):
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
        if cause := each.missing_here():
            worker = socket.gethostname()
            raise SetupError(f"a worker on {worker} cannot run {each.entrant.name}: {cause}")
