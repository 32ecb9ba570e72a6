"""Why a program cannot be built or run on this machine, in the words that a teacher needs."""

import re
from collections.abc import Collection, Sequence
from importlib.util import find_spec

from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import (
    Source,
    parse_python,
    reads_input,
    window_library,
)

_LINES_QUOTED = 12
_ERROR = re.compile("error|undefined reference|multiple definition|truncated", re.IGNORECASE)
_MISSING_HEADER = re.compile(r"fatal error: '?([^\s:']+)(?:: No such file|' file not found)")
_MISSING_PACKAGE = re.compile(r"error: package (\S+) does not exist")
_ONLY_ON_WINDOWS = {"conio.h", "windows.h", "dos.h", "direct.h", "io.h", "process.h", "tchar.h"}
_ONLY_ON_WINDOWS |= {"msvcrt", "winsound", "winreg"}


def compile_failure(printed: str) -> Rejection:
    """The reason in what a compiler printed."""
    lines = printed.splitlines()
    first = next((i for i, line in enumerate(lines) if _ERROR.search(line)), 0)
    evidence = "\n".join(lines[first : first + _LINES_QUOTED])
    if missing := _MISSING_HEADER.search(evidence) or _MISSING_PACKAGE.search(evidence):
        return _not_here(missing[1], evidence)
    return Rejection("It does not compile.", evidence)


def require_a_console(text: str) -> None:
    if (library := window_library(text)) and not reads_input(text):
        raise Rejection("It is played in a window ({name}), not at a console.", name=library)


def require_python_3(parts: Sequence[Source], own_modules: Collection[str]) -> None:
    """A script's syntax and imports stand in for a compiler's check."""
    try:
        parse_python(parts[0].text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        evidence = f"{parts[0].path}: {error}"
        if "Missing parentheses in call" in evidence:
            raise Rejection("It is written in Python 2.", evidence) from None
        raise Rejection("It does not compile.", evidence) from None
    own = {part.path.stem: part for part in parts}
    loaded = [parts[0]]
    for part in loaded:
        for name in part.required_modules:
            if name in own and own[name] not in loaded:
                loaded.append(own[name])
            elif name not in {*own_modules, "__main__"} and not find_spec(name):
                raise _not_here(name, f"{part.path}: import {name}")


def _not_here(name: str, evidence: str) -> Rejection:
    if name.lower() in _ONLY_ON_WINDOWS:
        return Rejection("It needs {name}, which only Windows has.", evidence, name=name)
    return Rejection(
        "It needs {name}, which is neither among its files nor installed.", evidence, name=name
    )
