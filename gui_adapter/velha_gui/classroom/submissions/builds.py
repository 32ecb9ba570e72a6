"""Building a submission: with its Makefile if it has one, or else with the usual compiler."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import MAKEFILES, Source, main_files, sources_in
from velha_gui.entrants import sandbox
from velha_protocol.files import decode
from velha_protocol.process_tree import kill_all, process_tree
from velha_protocol.text import decode_line

MAX_SECONDS = 60
MAX_PROGRAMS = 3
BUILD_FOLDER = "velha-build"

_MAX_LOG_BYTES = 1 << 20
_LINES_QUOTED = 12
# The options are lenient, so that code which a student's own compiler accepted builds here too.
# A C++ function that lacks a `return` often crashes only when it is optimised. So the first C++
# command refuses such code, and the second builds it without optimisation.
_C_COMMANDS = [["cc", "-O2", "-std=gnu17", "-fcommon", "-fgnu89-inline", "-fpermissive", "-w"]]
_C_COMMANDS += [["cc", "-w"]]
_CPP_COMMANDS = [["c++", "-O2", "-std=gnu++17", "-Werror=return-type"]]
_CPP_COMMANDS += [["c++", "-std=gnu++20", "-fpermissive", "-w"]]
_JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"]
_JAVAC += ["-encoding", "UTF-8"]
_UTF8_COPIES = f"{BUILD_FOLDER}/src"
_BUILD_AND_PACK = '"$@" >&2 && tar -c .'


class Builder:
    def __init__(self, folder: Path, sandboxed: bool) -> None:
        self._folder, self._sandboxed = folder, sandboxed
        shutil.rmtree(folder / BUILD_FOLDER, ignore_errors=True)
        self._sources = sources_in(folder)
        self._main_files = main_files(self._sources)
        self.language = self._main_files[0].language if self._main_files else ""
        self.source_text = "\n".join(source.text for source in self._sources)

    def programs(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each program's language and command, as it is built. Raises `Rejection` if none is."""
        failures, found = [], False
        try:
            for command in self._run_make()[:MAX_PROGRAMS]:
                yield self.language, command
                found = True
        except Rejection as failure:
            failures.append(failure)
        for main in () if found else self._main_files[:MAX_PROGRAMS]:
            try:
                yield main.language, self._compile(main)
                found = True
            except Rejection as failure:
                failures.append(failure)
        if not found:
            raise failures[0] if failures else self._nothing_to_build()

    def _run_make(self) -> list[tuple[str, ...]]:
        makefiles = [path for name in MAKEFILES for path in self._folder.rglob(name)]
        if not makefiles or self.language == "Python":
            return []
        makefile = min(makefiles, key=lambda path: len(path.parts)).relative_to(self._folder)
        self._run_until_success([["make", "--always-make", "-C", f"./{makefile.parent}"]])
        commands: list[tuple[str, ...]] = [
            (f"./{path.relative_to(self._folder)}",)
            for path in sorted(self._folder.rglob("*"), key=lambda path: "test" in path.name)
            if _is_executable(path)
        ]
        for name in (main.java_class for main in self._main_files if main.language == "Java"):
            for path in self._folder.rglob(f"{name.replace('.', '/')}.class"):
                root = path.relative_to(self._folder).parents[name.count(".")]
                commands.append(("java", "-cp", f"./{root}", name))
        return commands

    def _compile(self, main: Source) -> tuple[str, ...]:
        if main.language == "Python":
            return "python3" if self._sandboxed else sys.executable, main.argument
        target = f"{BUILD_FOLDER}/{self._main_files.index(main) + 1}"
        (self._folder / BUILD_FOLDER).mkdir(exist_ok=True)
        if main.language == "Java":
            self._run_until_success([self._javac_command(main, target)])
            return "java", "-cp", target, main.java_class
        self._run_until_success(self._native_builds(main, target))
        return (f"./{target}",)

    def _javac_command(self, main: Source, target: str) -> list[str]:
        """javac takes one encoding and no byte-order mark, so it compiles copies in UTF-8."""
        for source in self._sources:
            if source.language == "Java":
                self._copy_as_utf8(source, source.path)
        # A platform may have renamed the file, but javac needs it named after its public class.
        public = re.search(r"^public\s+(?:final\s+)?class\s+(\w+)", main.text, re.MULTILINE)
        path = main.path.with_name(f"{public[1] if public else main.path.stem}.java")
        self._copy_as_utf8(main, path)
        root = path.parents[min(main.java_class.count("."), len(path.parts) - 1)]
        others = [each.path for each in self._other_sources(main)]
        files = [f"{_UTF8_COPIES}/{each}" for each in (path, *others)]
        return [*_JAVAC, "-sourcepath", f"{_UTF8_COPIES}/{root}", "-d", target, *files]

    def _copy_as_utf8(self, source: Source, path: Path) -> None:
        copy = self._folder / _UTF8_COPIES / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Read as Latin-1, a name with an accent from any code page is still a name to javac.
        copy.write_text(decode((self._folder / source.path).read_bytes(), "iso-8859-1"), "utf-8")

    def _native_builds(self, main: Source, target: str) -> Iterator[list[str]]:
        headers = {path.parent.relative_to(self._folder) for path in self._folder.rglob("*.h*")}
        options = [*(f"-I./{each}" for each in sorted(headers)), "-o", target, "-lm", "-pthread"]
        others = [each.argument for each in self._other_sources(main)]
        for compiler in _C_COMMANDS if main.language == "C" else _CPP_COMMANDS:
            for files in dict.fromkeys([(main.argument, *others), (main.argument,)]):
                yield [*compiler, "-x", main.language.lower(), *files, *options]

    def _other_sources(self, main: Source) -> list[Source]:
        """The files that may belong to the same program. C and C++ count as one language."""
        others = (each for each in self._sources if each not in self._main_files)
        return [each for each in others if each.language[0] == main.language[0]]

    def _run_until_success(self, commands: Iterable[list[str]]) -> None:
        """Try each command in turn. If all fail, raise `Rejection` with the first one's errors."""
        failure = None
        for command in commands:
            if not shutil.which(command[0]):
                raise Rejection("{tool} is not installed on this machine.", tool=command[0])
            succeeded, printed = self._run(command)
            if succeeded:
                return
            lines = printed.replace(f"{_UTF8_COPIES}/", "").splitlines()
            first = next((i for i, line in enumerate(lines) if "error" in line.lower()), 0)
            failure = failure or "\n".join(lines[first : first + _LINES_QUOTED])
        raise Rejection("It does not compile.", failure or "")

    def _run(self, command: Sequence[str]) -> tuple[bool, str]:
        """The sandbox discards what is written in it, so the built folder comes back as a tar."""
        if self._sandboxed:
            command = ["sh", "-c", _BUILD_AND_PACK, "sh", *command]
            command = sandbox.wrapped(command, self._folder)
        with tempfile.NamedTemporaryFile() as packed, tempfile.TemporaryFile() as printed:
            output = packed if self._sandboxed else printed
            status = _run_within_limits(command, self._folder, output, printed)
            if status == 0 and self._sandboxed:
                with archives.listed(Path(packed.name), BUILD_FOLDER) as files:
                    archives.Unpacker(is_our_build=True).unpack(files, self._folder)
            printed.seek(0)
            return status == 0, decode_line(printed.read(_MAX_LOG_BYTES))

    def _nothing_to_build(self) -> Rejection:
        names = sorted(path.name for path in self._folder.rglob("*") if path.is_file())
        if packed := [name for name in names if name.lower().endswith(archives.UNSUPPORTED)]:
            return Rejection("{file} is neither a zip nor a tar archive.", file=packed[0])
        if self._sources:
            return Rejection("None of its files has a main function.")
        return Rejection("It has no C, C++, Java or Python source.", ", ".join(names[:10]))


def _run_within_limits(
    command: Sequence[str], folder: Path, output: IO[bytes], errors: IO[bytes]
) -> int:
    deadline = time.monotonic() + MAX_SECONDS
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
    ) as process:
        try:
            while errors.tell() < _MAX_LOG_BYTES and output.tell() < 3 * archives.MAX_MB << 20:
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(0.1)
                if time.monotonic() > deadline:
                    raise Rejection("Its build took more than {count} s.", count=MAX_SECONDS)
            return 1
        finally:
            if process.poll() is None:
                kill_all(process_tree(process.pid))


def _is_executable(path: Path) -> bool:
    """Unpacking cleared the executable bit of binaries, so this finds only what we built."""
    can_run = path.is_file() and bool(path.stat().st_mode & 0o100)
    return can_run and ".so" not in path.suffixes and not archives.is_script(path)
