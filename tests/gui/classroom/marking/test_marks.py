import json

import pytest

from velha_gui.classroom.marking.marks import (
    Evidence,
    Finding,
    Marks,
    Override,
    Result,
    Student,
    read_marks,
    write_marks,
)
from velha_gui.language import Phrase


def result(verdict, out_of, share=None, **override):
    finding = Finding(verdict, [Evidence(Phrase("It was withdrawn."))], share)
    return Result.of("A title", out_of, finding, Override(**override))


def test_what_is_unknown_counts_neither_way(tmp_path):
    results = {"a": result("pass", 2), "b": result("fail", 1), "c": result("unknown", 4)}
    marks = Marks(rubric="R", students=[Student(id="7", name="Ana", requirements=results)])
    write_marks(tmp_path, marks)
    stored = json.loads((tmp_path / "marks.json").read_text())
    [ana] = stored["students"]
    assert (stored["format"], ana["mark"], ana["out_of"], ana["unsettled"]) == (1, 2, 3, 4)
    assert read_marks(tmp_path) == marks
    assert not marks.students[0].is_settled


@pytest.mark.parametrize(
    ("found", "share", "override", "expected"),
    [
        ("pass", 0.5, {}, ("pass", 1, None)),
        ("pass", 0.5, {"remark": "Good"}, ("pass", 1, None)),
        ("unknown", None, {"points": 1.5}, ("pass", 1.5, "unknown")),
        ("pass", None, {"points": 0}, ("fail", 0, "pass")),
    ],
)
def test_the_teacher_has_the_last_word(found, share, override, expected):
    settled = result(found, 2, share, **override)
    assert (settled.verdict, settled.points, settled.overruled) == expected
