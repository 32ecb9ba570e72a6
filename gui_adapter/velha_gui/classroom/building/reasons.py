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
_UNDEFINED = re.compile("cannot find symbol|undefined reference|Undefined symbols|linker command")
_UNKNOWN_NAME = re.compile(
    r"(\w+)\W (?:undeclared|was not declared|has not been declared|does not name a type)"
    r"|(?:undefined reference to|unknown type name|no member named|undeclared identifier) \W(\w+)"
)
_ONLY_ON_WINDOWS = {"direct.h", "io.h", "process.h", "tchar.h", "mmsystem.h", "sdkddkver.h"}
_ONLY_ON_WINDOWS |= {"msvcrt", "winsound", "winreg"}


def compile_failure(printed: str) -> Rejection:
    """The reason in what a compiler printed."""
    lines = printed.splitlines()
    first = next((i for i, line in enumerate(lines) if _ERROR.search(line)), 0)
    evidence = "\n".join(lines[first : first + _LINES_QUOTED])
    if missing := _MISSING_HEADER.search(evidence) or _MISSING_PACKAGE.search(evidence):
        return _not_here(missing[1], evidence)
    return Rejection("It does not compile.", evidence)


def beyond_the_stand_in(failure: Rejection) -> Rejection:
    """An unknown name in a program for Windows may be Windows's, or may be a mistake."""
    if failure.why.fields or not (
        unknown := _UNKNOWN_NAME.search(failure.evidence.partition("\n")[0])
    ):
        return failure
    return Rejection(
        "It needs {name}, which is neither in its files nor in Velha's stand-in for Windows.",
        failure.evidence,
        name=unknown[1] or unknown[2],
    )


def is_incomplete(failure: Rejection) -> bool:
    """Whether more files could make it build: it lacks a header, a class or a function's body."""
    return bool(failure.why.fields or _UNDEFINED.search(failure.evidence))


def require_a_console(text: str) -> None:
    if (library := window_library(text)) and not reads_input(text):
        raise Rejection("It is played in a window ({name}), not at a console.", name=library)


def require_python_syntax(parts: Sequence[Source]) -> None:
    for part in parts:
        try:
            parse_python(part.text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            evidence = f"{part.path}: {error}".replace("<unknown>, ", "")
            if "Missing parentheses in call" in evidence:
                raise Rejection("It is written in Python 2.", evidence) from None
            raise Rejection("It does not compile.", evidence) from None


def require_python_3(parts: Sequence[Source], own_modules: Collection[str]) -> None:
    """A script's syntax and imports stand in for a compiler's check."""
    require_python_syntax(parts[:1])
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
