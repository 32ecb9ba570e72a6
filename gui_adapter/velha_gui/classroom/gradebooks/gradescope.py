"""`results.json`, which an autograder on Gradescope leaves for one submission."""

import json
from collections.abc import Iterator

from velha_gui.classroom.marking.marks import Result, Student
from velha_gui.language import Language
from velha_protocol.text import printable

_STATUS = {"pass": "passed", "fail": "failed"}


def results_json(student: Student, tr: Language) -> bytes:
    """Gradescope needs a total even if a requirement is unknown. Its output then says so."""
    said = [student.remark] if student.remark else []
    if not student.is_settled:
        note = tr("This mark is not final. Points that your teacher has yet to decide: {points}.")
        said.insert(0, note.format(points=tr.decimal(student.unsettled)))
    results = {
        "score": student.mark,
        "output": "\n".join(said),
        # As text, nothing that a program printed can become a part of Gradescope's page.
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "tests": [_test(result, tr) for result in student.requirements.values()],
    }
    return json.dumps(results, indent=2).encode() + b"\n"


def _test(result: Result, tr: Language) -> dict[str, object]:
    test: dict[str, object] = {"name": tr(result.title), "max_score": result.out_of}
    if result.verdict != "unknown":
        test |= {"score": result.points, "status": _STATUS[result.verdict]}
    lines = (line for text in _output(result, tr) for line in text.splitlines() or [""])
    return test | {"output": "\n".join(printable(line.expandtabs(), 2000) for line in lines)}


def _output(result: Result, tr: Language) -> Iterator[str]:
    if result.remark:
        yield f"{tr('Your teacher writes')}: {result.remark}"
    if result.overruled:
        yield tr("Your teacher decided these points. This is what Velha saw:")
    for evidence in result.evidence:
        yield tr.say(evidence.text)
        if result.verdict != "pass":
            yield from evidence.dialogue
            if evidence.script:
                yield evidence.replay_command([tr("YOUR-PROGRAM")])
