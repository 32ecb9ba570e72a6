"""The marks as text for a terminal."""

from collections.abc import Iterator, Sequence

from velha_gui.classroom.marking.marks import Evidence, Marks, Result, Student
from velha_gui.language import Language
from velha_gui.results.text.tables import aligned
from velha_protocol.text import printable

_SIGNS = {"pass": ".", "fail": "X", "unknown": "?"}
_DIALOGUE_LINES = 30
_INDENT = " " * 4


def class_summary(marks: Marks, class_file: str, tr: Language) -> Iterator[str]:
    """What failed and what is unknown, and then a table of the class."""
    for student in marks.students:
        program = [class_file, "--student", student.key]
        keys_of: dict[tuple[str, str, str], list[str]] = {}
        for key, result in student.requirements.items():
            for evidence in _worth_telling(result):
                command = evidence.replay_command(program) if evidence.script else ""
                told = _SIGNS[result.verdict], tr.say(evidence.text), command
                keys_of.setdefault(told, []).append(key)
        if keys_of or student.notes:
            yield printable(f"{student.name} ({student.id})" if student.id else student.name)
        for (sign, text, command), keys in keys_of.items():
            yield printable(f"  {sign} {', '.join(keys)}: {text}")
            yield from [printable(_INDENT + command)] if command else []
        yield from (printable(f"  ! {tr.say(note)}") for note in student.notes)
    keys = list(marks.students[0].requirements)
    rows = [
        [printable(each.name), _mark(each, tr), *(_cell(each.requirements[k], tr) for k in keys)]
        for each in marks.students
    ]
    yield from ["", *aligned([[tr("Student"), tr("Mark"), *keys], *rows], [1], " ")]


def own_summary(student: Student, program: Sequence[str], tr: Language) -> Iterator[str]:
    """Each requirement, with the dialogue of those that are not met."""
    shown: list[Evidence] = []
    for result in student.requirements.values():
        points = "?" if result.verdict == "unknown" else tr.decimal(result.points)
        yield f"{_SIGNS[result.verdict]} {tr(result.title)}: {points} / {tr.decimal(result.out_of)}"
        for evidence in (each for each in result.evidence if each not in shown):
            shown += [evidence] if evidence.dialogue else []
            yield printable(_INDENT + tr.say(evidence.text))
            lines = evidence.dialogue[-_DIALOGUE_LINES:] if result.verdict != "pass" else []
            yield from (printable(f"{_INDENT}| {line.expandtabs()}").rstrip() for line in lines)
            if evidence.script:
                yield printable(_INDENT + evidence.replay_command(program))
    yield f"\n{tr('Mark')}: {_mark(student, tr)}"


def _worth_telling(result: Result) -> list[Evidence]:
    """The reason, and a game that shows it."""
    if result.overruled or result.verdict == "pass":
        return []
    games = [each for each in result.evidence if each.script]
    return result.evidence[:1] + ([] if result.evidence[0].script else games[:1])


def _mark(student: Student, tr: Language) -> str:
    mark = f"{tr.decimal(student.mark)} / {tr.decimal(student.out_of)}"
    return mark if student.is_settled else f"{mark} + {tr.decimal(student.unsettled)}?"


def _cell(result: Result, tr: Language) -> str:
    is_partial = 0 < result.points < result.out_of
    return (tr.decimal(result.points) if is_partial else _SIGNS[result.verdict]) + "*" * bool(
        result.overruled
    )
