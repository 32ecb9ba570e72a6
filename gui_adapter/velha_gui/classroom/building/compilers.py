"""Compiling one program in C, C++ or Java, from only those files that it needs.

The other files of a submission may be tests, drafts or other programs, which need not compile.
"""

import re
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.building.build_process import run_build
from velha_gui.classroom.building.reasons import beyond_the_stand_in, compile_failure
from velha_gui.classroom.building.windows import StandIn
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import Source, Sources, argument, is_unlikely
from velha_protocol.files import decode

# The options are lenient, so that code which a student's own compiler accepted builds here too.
# A C++ function that lacks a `return` often crashes only when it is optimised. So the first C++
# command refuses such code, and the second builds it without optimisation.
_COMPILERS = {
    "C": [
        ["cc", "-O2", "-std=gnu17", "-fcommon", "-fgnu89-inline", "-fpermissive", "-w"],
        ["cc", "-w"],
    ],
    "C++": [
        ["c++", "-O2", "-std=gnu++17", "-Werror=return-type"],
        ["c++", "-std=gnu++20", "-fpermissive", "-w"],
    ],
}
_JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"]
_JAVAC += ["-J-Xmx1g", "-encoding", "UTF-8"]
_INCLUDE = re.compile(r'#\s*include\s*"([^"/\n]+)"')
_OPENMP = re.compile(r"#\s*include\s*[<\"]omp\.h")
_PUBLIC_TYPE = re.compile(
    r"^public\s+(?:final\s+|abstract\s+)?(?:class|interface|enum|record)\s+(\w+)", re.MULTILINE
)


class _Extras(NamedTuple):
    """What a build gets beside the student's files."""

    options: Sequence[str] = ()
    objects: Sequence[str] = ()


