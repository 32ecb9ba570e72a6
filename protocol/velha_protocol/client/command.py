"""From an engine's command line to the arguments that start it."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from velha_protocol.client.errors import EngineStartError
from velha_protocol.files import StrPath
from velha_protocol.text import printable, quoted

Command = StrPath | Sequence[StrPath]

_OUR_COMMANDS = {
    "velha-engine": "velha_engine",
    "velha-play": "velha_gui.play",
    "velha-adapter": "velha_gui.adapter",
}


def split_command(command: Command) -> list[str]:
    """Split text as a shell would; a path or a list is taken as it is. Raises `ValueError`."""
    if isinstance(command, os.PathLike):
        return [os.fspath(Path(command).absolute())]
    words = _split(command) if isinstance(command, str) else [os.fspath(w) for w in command]
    if not words or not words[0]:
        raise ValueError("the engine's command is empty")
    if any("\0" in word for word in words):
        raise ValueError("the engine's command holds a NUL character")
    return words


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash is part of a path there
    try:
        return [os.path.expanduser(word) for word in lexer]  # noqa: PTH111 (Path drops "./")
    except ValueError as error:
        raise ValueError(f"cannot split the command {quoted(text)}: {error}") from None


def resolve_command(command: Command, cwd: StrPath | None = None) -> list[str]:
    """The arguments to run, with the program found. Raises `EngineStartError` if it is not.

    Our own commands mean this installation, whatever is on `PATH`.
    """
    program, *arguments = split_command(command)
    if cwd is not None and not os.path.isdir(cwd):  # noqa: PTH112 (Path's can raise)
        raise EngineStartError(f"the folder '{printable(os.fspath(cwd))}' does not exist")
    if program in _OUR_COMMANDS:
        # -P keeps a student's random.py in the working folder from hiding Python's own.
        return [sys.executable, "-P", "-m", _OUR_COMMANDS[program], *arguments]
    local = os.fspath(Path(cwd or "", program).absolute())
    has_folder = os.sep in program or "/" in program
    if found := shutil.which(local if has_folder else program):
        return [os.fspath(Path(found).absolute()), *arguments]
    if not os.path.isfile(local):  # noqa: PTH113
        cause = "no such program"
    elif os.access(local, os.X_OK):
        cause = f"it is not on PATH; write ./{printable(program)}"
    else:
        cause = "it is not executable; name its interpreter first, or use chmod +x"
    raise EngineStartError(f"cannot start '{printable(program, 300)}': {cause}")
