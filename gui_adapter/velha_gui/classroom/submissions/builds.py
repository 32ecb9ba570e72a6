"""Building a submission: with its Makefile if it has one, or else with the usual compiler."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.attempts import superseded
from velha_gui.classroom.submissions.build_process import run_build
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import (
    MAKEFILES,
    Source,
    Sources,
    argument,
    is_source,
    is_unlikely,
)
from velha_gui.classroom.submissions.workdir import package_of, workdir
from velha_protocol.files import decode

MAX_PROGRAMS = 3
BUILD_FOLDER = "velha-build"

_LINES_QUOTED = 12
_ERROR = re.compile("error|undefined reference|multiple definition|truncated", re.IGNORECASE)
# The options are lenient, so that code which a student's own compiler accepted builds here too.
# A C++ function that lacks a `return` often crashes only when it is optimised. So the first C++
# command refuses such code, and the second builds it without optimisation.
_C_COMMANDS = [["cc", "-O2", "-std=gnu17", "-fcommon", "-fgnu89-inline", "-fpermissive", "-w"]]
_C_COMMANDS += [["cc", "-w"]]
_CPP_COMMANDS = [["c++", "-O2", "-std=gnu++17", "-Werror=return-type"]]
_CPP_COMMANDS += [["c++", "-std=gnu++20", "-fpermissive", "-w"]]
_JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"]
_JAVAC += ["-J-Xmx1g", "-encoding", "UTF-8"]
_UTF8_COPIES = f"{BUILD_FOLDER}/src"


class Candidate(NamedTuple):
    """One of a submission's programs, after the attempt to build it."""

    name: str
    """Its main source file, or the file that the Makefile built."""
    language: str
    text: str = ""
    command: tuple[str, ...] = ()
    workdir: Path = Path()
    """Where the command runs, from the submission's folder."""
    unbuilt: Rejection | None = None


