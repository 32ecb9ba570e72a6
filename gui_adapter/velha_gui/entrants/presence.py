"""Whether what a command needs is there: its program, and the script that it names."""

import os
import re
import shutil
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from velha_gui.entrants import sandbox
from velha_gui.entrants.names import INTERPRETER, SCRIPT_SUFFIX
from velha_gui.errors import Failure
from velha_protocol import EngineStartError
from velha_protocol.client import resolve_command
from velha_protocol.text import printable

_TAKES_NO_SCRIPT = re.compile(r"-\w*[cme]")
"""As in `python -c CODE`, `python -m MODULE` and `perl -e CODE`."""


def require_present(command: Sequence[str], folder: Path | None, is_sandboxed: bool) -> None:
    """What the entrant lacks raises `EngineStartError`, and what the machine lacks `Failure`."""
    name, here = command[0], folder or Path()
    is_bare = Path(name).name == name
    if is_sandboxed:
        is_found = sandbox.has_program(name) if is_bare else _is_executable(here / name)
    else:
        is_found = bool(is_bare and shutil.which(name))
    if is_sandboxed and is_bare and not is_found and (path := shutil.which(name)):
        cause = f"the sandbox has only the system's programs, and not {path}"
        raise Failure(printable(f"{cause}. Install it for the system, or give its whole path."))
    if interpreter_of(command) and not is_found and not os.path.lexists(here / name):
        raise Failure(printable(f"{name} is not installed on this machine"))
    if not (is_sandboxed and is_found and os.path.isdir(here)):  # noqa: PTH112 (Path's can raise)
        resolve_command(command, folder)
    if (script := _script(command)) and not os.path.exists(here / script):  # noqa: PTH110
        raise EngineStartError(f"cannot start '{printable(script, 300)}': no such file")
    if script and not os.access(here / script, os.R_OK):
        raise Failure(printable(f"you have no permission to read {here / script}"))


def interpreter_of(command: Sequence[str]) -> str | None:
    """The name of the machine's interpreter that runs it. A relative path is the entrant's own."""
    path = Path(command[0])
    is_machines = path.is_absolute() or path.name == command[0]
    return path.name if is_machines and INTERPRETER.fullmatch(path.name) else None


def _is_executable(path: Path) -> bool:
    """Its copy will be, even if this disk forbids running programs."""
    return os.path.isfile(path) and bool(path.stat().st_mode & 0o111)  # noqa: PTH113


def _script(command: Sequence[str]) -> str | None:
    """The file or folder that an interpreter is told to run, where that is certain."""
    interpreter = Path(command[0]).name
    if not INTERPRETER.fullmatch(interpreter):
        return None
    for before, word in pairwise(command):
        if _TAKES_NO_SCRIPT.fullmatch(word):
            return None
        if before in ("-cp", "-classpath"):
            return None if re.search("[:;*]", word) else word
        if not word.startswith("-"):
            is_first = before == command[0] and interpreter != "java"
            return word if is_first or SCRIPT_SUFFIX.search(word) else None
    return None
