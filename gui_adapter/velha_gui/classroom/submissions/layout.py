"""A download as folders and files, and whether it looks like a class or like one student's work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from velha_gui.classroom.submissions import archives
from velha_gui.classroom.submissions.archives import File
from velha_gui.classroom.submissions.attempts import latest_attempt
from velha_gui.classroom.submissions.labels import (
    are_alike,
    ids_in,
    is_about_the_work,
    is_common,
    own_words,
    public_name,
)
from velha_gui.classroom.submissions.platforms import (
    GRADESCOPE_METADATA,
    HEADERS,
    Origin,
    origin_of,
    without_lookalikes,
)
from velha_gui.classroom.submissions.sources import is_source
from velha_gui.classroom.submissions.submission import Time

_PROJECT_FOLDERS = {"src", "source", "include", "bin", "lib", "docs", "build", "test", "tests"}
_BUILD_FILES = {"makefile", "gnumakefile", "cmakelists.txt", "pom.xml", "build.gradle"}
_OTHER_PROGRAMS = {".ipynb", ".js", ".ts", ".cs", ".go", ".rs", ".rb", ".kt", ".hs", ".pas", ".m"}
_OTHER_PROGRAMS |= {".php", ".lua", ".swift", ".scala", ".pyw", ".jar", ".class", ".exe", ".gz"}
"""We cannot build these, but each is somebody's work."""


class Item(NamedTuple):
    """A folder or a file at one level of a download."""

    name: str
    files: list[File]
    """For a folder, what it holds, named from inside it."""
    is_folder: bool

    @property
    def label(self) -> str:
        """Its name without the type of file, or both types in `Ana.py.txt`."""
        if self.is_folder:
            return self.name
        stem = archives.stem_of(self.name)
        return PurePath(stem).stem if is_source(stem) else stem

    @property
    def is_link(self) -> bool:
        return not self.is_folder and self.files[0].is_skipped

    @property
    def is_archive(self) -> bool:
        return not self.is_folder and not self.is_link and archives.is_archive(self.name)

    @property
    def is_packed(self) -> bool:
        return self.is_folder or self.is_archive

    @property
    def is_source(self) -> bool:
        return not self.is_folder and not self.is_link and is_source(self.name)

    @property
    def is_work(self) -> bool:
        """Whether it may be a program, and not only a document."""
        name = PurePath(self.name.lower())
        is_program = name.suffix in {*_OTHER_PROGRAMS, *archives.UNSUPPORTED} or is_source(
            name.stem
        )
        return self.is_packed or self.is_source or is_program

    @property
    def children(self) -> set[str]:
        return {file.parts[0] for file in self.files} - {""} if self.is_folder else set()


def items_of(files: Iterable[File]) -> list[Item]:
    found: dict[tuple[str, bool], list[File]] = defaultdict(list)
    for file in files:
        name, *inside = file.parts
        if name:
            found[name, bool(inside)].append(file._replace(parts=tuple(inside) or file.parts))
    return [Item(name, own, is_folder) for (name, is_folder), own in found.items()]


def origins_of(items: Iterable[Item]) -> dict[str, Origin]:
    found = {item.name: origin_of(item.name, item.children) for item in items if not item.is_link}
    return without_lookalikes({name: origin for name, origin in found.items() if origin})


def is_export(items: Sequence[Item]) -> bool:
    """Whether a platform wrote these names."""
    if any(item.name == GRADESCOPE_METADATA for item in items):
        return True
    origins = origins_of(items)
    # A student's own `weights_64_32_best.txt` reads like one of Canvas's names.
    others = [item for item in items if item.is_work and item.name not in origins]
    is_certain = any(each.platform != "Canvas" for each in origins.values())
    return is_certain or len(origins) > len(others) * 2


def with_own_ids(items: Iterable[Item], title: str) -> list[Item]:
    """The programs that are labelled with an id, other than one that is in `title` too."""
    found = [item for item in items if item.is_work and ids_in(item.label) - ids_in(title)]
    return [item for item in found if item.is_packed or not _is_numbered_part(item.label)]


def _is_numbered_part(label: str) -> bool:
    """As `test_1000`."""
    return is_common(label) and bool(name := public_name(label)) and not is_about_the_work(name)


def is_class(items: Sequence[Item], label: str) -> bool:
    """Whether what the folder or archive `label` holds is clearly the work of several students."""
    if is_export(items):
        people = {origin.person for origin in origins_of(items).values()}
        # A student may pack again what they have downloaded from the platform.
        return not (len(people) == 1 and own_words(label) and are_alike(people.pop().name, label))
    work, labelled = [item for item in items if item.is_work], with_own_ids(items, label)
    if len({ids_in(item.label) for item in labelled}) < 2 or is_project(items):
        return False
    is_packed = all(item.is_packed for item in work)
    have_own_names = len({own_words(item.label) for item in labelled}) > 1
    return (is_packed and not ids_in(label)) or (have_own_names and labelled == work)


def holds_a_class(item: Item) -> bool:
    return item.is_folder and is_class(items_of(item.files), item.label)


def as_section(item: Item) -> list[Item]:
    """What a folder holds, if it may be a section of the class with a single student."""
    inner = items_of(item.files) if item.is_folder and not ids_in(item.label) else []
    return inner if with_own_ids(inner, "") and not is_project(inner) else []


def best_label(labels: Sequence[str], known: Collection[str], *, is_archive: bool) -> str:
    """Of the folders around a program, outermost first, the one that may name its author."""
    outer, *inner = labels
    with_id = [each for each in reversed(labels) if ids_in(each)]
    # An archive is often named after its author, and the folder in it after the program.
    named = [each for each in (labels if is_archive else [*inner, outer]) if not is_common(each)]
    return [*with_id, *(each for each in named if each in known), *named, *inner, outer][0]


def is_project(items: Sequence[Item]) -> bool:
    """Whether these look like the parts of one program, or like one student's attempts."""
    return bool(attempt_in(items)) or any(map(_is_part_of_a_project, items))


def attempt_in(items: Sequence[Item]) -> tuple[str, Time] | None:
    """The latest attempt, if these are a folder or an archive for each."""
    work = [item for item in items if item.is_work]
    if all(item.is_packed for item in work):
        return latest_attempt([item.label for item in work])
    return None


def _is_part_of_a_project(item: Item) -> bool:
    name = item.name.lower()
    if item.is_folder:
        return name in _PROJECT_FOLDERS
    is_nameless = is_common(item.label) and item.is_work and not item.is_archive
    return name in _BUILD_FILES or ((is_nameless or name.endswith(HEADERS)) and not ids_in(name))
