"""What is different on a cluster: a worker may lack a program, through no fault of the entrant."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from velha_gui.referee.config.commands import adapted_program
from velha_gui.referee.config.event import Entrant
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command


class SetupError(Exception):
    """A worker cannot run an entrant."""


@dataclass(frozen=True)
class Needs:
    """An entrant's program, and those of its arguments that are files on the referee's machine."""

    entrant: Entrant
    files: tuple[str, ...]

    @classmethod
    def of(cls, entrant: Entrant) -> Self:
        return cls(entrant, tuple(word for word in entrant.command[1:] if _is_file(entrant, word)))

    def lacking(self) -> str | None:
        commands = self.entrant.command, adapted_program(self.entrant.command)
        try:
            for command in filter(None, commands):
                resolve_command(command, self.entrant.folder)
        except EngineStartError as error:
            return str(error)
        missing = (word for word in self.files if not _is_file(self.entrant, word))
        return next((f"it has no file {word}" for word in missing), None)


def _is_file(entrant: Entrant, word: str) -> bool:
    try:
        return Path(entrant.folder or "", word).is_file()
    except OSError:
        return False


def check_worker(needs: Iterable[Needs]) -> None:
    for each in needs:
        if cause := each.lacking():
            worker = socket.gethostname()
            raise SetupError(f"a worker on {worker} cannot run {each.entrant.name}: {cause}")
