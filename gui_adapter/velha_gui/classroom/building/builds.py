"""Building a submission's programs: with its Makefile, the usual compiler or a driver."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.building.compilers import Compiler
from velha_gui.classroom.building.driver import Driver, Place
from velha_gui.classroom.building.reasons import (
    is_incomplete,
    require_a_console,
    require_python_3,
    require_python_syntax,
)
from velha_gui.classroom.building.workdir import package_of, workdir
from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.attempts import superseded
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import (
    BUILD_FOLDER,
    MAKEFILES,
    Source,
    Sources,
    argument,
    is_header,
    is_source,
    is_unlikely,
)
from velha_gui.language import Phrase
from velha_protocol.files import decode

MAX_PROGRAMS = 3

_NAMES_ITS_ENCODING = re.compile(rb"(.*\n)?.*#.*coding[:=]")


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
    has_driver: bool = False
    """If so, it is an engine."""
    notes: tuple[Phrase, ...] = ()
    """What the student and the teacher should know of how it was built."""


class Builder:
    def __init__(self, folder: Path, sandboxed: bool, driver: Driver | None = None) -> None:
        self._folder, self._sandboxed, self._driver = folder, sandboxed, driver
        shutil.rmtree(folder / BUILD_FOLDER, ignore_errors=True)
        self._sources = Sources(folder)
        self._main_files = self._sources.main_files
        self._targets = (Path(BUILD_FOLDER, str(number)) for number in count(1))
        self.names = [str(main.path) for main in self._main_files]
        """Those of all its programs, also of any that `candidates` has not reached."""

    def candidates(self) -> Iterator[Candidate]:
        """Build its programs one by one, the likeliest first."""
        _convert_to_utf8(self._folder)
        return self._with_driver(self._driver) if self._driver else self._own_programs()

    def why_empty(self) -> Rejection:
        names = sorted(path.name for path in self._folder.rglob("*") if path.is_file())
        if packed := [name for name in names if name.lower().endswith(archives.UNSUPPORTED)]:
            return Rejection("{file} is neither a zip nor a tar archive.", file=packed[0])
        if not self._sources.all:
            return Rejection("It has no C, C++, Java or Python source.", ", ".join(names[:10]))
        if self._driver:
            return self._driver.why_no_place(self._sources)
        return Rejection("None of its files starts a program. A function alone needs a driver.")

    def own_error_of_driver(self, main_file: str) -> str:
        """Build the driver in this empty folder. Only an error that is no lack of code counts."""
        assert self._driver
        self._driver.write(self._folder)
        _convert_to_utf8(self._folder)
        sources = Sources(self._folder)
        [main] = (each for each in sources.all if each.path == Path(main_file))
        try:
            if main.language == "Python":
                require_python_syntax(sources.parts_of(main))
            else:
                self._build(main, main.language, sources)
        except Rejection as failure:
            return "" if is_incomplete(failure) else failure.evidence
        return ""

    def _own_programs(self) -> Iterator[Candidate]:
        made, make_failure, home = [], None, self._makefile_folder()
        try:
            made = self._run_make(home) if home else []
        except Rejection as failure:
            make_failure = failure

        def is_for_make(main: Source) -> bool:
            return bool(home and main.language != "Python" and main.path.is_relative_to(home))

        mains = [main for main in self._main_files if not (made and is_for_make(main))]
        self.names = [*(each.name for each in made), *(str(main.path) for main in mains)]
        yield from made[:MAX_PROGRAMS]
        for main in mains[: max(0, MAX_PROGRAMS - len(made))]:
            try:
                require_a_console(self._sources.text_of(main))
                if main.language == "Python":
                    require_python_3(self._sources.parts_of(main), self._sources.module_names)
                yield self._build(main, main.language, self._sources)
            except Rejection as failure:
                # A Makefile may give options without which the compiler's errors mean nothing.
                is_plain = failure.why.fields or not is_for_make(main)
                cause = failure if is_plain else make_failure or failure
                yield Candidate(str(main.path), main.language, unbuilt=cause)
        if make_failure and not mains:
            yield Candidate("Makefile", "", unbuilt=make_failure)

    def _with_driver(self, driver: Driver) -> Iterator[Candidate]:
        places = driver.places(self._sources)
        self.names = [f"{place.home}/" for place in places]
        for place, name in zip(places[:MAX_PROGRAMS], self.names, strict=False):
            try:
                yield self._build_driver(driver, place)._replace(name=name)
            except Rejection as failure:
                yield Candidate(name, place.language, unbuilt=failure)

    def _build_driver(self, driver: Driver, place: Place) -> Candidate:
        copy = next(self._targets)
        notes = driver.lay_over(self._folder, place, self._folder / copy)
        _convert_to_utf8(self._folder / copy)
        sources = Sources(self._folder, copy)
        [main] = (each for each in sources.all if each.path == copy / place.home / place.main_file)
        language = max(main.language, place.language)  # C++, if either is written in it
        try:
            built = self._build(main, language, sources)
        except Rejection as failure:
            failure.evidence = failure.evidence.replace(f"{copy}/", "")
            raise
        return built._replace(language=place.language, has_driver=True, notes=tuple(notes))

    def _makefile_folder(self) -> Path | None:
        """That of the Makefile which is nearest to the likeliest program."""
        found = (path for name in MAKEFILES for path in self._folder.rglob(name))
        makefiles = {path.relative_to(self._folder) for path in found}
        main = self._main_files[0] if self._main_files else Source(Path("main"), "", "")
        if not makefiles or main.language == "Python":
            return None
        folders = (path.parent for path in makefiles - superseded(makefiles))
        return min(
            folders, key=lambda each: (each not in main.path.parents, main.distance_to(each))
        )

    def _run_make(self, home: Path) -> list[Candidate]:
        make = ["make", "--always-make", "-C", f"./{home}"]
        Compiler(self._folder, self._sandboxed, self._sources).run([make])
        language = self._main_files[0].language if self._main_files else ""
        text = self._sources.text_of(self._main_files[0]) if language else ""
        built = (path for path in sorted(self._folder.rglob("*")) if _is_executable(path))
        made = []
        for path in sorted((each.relative_to(self._folder) for each in built), key=is_unlikely):
            start = workdir(self._folder, path.parent, text)
            made.append(Candidate(str(path), language, text, (_from(start, path),), start))
        for main in (main for main in self._main_files if main.language == "Java"):
            name, text = main.java_class, self._sources.text_of(main)
            for path in (self._folder / home).rglob(f"{name.replace('.', '/')}.class"):
                root = path.relative_to(self._folder).parents[name.count(".")]
                start = workdir(self._folder, main.package_root, text)
                command = "java", "-cp", _from(start, root), name
                made.append(Candidate(str(main.path), "Java", text, command, start))
        return made

    def _build(self, main: Source, language: str, sources: Sources) -> Candidate:
        text, top = sources.text_of(main), sources.top
        start = top / workdir(self._folder / top, main.path.parent.relative_to(top), text)
        compiler = Compiler(self._folder, self._sandboxed, sources)
        command: tuple[str, ...]
        if language == "Python":
            python = "python3" if self._sandboxed else sys.executable
            command = python, argument(main.path.relative_to(start))
            if package := package_of(self._folder, main):
                module = main.path.relative_to(start := package.parent).with_suffix("")
                command = python, "-m", ".".join(module.parts)
        elif language == "Java":
            compiler.java(main, target := next(self._targets))
            command = "java", "-cp", _from(start, target), main.java_class
        else:
            compiler.native(main, language, target := next(self._targets))
            command = (_from(start, target),)
        return Candidate(str(main.path), language, text, command, start)


def _from(start: Path, path: Path) -> str:
    relative = os.path.relpath(path, start)
    return relative if relative.startswith("../") else f"./{relative}"


def _convert_to_utf8(folder: Path) -> None:
    """No compiler reads UTF-16, and Python reads no code page unless the file names it."""
    for path in folder.rglob("*"):
        if path.is_file() and (is_source(path.name) or is_header(path.name)):
            data = path.read_bytes()
            if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                path.write_bytes(data.decode("utf-16", "replace").encode())
            elif path.suffix == ".py" and not _NAMES_ITS_ENCODING.match(data):
                try:
                    data.decode()
                except UnicodeDecodeError:
                    path.write_bytes(decode(data).encode())


def _is_executable(path: Path) -> bool:
    """Unpacking cleared the executable bit of binaries, so this finds only what we built."""
    can_run = path.is_file() and bool(path.stat().st_mode & 0o100)
    return can_run and ".so" not in path.suffixes and not archives.is_script(path)
