"""From an engine's command line to the arguments that start it."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from velha_protocol.client.errors import EngineStartError, cannot_start
from velha_protocol.files import StrPath
from velha_protocol.text import Cause, decode_line, printable, quoted

Command = StrPath | Sequence[StrPath]

_QUOTE = """Quote a path that holds a space or an apostrophe, as in "./my bots/bot" --fast"""
_OUR_COMMANDS = {
    "velha-engine": "velha_engine",
    "velha-play": "velha_gui.cli.play",
    "velha-adapter": "velha_gui.cli.adapter",
}


def split_command(command: Command, cwd: StrPath | None = None) -> list[str]:
    """Split text as a shell would, unless all of it names a file. Raises `ValueError`."""
    if isinstance(command, os.PathLike):
        return [os.fspath(Path(command).absolute())]
    if isinstance(command, str) and _is_one_path(os.path.expanduser(command), cwd):  # noqa: PTH111
        return [os.path.expanduser(command)]  # noqa: PTH111
    words = _split(command) if isinstance(command, str) else [os.fspath(w) for w in command]
    if not words or not words[0]:
        raise ValueError("the engine's command is empty")
    if any("\0" in word for word in words):
        raise ValueError("the engine's command holds a NUL character")
    return words


def _is_one_path(text: str, cwd: StrPath | None) -> bool:
    first = text.partition(" ")[0]
    return _is_file(cwd, text) and (first == text or not _is_file(cwd, first))


def _is_file(cwd: StrPath | None, name: str) -> bool:
    return os.path.isfile(Path(cwd or "", name))  # noqa: PTH113 (Path's can raise)


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash is part of a path there
    try:
        return [os.path.expanduser(word) for word in lexer]  # noqa: PTH111 (Path drops "./")
    except ValueError as error:
        raise ValueError(f"cannot split the command {quoted(text)}: {error}. {_QUOTE}") from None


def resolve_command(command: Command, cwd: StrPath | None = None) -> list[str]:
    """The arguments to run, with the program found. Raises `EngineStartError` if it is not.

    Our own commands mean this installation, whatever is on `PATH`.
    """
    program, *arguments = split_command(command, cwd)
    if cwd is not None and not os.path.isdir(cwd):  # noqa: PTH112 (Path's can raise)
        raise EngineStartError(f"the folder '{printable(os.fspath(cwd))}' does not exist")
    if program in _OUR_COMMANDS:
        # -P keeps a student's random.py in the working folder from hiding Python's own.
        return [sys.executable, "-P", "-m", _OUR_COMMANDS[program], *arguments]
    local = Path(cwd or "", program).absolute()
    has_folder, is_local = os.sep in program or "/" in program, _is_file(cwd, program)
    found = _runnable(local) if has_folder else shutil.which(program)
    if found and is_local and not has_folder and not local.samefile(found):
        cause: str = Cause(
            "it could be {one} or {other}; write ./{program}, or the whole path",
            one=printable(str(local)),
            other=printable(found),
            program=printable(program),
        )
    elif found:
        if not (cause := _script_fault(found)):
            return [os.fspath(Path(found).absolute()), *arguments]
    elif not is_local:
        paths = accumulate([program, *arguments[:20]], "{} {}".format)
        meant = next((path for path in paths if _is_file(cwd, path)), None)
        cause = (
            Cause('no such program; to run {path}, write "{path}"', path=printable(meant))
            if meant
            else Cause("no such program")
        )
    elif os.access(local, os.X_OK):
        cause = Cause("it is not on PATH; write ./{program}", program=printable(program))
    else:
        cause = Cause("it is not executable; name its interpreter first, or use chmod +x")
    raise cannot_start(program, cause)


def _runnable(path: Path) -> str | None:
    """Given a folder, Python 3.11's `which` does not try the endings that Windows allows."""
    endings = os.environ.get("PATHEXT", "").split(";") if sys.platform == "win32" else []
    return next(filter(None, (shutil.which(f"{path}{end}") for end in [*endings, ""])), None)


def _script_fault(program: str) -> str:
    """What the system would blame on the wrong file, or call an "Exec format error"."""
    if sys.platform == "win32" or not os.access(program, os.R_OK):
        return ""
    with Path(program).open("rb") as file:
        first = file.readline(1000)
    if first.startswith(b"\xef\xbb\xbf#!"):
        return Cause("a byte-order mark stands before its #!; save it as UTF-8 without one")
    if not first.startswith(b"#!"):
        advice = Cause("it does not start with #!; add such a line, or name its interpreter first")
        return "" if b"\0" in first else advice
    if first.endswith(b"\r\n") and len(first[2:].split()) <= 1 + (b"env " in first):
        return Cause("its #! line ends in CRLF; save it with LF line ends, or use dos2unix")
    interpreter = [*first[2:].split(), b""][0]
    if (interpreter[:1] == b"/" or b"/" not in interpreter) and not os.access(interpreter, os.F_OK):
        return Cause(
            "{text} names no program by its whole path", text=quoted(decode_line(first).strip())
        )
    return ""
