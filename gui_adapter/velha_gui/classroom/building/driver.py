"""A teacher's driver: the program that calls a student's function, and speaks the protocol."""

import hashlib
import re
import shutil
from pathlib import Path
from typing import NamedTuple, Self

from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import (
    BUILD_FOLDER,
    Source,
    Sources,
    is_source,
    is_unlikely,
)
from velha_gui.errors import InputError
from velha_gui.language import Phrase
from velha_protocol.files import decode
from velha_protocol.text import printable

_MAIN_FILES = {"Python": "driver.py", "C": "driver.c", "C++": "driver.cpp", "Java": "Driver.java"}
_OTHER_C = {"C": "C++", "C++": "C"}


class Place(NamedTuple):
    """A folder of a submission in which the driver may go."""

    home: Path
    language: str
    """The student's."""
    main_file: str


class Driver(NamedTuple):
    files: dict[Path, bytes]

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            with archives.listed(folder, folder.name) as listed:
                paths = sorted(Path(*file.parts) for file in listed)
        except Rejection as rejection:
            raise InputError(printable(f"--driver {folder}: {rejection}")) from None
        if not {*map(str, paths)}.intersection(_MAIN_FILES.values()):
            names = ", ".join(_MAIN_FILES.values())
            raise InputError(printable(f"--driver {folder}: the folder holds none of {names}"))
        size = sum((folder / path).stat().st_size for path in paths)
        if len(paths) > archives.MAX_FILES or size > archives.MAX_MB << 20:
            limit = f"{archives.MAX_FILES} files and {archives.MAX_MB} MB"
            raise InputError(printable(f"--driver {folder}: it is past the limit of {limit}"))
        return cls({path: (folder / path).read_bytes() for path in paths})

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.files).encode()).hexdigest()

    def main_file_for(self, language: str) -> str | None:
        names = (_MAIN_FILES.get(each) for each in (language, _OTHER_C.get(language, "")))
        return next((name for name in names if name in self._main_files), None)

    def places(self, sources: Sources) -> list[Place]:
        """The folders that hold the student's source. The best fit to the driver is first."""
        code = (self._text(str(path)) for path in self.files if is_source(path.name))
        words = set(re.findall(r"\w+", " ".join(code)))
        fit: dict[Place, set[str]] = {}
        for source in filter(self._is_students, sources.all):
            if main_file := self.main_file_for(source.language):
                place = Place(source.path.parent, source.language, main_file)
                fit.setdefault(place, set()).update(words & source.defined_names)

        def rank(place: Place) -> tuple[int, ...]:
            is_old = place.home in sources.superseded_folders
            return (
                not fit[place],
                is_unlikely(place.home),
                is_old,
                -len(fit[place]),
                len(place.home.parts),
            )

        ranked = sorted(fit, key=rank)
        if not (all(map(self._is_students, sources.all)) or any(fit.values())):
            return []  # the teacher's own solution would play for the student
        return [place for place in ranked if fit[place]] or ranked[:1]

    def why_no_place(self, sources: Sources) -> Rejection:
        if replaced := [each.path.name for each in sources.all if not self._is_students(each)]:
            return Rejection(
                "It has no source of its own: the driver's files replace {files}.",
                files=", ".join(replaced),
            )
        return Rejection("There is no driver for {language}.", language=sources.all[0].language)

    def lay_over(self, submission: Path, place: Place, copy: Path) -> list[Phrase]:
        """Make `copy`, so that the student's own files stay whole. Returns what must be told."""
        shutil.copytree(submission, copy, ignore=shutil.ignore_patterns(BUILD_FOLDER))
        own = [each for each in Sources(copy).all if self._is_students(each)]
        for source in (each for each in own if each.language in _OTHER_C):
            path = copy / source.path
            path.write_bytes(_without_main(path.read_bytes()))
        package = next((s.package for s in own if s.path.parent == place.home and s.package), "")
        replaced = []
        for name, data in self.files.items():
            path = copy / place.home / name
            if path.is_file() and path.read_bytes().split() != data.split():
                replaced.append(str(name))
            _make_room(path, copy)
            if package and name.suffix == ".java" and not name.parent.parts:
                data = _in_package(package, data)
            path.write_bytes(data)
        if not replaced:
            return []
        fields = {"files": ", ".join(replaced)}
        return [Phrase("The teacher's files were used in place of its own: {files}.", fields)]

    def write(self, folder: Path) -> None:
        for name, data in self.files.items():
            _make_room(folder / name, folder)
            (folder / name).write_bytes(data)

    @property
    def _main_files(self) -> list[str]:
        return [name for name in _MAIN_FILES.values() if Path(name) in self.files]

    def _is_students(self, source: Source) -> bool:
        """Whether it is not a copy of one of the teacher's files, in whichever folder."""
        path = source.path
        return not any(path.relative_to(folder) in self.files for folder in path.parents)

    def _text(self, name: str) -> str:
        return decode(self.files[Path(name)])


def _without_main(source: bytes) -> bytes:
    """Rename a student's own `main`. Only as `noreturn` may it then still lack its `return`.

    One that does not begin its line may be a method, which is called and must return.
    """
    renamed = re.sub(rb"\bmain(?=\s*\()", b"unused_main", source)
    renamed = re.sub(rb"(?m)^(?=int\s+unused_main)", b"__attribute__((noreturn)) ", renamed)
    return re.sub(rb"\b(?=(int|void)\s+unused_main)", b"__attribute__((weak)) ", renamed)


def _make_room(path: Path, top: Path) -> None:
    """The student may have a file where the driver has a folder, or a folder for a file."""
    for parent in path.relative_to(top).parents:
        if (top / parent).is_file():
            (top / parent).unlink()
    if path.is_dir():
        shutil.rmtree(path)
    path.parent.mkdir(parents=True, exist_ok=True)


def _in_package(package: str, source: bytes) -> bytes:
    """An editor often puts a student's classes in a package, which the driver must then join."""
    text = decode(source)
    if Source(Path(), "Java", text).package:
        return source
    return f"package {package}; {text}".encode()
