"""Whose fault a failure is. One of ours or of the machine stops the command: nobody forfeits."""

import errno
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Self

from msgspec import structs

from velha_gui import machine
from velha_gui.console import ADAPTER_FAILED, SANDBOX_FAILED
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.presence import interpreter_of
from velha_gui.entrants.programs import EngineProgram
from velha_gui.errors import Failure
from velha_protocol import EngineError, EngineStartError
from velha_protocol.client import describe_exit
from velha_protocol.text import printable

_SECONDS = 60
_DOES_NOTHING = {"python": ("-I", "-c", ""), "java": ("-version",), "node": ("--version",)}
"""For each interpreter, arguments with which it reads none of the entrant's files."""
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM, errno.ENOSPC, errno.EIO)


class NotToBlame(Failure):
    """We failed, or the machine did, while working on an entrant."""

    @classmethod
    def because(cls, name: str, cause: str) -> Self:
        lines = f"{cause}\nThis is not the fault of {name}. Mend it, and run the command again."
        return cls("\n".join(map(printable, lines.splitlines())))


def stop_if_ours(error: EngineError, entrant: Entrant) -> None:
    """Raise `Failure` unless the entrant itself caused this error.

    What a program printed never decides, so no entrant can stop an event by its words.
    """
    system_error, status = error.__context__, error.exit_status
    last_words = "".join(error.stderr.strip().splitlines()[-1:])[:300] or str(error)
    if isinstance(system_error, OSError) and system_error.errno in _EXHAUSTED:
        cause = f"this machine cannot start a program: {system_error.strerror}"
    elif killed := machine.killed_for_memory(status):
        cause = killed
    elif entrant.is_in_sandbox and status == SANDBOX_FAILED:
        cause = f"the sandbox did not start: {last_words}"
    elif entrant.program.is_console and _adapter_failed(error, entrant):
        cause = f"velha-adapter failed: {last_words}"
    elif status is not None:
        cause = "" if entrant.is_in_sandbox else full_disk(entrant.folder or Path())
        if not cause and error.awaited != "bestmove":
            cause = _broken_interpreter(entrant)
    else:
        return
    if cause:
        raise NotToBlame.because(entrant.name, cause) from None


def _adapter_failed(error: EngineError, entrant: Entrant) -> bool:
    """The adapter answers before it starts the program. A sandboxed program cannot signal it."""
    status = error.exit_status
    if error.was_silent:
        return status is not None or error.reason == "time"
    return status == ADAPTER_FAILED or (entrant.is_in_sandbox and (status or 0) < 0)


def _broken_interpreter(entrant: Entrant) -> str:
    """Say so if its interpreter fails even without its program."""
    command = entrant.program.command
    name = interpreter_of(command) or ""
    arguments = next(
        (words for start, words in _DOES_NOTHING.items() if name.startswith(start)), ()
    )
    if not arguments:
        return ""
    alone = structs.replace(entrant, program=EngineProgram((command[0], *arguments)))
    cause = why_it_fails(alone)
    return cause and f"{command[0]} does not work on this machine: {cause}"


def why_it_fails(entrant: Entrant) -> str:
    """Run a command of ours that should just end, in the way that an entrant would run."""
    try:
        done = subprocess.run(
            entrant.launch(),
            cwd=entrant.folder,
            input=b"",
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except (EngineStartError, subprocess.TimeoutExpired) as error:
        return str(error)
    printed = (done.stderr + done.stdout).decode(errors="replace").strip()[-1000:]
    return f"it {describe_exit(done.returncode)}. {printed}" if done.returncode else ""


def full_disk(folder: Path, needed_mb: int = 1) -> str:
    """Say so if a program outside the sandbox has no room for its files or its temporary files."""
    for place in folder, Path(tempfile.gettempdir()):
        if os.access(place, os.W_OK):
            disk = shutil.disk_usage(place)
            if disk.total and disk.free < needed_mb << 20:
                return f"the disk of {place.absolute()} is full"
    return ""
