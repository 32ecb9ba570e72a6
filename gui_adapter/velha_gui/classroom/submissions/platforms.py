"""The names that Moodle, VPL, Canvas and Gradescope give to what they export."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import NamedTuple

import yaml

from velha_gui.classroom.submissions.archives import File, text_of
from velha_gui.classroom.submissions.labels import Person, group_of, is_about_the_work, is_year
from velha_gui.classroom.submissions.sources import is_source
from velha_gui.classroom.submissions.submission import Time
from velha_gui.errors import InputError
from velha_protocol.text import printable

GRADESCOPE_METADATA = "submission_metadata.yml"
HEADERS = (".h", ".hpp", ".hh")

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS_FILE = r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<page>(?:link|text)\.html))"
_CANVAS_ANONYMOUS = re.compile(rf"(?P<name>)(?:LATE_)?(?P<id>anon_[A-Za-z0-9]+){_CANVAS_FILE}")
_CANVAS = re.compile(
    rf"(?P<name>.+?(?:_\d\d?(?=_\d{{3,}}_\d{{4,}}_))?)_(?i:LATE_)?(?P<id>\d+){_CANVAS_FILE}"
)
"""A group's name may end in a small number, as in `team_1_106_9006_bot.py`."""
_VPL = re.compile(r"(?P<name>.+) (?P<id>\d+)(?: (?P<login>\S*))?")
_VPL_ATTEMPT = re.compile(r"\d{4}(-\d\d){5}")
_SENT_AGAIN = re.compile(r"-\d+(?=(\.\w+)?$)")


class Origin(NamedTuple):
    """What a platform says about one folder or file of its export."""

    platform: str
    key: str
    person: Person
    file_name: str = ""
    """For a file: the name that the student gave it."""
    time: Time = Time()


def origin_of(name: str, children: Iterable[str]) -> Origin | None:
    """`children` are the names inside it, if it is a folder."""
    if match := _MOODLE.fullmatch(name):
        person = Person(match["name"].replace("_", " "), match["id"] or "")
        key = person.id or f"{person.name} in Moodle"
        return Origin("Moodle", key, person, "" if match["file"][:1] == "." else match["file"])
    if any(map(_VPL_ATTEMPT.fullmatch, children)) and (match := _VPL.fullmatch(name)):
        person = Person(match["name"].replace("_", " "), match["id"], match["login"] or "")
        return Origin("VPL", person.id, person)
    if match := _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name):
        return _from_canvas(match)
    return None


def _from_canvas(match: re.Match[str]) -> Origin | None:
    name = match["name"].replace("_", " ")
    if is_about_the_work(name):
        return None  # a student's own label, such as `tp1_2026_230145_ana.zip`
    time = Time("Canvas", int(match["upload"])) if match["upload"] else Time()
    file_name = match["file"] or match["page"]
    return Origin("Canvas", match["id"], Person(name, match["id"]), file_name, time)


def without_lookalikes(origins: Mapping[str, Origin]) -> dict[str, Origin]:
    """`Ana_2026_230145_bot.py` reads like Canvas's names, but then every id is a year."""
    is_canvas = any(
        each.platform == "Canvas" and not is_year(each.key) for each in origins.values()
    )
    return {name: each for name, each in origins.items() if is_canvas or each.platform != "Canvas"}


def with_original_names(files: list[File]) -> list[File]:
    """Canvas adds `-1` to the name of a file that is sent again, which breaks `#include` and
    `import`. It is cut off, unless the sources use the name as it is, or two names would be one.
    """
    loose = [file for file in files if len(file.parts) == 1]
    if not any(_SENT_AGAIN.search(file.parts[0]) for file in loose):
        return files
    texts = {name: text_of(file) for file in loose if _may_name_files(name := file.parts[0])}
    wanted: dict[tuple[str, ...], tuple[str, ...]] = {file.parts: file.parts for file in files}
    wanted |= {file.parts: (_original_name(file.parts[0], texts),) for file in loose}
    uses = Counter(wanted.values())
    return [
        file._replace(parts=wanted[file.parts]) if uses[wanted[file.parts]] == 1 else file
        for file in files
    ]


def _may_name_files(name: str) -> bool:
    return is_source(name) or name.lower().endswith(HEADERS) or "makefile" in name.lower()


def _original_name(name: str, texts: Mapping[str, str]) -> str:
    while _SENT_AGAIN.search(name):
        stem = rf"(?<![\w-]){re.escape(PurePath(name).stem)}"
        for user, text in texts.items():
            after = r"(?![\w-])" if "makefile" in user.lower() else r"(\.[A-Za-z]|[\"'])"
            if re.search(stem + after, text):
                return name
        name = _SENT_AGAIN.sub("", name) or "file"
    return name


def gradescope_origins(metadata: File) -> dict[str, Origin]:
    """By the name of each submission's folder, whose number changes with every attempt."""
    # Gradescope may end a YAML document in the middle of the file, and start no new one.
    text = re.sub(r"(?m)^(\.\.\.|---) *$", "", text_of(metadata, megabytes=256))
    origins = {}
    try:
        # This loader gives only text, so an id keeps the zeros at its start.
        for name, details in (yaml.load(text, yaml.CBaseLoader) or {}).items():
            members = [_submitter(each) for each in details.get(":submitters") or ()]
            key = ", ".join(sorted(each.login or each.id or each.name for each in members))
            digits = re.sub(r"\D", "", details.get(":created_at", ""))[:14]
            time = Time("Gradescope", int(digits)) if digits else Time()
            origins[name] = Origin("Gradescope", key or name, group_of(members), time=time)
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        cause = f": {printable(str(error), 200)}" if isinstance(error, yaml.YAMLError) else ""
        raise InputError(f"{GRADESCOPE_METADATA} is not as Gradescope writes it{cause}") from None
    return origins


def _submitter(details: Mapping[str, str]) -> Person:
    name, sid, email = (details.get(key, "").strip() for key in (":name", ":sid", ":email"))
    return Person(name, email if sid in ("", "~", "null") else sid, email)
