"""`overrides.toml`: the teacher's verdicts and remarks. We add a line for each open question."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from velha_gui.classroom.marking.marks import Override, Student
from velha_gui.classroom.marking.rubric import REMARK, REST, Rubric, as_number
from velha_gui.errors import InputError
from velha_gui.language import Language
from velha_gui.referee.config.class_file import class_text, keys_as_flags, load_toml
from velha_gui.validation import errors_in, refuse_unknown
from velha_protocol.files import replace_file
from velha_protocol.text import printable, quoted

OVERRIDES = "overrides.toml"
EVERYBODY = "everybody"

_OPEN = "?"
_LONGEST_REMARK = 10_000
_HEADING = """\
# Your verdicts and remarks. `velha-referee mark` keeps them, and never changes one.
# Replace each "?" with "pass", "fail" or a number of points, and run the same command again.
# You can add any other requirement, and a table for any other student:
#
#   ["230145"]
#   wins = "pass"
#   board = { points = 0.5, remark = "The rows are upside down." }
#   rest = "fail"        # each requirement that is still unknown
#   remark = "Well done."
#
# [everybody] settles what is unknown of each program that ran.
"""


class Decisions(NamedTuple):
    """One table of the file."""

    overrides: Mapping[str, Override] = {}
    remark: str = ""

    def on(self, key: str, is_unknown: bool) -> Override:
        own = self.overrides.get(key, Override())
        if own.decides or not is_unknown:
            return own
        rest = self.overrides.get(REST, Override())
        return Override(rest.verdict, rest.points, own.remark or rest.remark)

    def joined_with(self, other: "Decisions") -> "Decisions":
        """Another table of the same student. Raises `ValueError` if one would hide the other."""
        twice = [*self.overrides.keys() & other.overrides.keys()]
        twice += [REMARK] * bool(self.remark and other.remark)
        if twice:
            raise ValueError(f"both tables have {min(twice)}: keep it in only one")
        return Decisions({**self.overrides, **other.overrides}, self.remark or other.remark)


def read_overrides(folder: Path, rubric: Rubric) -> dict[str, Decisions]:
    """By the student's id or name, or `EVERYBODY`. Raises `InputError` for any mistake."""
    if not (path := folder / OVERRIDES).exists():
        return {}
    decisions = {}
    with errors_in(path, InputError):
        for student, table in load_toml(path).items():
            if not isinstance(table, dict):
                raise ValueError(f'put {quoted(student)} below a student\'s id, such as ["230145"]')
            key = EVERYBODY if student.lower() == EVERYBODY else student.strip()
            with errors_in(f"[{printable(student, 60)}]"):
                decisions[key] = _decisions(keys_as_flags(table), rubric)
    return decisions


def ask_about_the_unknown(
    folder: Path, students: Sequence[Student], left_out: set[str], tr: Language
) -> None:
    """Bring the lines with "?" up to date, and leave every other line as it is."""
    path = folder / OVERRIDES
    before = class_text(path) if path.exists() else ""
    document: Any = tomlkit.parse(before or _HEADING)
    questions: dict[str, dict[str, str]] = {}
    ran = [each for each in students if each.key not in left_out]
    for student in students:
        reasons = {
            key: tr.say(result.evidence[0].text)
            for key, result in student.requirements.items()
            if result.verdict == "unknown" and result.out_of
        }
        for key, reason in reasons.items():
            if student.key in left_out:
                questions[student.key] = {REST: reason}
            elif ran[1:] and all(_is_unknown_alike(each, student, key) for each in ran):
                questions.setdefault(EVERYBODY, {})[key] = reason
            else:
                name = student.name if student.name in document else student.key
                questions.setdefault(name, {})[key] = reason
    for name, table in list(document.items()):
        stale = [k for k in table if table[k] == _OPEN and k not in questions.get(name, {})]
        for key in stale:
            del table[key]
        if stale and not table.as_string().strip():
            del document[name]
    names = {student.id: student.name for student in students if student.id}
    for name, reasons in questions.items():
        if name not in document:
            table = tomlkit.table()
            document[name] = table.comment(printable(names[name])) if name in names else table
        for key, reason in reasons.items():
            if key not in keys_as_flags(document[name]):
                document[name][key] = tomlkit.item(_OPEN).comment(printable(reason, 200))
    if (text := tomlkit.dumps(document)) != before:
        replace_file(path, [text])


def _is_unknown_alike(one: Student, other: Student, key: str) -> bool:
    ours, theirs = one.requirements[key], other.requirements[key]
    return ours.verdict == "unknown" and ours.evidence == theirs.evidence


def _decisions(table: dict[str, Any], rubric: Rubric) -> Decisions:
    remark = _remark(table.pop(REMARK, ""))
    decided = {key: value for key, value in table.items() if value != _OPEN}
    refuse_unknown(decided, [*rubric.requirements, REST], "requirement")
    overrides = {}
    for key, value in decided.items():
        with errors_in(key):
            overrides[key] = _override(value, 0 if key == REST else rubric.requirements[key].points)
    return Decisions(overrides, remark)


def _override(value: object, most: float) -> Override:
    table = keys_as_flags(value) if isinstance(value, dict) else {"verdict": value}
    refuse_unknown(table, ["verdict", "points", REMARK])
    override = Override(remark=_remark(table.pop(REMARK, "")))
    for given in table.values():
        match as_number(given):
            case str(word) if word.strip().lower() in ("pass", "fail"):
                override.verdict = "pass" if word.strip().lower() == "pass" else "fail"
            case int(points) | float(points) if (
                not isinstance(points, bool) and 0 <= points <= most
            ):
                override.points = points
            case other if other != _OPEN:
                points_too = f", or points from 0 to {most:g}" if most else ""
                raise ValueError(f'write "pass" or "fail"{points_too}, not {quoted(str(given))}')
    return override


def _remark(value: object) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_REMARK:
        raise ValueError(f"{REMARK} needs text in quotes, of up to {_LONGEST_REMARK:,} characters")
    return value.strip()
