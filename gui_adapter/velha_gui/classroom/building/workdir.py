"""The folder in which a program should run, so that it finds the files that it opens."""

import os
import re
from pathlib import Path

from velha_gui.classroom.submissions.sources import Source, is_source

_STRING = re.compile(r"""["']([^"'\n\0]{1,200})["']""")
_IMPORT_FROM = re.compile(r"^(?:from|import) +(\.|\w+)", re.MULTILINE)


def workdir(submission: Path, own: Path, text: str) -> Path:
    """The program's `own` folder, unless more of the paths in its text lead from one above it.

    For example, `src/main.py` may open `data/book.txt` beside `src`.
    """
    strings = set(_STRING.findall(text))
    if ".." in strings:  # a path is joined from parts, and starts from the program's folder
        return own
    paths = [Path(each) for each in strings if not is_source(each) and not each.endswith(".h")]
    paths += [path.parent for path in paths]  # the file's own name may be computed
    paths = [path for path in paths if path.name and not path.is_absolute()]

    def found_from(folder: Path) -> int:
        inside = (os.path.normpath(folder / path) for path in paths)
        return sum(os.path.lexists(submission / each) for each in inside if each[:2] != "..")

    return max([own, *own.parents], key=found_from)


def package_of(submission: Path, main: Source) -> Path | None:
    """The package that a Python program imports itself from, and so must be run as a module of."""
    imported = set(_IMPORT_FROM.findall(main.text))
    if "sys.path" in main.text or not main.path.stem.isidentifier():
        return None
    for folder in main.path.parents[:-1]:
        if not folder.name.isidentifier():
            break
        beside = submission / main.path.parent / folder.name
        has_namesake = beside.exists() or beside.with_suffix(".py").exists()
        if "." in imported or (folder.name in imported and not has_namesake):
            return folder
    return None
