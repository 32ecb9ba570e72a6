"""Sorting files by student, from the names that Moodle, Canvas and GitHub Classroom give them."""

import csv
import io
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from velha_gui.classroom.submissions.archives import UNSUPPORTED, File, is_archive, stem_of
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.classroom.submissions.sources import is_source
from velha_protocol.files import MAX_TEXT_BYTES, decode

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>[^\W\d_][^_]*)_(?:late_)?(?P<id>\d+)_\d+_(?P<file>.+)", re.I)
_RESUBMITTED = re.compile(r"-\d+(?:-\d+)*(?=\.\w+$)")
"""Canvas adds -1 to the name of a file sent again, which would break `#include` and javac."""
_STUDENT_NUMBER = re.compile(r"(?<![^\W_])[A-Za-z]{0,3}\d{4,}(?![^\W_])")
_ROSTER = "classroom_roster.csv"
_PROJECT_FOLDERS = ("src", "source", "include", "bin", "lib", "docs")


class Submission(NamedTuple):
    key: str
    """The same when this student's work comes again."""
    name: str
    id: str
    files: list[File]


def submissions(files: list[File], title: str, earlier: Collection[str]) -> list[Submission]:
    """`title` is the archive's or the folder's name, and `earlier` the keys of earlier runs."""
    roster = _roster(file for file in files if file.parts[-1] == _ROSTER)
    files = _without_outer_folders([file for file in files if file.parts[-1] != _ROSTER], title)
    by_top_level: dict[str, list[File]] = defaultdict(list)
    for file in files:
        by_top_level[file.parts[0]].append(file)
    found: dict[str, Submission] = {}
    others: dict[str, list[File]] = defaultdict(list)
    for top, own in by_top_level.items():
        is_file = own[0].parts == (top,)
        if match := _MOODLE.fullmatch(top) or _CANVAS.fullmatch(top):
            name = match["file"] if match.re is _MOODLE else _RESUBMITTED.sub("", match["file"])
            new = Submission(match["id"], match["name"].replace("_", " "), match["id"], [])
            renamed = [file._replace(parts=file.parts[1:] or (name or top,)) for file in own]
            found.setdefault(new.key, new).files.extend(renamed)
        elif not is_file:
            others[top] += [file._replace(parts=file.parts[1:]) for file in own]
        elif is_source(top) or is_archive(top) or top.lower().endswith(UNSUPPORTED):
            others[stem_of(top)] += own
    assignment = _assignment_prefix([*others, *(key for key in earlier if not key.isdigit())])
    for label, own in others.items():
        found[label] = Submission(label, *_identity(label.removeprefix(assignment), roster), own)
    return sorted(found.values(), key=lambda each: (each.name.casefold(), each.key))


def _without_outer_folders(files: list[File], title: str) -> list[File]:
    """Drop a folder that holds all the files, unless it is a single student's submission."""
    while len({file.parts[0] for file in files}) == 1 and len(files[0].parts) > 1:
        top = files[0].parts[0]
        inside = {file.parts[1]: len(file.parts) > 2 for file in files}
        is_project = any(
            name in _PROJECT_FOLDERS if is_folder else is_source(name)
            for name, is_folder in inside.items()
            if not (_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name))
        )
        if _MOODLE.fullmatch(top) or (is_project and top != title):
            break
        files = [file._replace(parts=file.parts[1:]) for file in files]
    return files


def _assignment_prefix(labels: list[str]) -> str:
    """GitHub Classroom calls each repository ASSIGNMENT-USERNAME."""
    shared = os.path.commonprefix(labels) if len(set(labels)) > 1 else ""  # noqa: RUF071
    return shared[: shared.rfind("-") + 1]


def _identity(label: str, roster: dict[str, tuple[str, str]]) -> tuple[str, str]:
    """A name and an id, from the roster or the label. Failing that, the label serves as both."""
    for user, identity in roster.items():
        if label.lower() == user or label.lower().endswith(f"-{user}"):
            return identity
    if number := _STUDENT_NUMBER.search(label):
        name = " ".join(label.replace(number[0], " ").replace("_", " ").split()).strip(" -()[]")
        return name or label, number[0]
    return label, label


def _roster(files: Iterable[File]) -> dict[str, tuple[str, str]]:
    """GitHub Classroom's list of students, by username."""
    roster = {}
    for source in filter(None, (file.open() for file in files)):
        with source:
            text = decode(source.read(MAX_TEXT_BYTES)).replace("\0", "")
        heading = text.lower().find("identifier")
        text = text[text.rfind("\n", 0, max(heading, 0)) + 1 :]
        separator = max(",;\t", key=text.partition("\n")[0].count)
        for row in csv.DictReader(io.StringIO(text), delimiter=separator, restval=""):
            cells = {_column(key): cell.strip() for key, cell in row.items() if key}
            if user := cells.get("github_username"):
                identifier = cells.get("identifier") or user
                roster[user.lower()] = cells.get("name") or identifier, identifier
        if not roster:
            raise Rejection(f"{_ROSTER} names nobody under github_username")
    # The longest first, so that `_identity` tries "red-team" before "team".
    return dict(sorted(roster.items(), key=lambda item: -len(item[0])))


def _column(heading: str) -> str:
    return "_".join(re.findall(r"[a-z]+", heading.lower()))