class Builder:
    def __init__(self, folder: Path, sandboxed: bool) -> None:
        self._folder, self._sandboxed = folder, sandboxed
        shutil.rmtree(folder / BUILD_FOLDER, ignore_errors=True)
        self._sources = Sources(folder)
        self._main_files = self._sources.main_files
        self.names = [str(main.path) for main in self._main_files]
        """Those of all its programs, also of any that `candidates` has not reached."""

    def candidates(self) -> Iterator[Candidate]:
        """Build its programs one by one, the likeliest first."""
        _convert_utf16(self._folder)
        made, make_failure = [], None
        try:
            made = self._run_make()
        except Rejection as failure:
            make_failure = failure
        mains = [main for main in self._main_files if not made or main.language == "Python"]
        self.names = [*(each.name for each in made), *(str(main.path) for main in mains)]
        yield from made[:MAX_PROGRAMS]
        for main in mains[: max(0, MAX_PROGRAMS - len(made))]:
            try:
                yield self._build(main)
            except Rejection as failure:
                yield Candidate(str(main.path), main.language, unbuilt=make_failure or failure)
        if make_failure and not mains:
            yield Candidate("Makefile", "", unbuilt=make_failure)

    def why_empty(self) -> Rejection:
        names = sorted(path.name for path in self._folder.rglob("*") if path.is_file())
        if packed := [name for name in names if name.lower().endswith(archives.UNSUPPORTED)]:
            return Rejection("{file} is neither a zip nor a tar archive.", file=packed[0])
        if self._sources.all:
            return Rejection("None of its files has a main function.")
        return Rejection("It has no C, C++, Java or Python source.", ", ".join(names[:10]))

    def _run_make(self) -> list[Candidate]:
        makefiles = [path for name in MAKEFILES for path in self._folder.rglob(name)]
        language = self._main_files[0].language if self._main_files else ""
        if not makefiles or language == "Python":
            return []
        latest = sorted(set(makefiles) - superseded(makefiles))
        home = min(latest, key=lambda path: len(path.parts)).parent.relative_to(self._folder)
        self._run_until_success([["make", "--always-make", "-C", f"./{home}"]])
        text = self._sources.text_of(self._main_files[0]) if language else ""
        built = (path for path in sorted(self._folder.rglob("*")) if _is_executable(path))
        made = []
        for path in sorted((each.relative_to(self._folder) for each in built), key=is_unlikely):
            start = workdir(self._folder, path.parent, text)
            made.append(Candidate(str(path), language, text, (_from(start, path),), start))
        for main in (main for main in self._main_files if main.language == "Java"):
            name, text = main.java_class, self._sources.text_of(main)
            for path in self._folder.rglob(f"{name.replace('.', '/')}.class"):
                root = path.relative_to(self._folder).parents[name.count(".")]
                start = workdir(self._folder, _package_root(main), text)
                command = "java", "-cp", _from(start, root), name
                made.append(Candidate(str(main.path), "Java", text, command, start))
        return made

    def _build(self, main: Source) -> Candidate:
        text = self._sources.text_of(main)
        start = workdir(self._folder, main.path.parent, text)
        built = f"{BUILD_FOLDER}/{self._main_files.index(main) + 1}"
        command: tuple[str, ...]
        if main.language == "Python":
            python = "python3" if self._sandboxed else sys.executable
            command = python, argument(main.path.relative_to(start))
            if package := package_of(self._folder, main):
                module = main.path.relative_to(start := package.parent).with_suffix("")
                command = python, "-m", ".".join(module.parts)
        else:
            (self._folder / BUILD_FOLDER).mkdir(exist_ok=True)
            is_java = main.language == "Java"
            commands = self._javac_commands if is_java else self._native_commands
            self._run_until_success(commands(main, built))
            built = _from(start, Path(built))
            command = ("java", "-cp", built, main.java_class) if is_java else (built,)
        return Candidate(str(main.path), main.language, text, command, start)

    def _file_sets(self, main: Source) -> list[tuple[Path, ...]]:
        """What to compile with `main`. Tests and old versions may not compile, or may clash."""
        others = self._sources.others(main)
        untested = tuple(each.path for each in others if not each.is_test)
        likely = tuple(path for path in untested if not is_unlikely(Path(path.name)))
        nearby = tuple(path for path in likely if path.is_relative_to(main.path.parent))
        everything = tuple(each.path for each in others)
        return list(dict.fromkeys([untested, likely, nearby, everything, ()]))

    def _javac_commands(self, main: Source, target: str) -> Iterator[list[str]]:
        """javac takes one encoding and no byte-order mark, so it compiles copies in UTF-8."""
        for source in self._sources.all:
            if source.language == "Java":
                self._copy_as_utf8(source, source.path)
        # A platform may have renamed the file, but javac needs it named after its public class.
        public = re.search(r"^public\s+(?:final\s+)?class\s+(\w+)", main.text, re.MULTILINE)
        path = main.path.with_name(f"{public[1] if public else main.path.stem}.java")
        self._copy_as_utf8(main, path)
        options = ["-sourcepath", f"{_UTF8_COPIES}/{_package_root(main)}", "-d", target]
        for others in self._file_sets(main):
            yield [*_JAVAC, *options, *(f"{_UTF8_COPIES}/{each}" for each in (path, *others))]

    def _copy_as_utf8(self, source: Source, path: Path) -> None:
        copy = self._folder / _UTF8_COPIES / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Read as Latin-1, a name with an accent from any code page is still a name to javac.
        copy.write_text(decode((self._folder / source.path).read_bytes(), "iso-8859-1"), "utf-8")

    def _native_commands(self, main: Source, target: str) -> Iterator[list[str]]:
        headers = {path.parent.relative_to(self._folder) for path in self._folder.rglob("*.h*")}
        options = [*(f"-I./{each}" for each in sorted(headers)), "-o", target, "-lm", "-pthread"]
        for compiler in _C_COMMANDS if main.language == "C" else _CPP_COMMANDS:
            for others in self._file_sets(main):
                files = map(argument, (main.path, *others))
                yield [*compiler, "-x", main.language.lower(), *files, *options]

    def _run_until_success(self, commands: Iterable[list[str]]) -> None:
        """Try each command in turn. If all fail, raise `Rejection` with the first one's errors."""
        failure = None
        for command in commands:
            printed = run_build(command, self._folder, self._sandboxed)
            if printed is None:
                return
            lines = printed.replace(f"{_UTF8_COPIES}/", "").splitlines()
            first = next((i for i, line in enumerate(lines) if _ERROR.search(line)), 0)
            failure = failure or "\n".join(lines[first : first + _LINES_QUOTED])
        raise Rejection("It does not compile.", failure or "")


def _package_root(main: Source) -> Path:
    return main.path.parents[min(main.java_class.count("."), len(main.path.parts) - 1)]


def _from(start: Path, path: Path) -> str:
    relative = os.path.relpath(path, start)
    return relative if relative.startswith("../") else f"./{relative}"


def _convert_utf16(folder: Path) -> None:
    """Windows saves "Unicode" files as UTF-16, which neither the compilers nor Python read."""
    for path in folder.rglob("*"):
        if path.is_file() and (is_source(path.name) or path.suffix.lower() in (".h", ".hpp")):
            data = path.read_bytes()
            if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                path.write_bytes(data.decode("utf-16", "replace").encode())


def _is_executable(path: Path) -> bool:
    """Unpacking cleared the executable bit of binaries, so this finds only what we built."""
    can_run = path.is_file() and bool(path.stat().st_mode & 0o100)
    return can_run and ".so" not in path.suffixes and not archives.is_script(path)