class Compiler:
    """Its paths start from the submission's `folder`. A failed build raises `Rejection`."""

    def __init__(self, folder: Path, is_sandboxed: bool, sources: Sources) -> None:
        self._folder, self._is_sandboxed, self._sources = folder, is_sandboxed, sources
        uses_openmp = any(_OPENMP.search(each.text) for each in sources.all)
        self._threads = ["-pthread", *["-fopenmp"] * uses_openmp]

    def run(self, commands: Iterable[Sequence[str]], hidden: str = "") -> None:
        """Try each command until one succeeds. The errors are the first one's, without `hidden`."""
        failures = []
        for command in commands:
            printed = run_build(command, self._folder, self._is_sandboxed)
            if printed is None:
                return
            failures.append(printed.replace(hidden, ""))
        raise compile_failure(failures[0])

    def native(self, main: Source, language: str, target: Path) -> None:
        """A program that was written for Windows gets a second try, with our stand-ins."""
        try:
            return self._in_one_language_or_both(main, language, target, _Extras())
        except Rejection as failure:
            stand_in = StandIn("\n".join([self._sources.text_of(main), *self._header_texts()]))
            if not (stand_in.is_needed and failure.evidence):
                raise
        (self._folder / (folder := Path(f"{target}-windows"))).mkdir()
        functions = folder / "library.o"
        self._compile(stand_in.write(self._folder, folder), "C", functions, [])
        extras = _Extras(stand_in.options(folder), [argument(functions)])
        try:
            self._in_one_language_or_both(main, language, target, extras)
        except Rejection as failure:
            raise beyond_the_stand_in(failure) from None

    def _in_one_language_or_both(
        self, main: Source, language: str, target: Path, extras: _Extras
    ) -> None:
        """All files count as `language`. If that fails, `extern "C"` may join C to C++."""
        try:
            self._native(main, language, target, extras)
        except Rejection:
            if any(each.language != main.language for each in self._sources.others(main)):
                with suppress(Rejection):
                    return self._native(main, None, target, extras)
            raise

    def _native(self, main: Source, language: str | None, target: Path, extras: _Extras) -> None:
        """The other files go into a library, from which the linker takes what the program needs.

        Those beside `main` are tried first, so that two versions of a game are not mixed.
        With no `language`, each file is compiled in its own.
        """
        parts = Path(f"{target}-{language or 'mixed'}")
        shutil.rmtree(self._folder / parts, ignore_errors=True)
        (self._folder / parts).mkdir(parents=True)
        self._add_other_spellings(parts)
        self._compile(main, language or main.language, start := parts / "main.o", extras.options)
        others = self._sources.others(main)
        nearby = [
            each
            for each in others
            if each.path.is_relative_to(main.path.parent)
            and not (each.is_test or is_unlikely(each.path.relative_to(main.path.parent)))
        ]
        rest = [each for each in others if each not in nearby]
        objects: list[str] = []
        failures = []
        for group in [nearby, rest] if rest else [nearby]:
            broken = []
            for source in group:
                try:
                    part = parts / f"{len(objects)}.o"
                    self._compile(source, language or source.language, part, extras.options)
                    objects.append(argument(part))
                except Rejection as failure:
                    broken.append(failure)
            try:
                return self._link(language or "C++", start, objects, target, extras.objects)
            except Rejection as failure:
                failures.append(failure)
            if broken and group is nearby:  # no old copy may take the broken file's place
                raise broken[0]
        raise failures[-1]

    def java(self, main: Source, target: Path) -> None:
        """javac takes one encoding and no byte-order mark, so it compiles copies in UTF-8."""
        copies = Path(f"{target}-parts")
        everything = (each for each in self._sources.all if each.language == "Java")
        copy_of = {each.path: self._copy_as_utf8(each, copies) for each in everything}
        root = copies / main.package_root
        javac = [*_JAVAC, "-sourcepath", argument(root), "-d", argument(target)]
        # A word may be the name of a class by chance, so the second try leaves the search to javac.
        tries = dict.fromkeys([tuple(self._sources.parts_of(main)), (main,)])
        commands = ([*javac, *(copy_of[each.path] for each in files)] for files in tries)
        self.run(commands, hidden=f"{copies}/")

    def _add_other_spellings(self, folder: Path) -> None:
        """On Windows and macOS, `#include "board.h"` also finds `Board.h`."""
        headers = {path.name.lower(): path for path in self._sources.headers}
        texts = [*(each.text for each in self._sources.all), *self._header_texts()]
        for name in {name for text in texts for name in _INCLUDE.findall(text)}:
            if (path := headers.get(name.lower())) and path.name != name:
                (self._folder / folder / name).write_text(f'#include "{path.name}"\n', "utf-8")

    def _header_texts(self) -> list[str]:
        return [decode((self._folder / path).read_bytes()) for path in self._sources.headers]

    def _compile(self, source: Source, language: str, target: Path, options: Sequence[str]) -> None:
        headers = {path.parent for path in self._sources.headers}
        nearest = sorted(headers, key=source.distance_to)
        words = [*(f"-I./{each}" for each in nearest), *self._threads, "-x", language.lower(), "-c"]
        words += ["-idirafter", argument(target.parent), *options]
        words += [argument(source.path), "-o", argument(target)]
        self.run([*compiler, *words] for compiler in _COMPILERS[language])

    def _link(
        self, language: str, start: Path, objects: Sequence[str], target: Path, last: Sequence[str]
    ) -> None:
        """The `last` objects give only what the student's lack."""
        files = [argument(start)]
        if objects:
            files.append(argument(start.with_name("others.a")))
            self.run([["ar", "rcs", files[-1], *objects]])
        linker = _COMPILERS[language][0][0]
        self.run([[linker, *files, *last, "-o", argument(target), "-lm", *self._threads]])

    def _copy_as_utf8(self, source: Source, copies: Path) -> str:
        """A platform may have renamed the file, but javac needs it named after its public class."""
        public = _PUBLIC_TYPE.search(source.text)
        name = f"{public[1] if public else source.path.stem}.java"
        path = copies / (source.path if source.path.name == name else source.path / name)
        (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
        # Read as Latin-1, a name with an accent from any code page is still a name to javac.
        text = decode((self._folder / source.path).read_bytes(), "iso-8859-1")
        (self._folder / path).write_text(text, "utf-8")
        return argument(path)
