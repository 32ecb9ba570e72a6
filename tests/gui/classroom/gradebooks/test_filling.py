"""Whose each row is, which cells may change, and what becomes of the teacher's file."""

import json

import pytest

from gui.classroom.gradebooks.platforms import (
    ENGLISH,
    NAMES,
    canvas_sheet,
    moodle_imports,
    moodle_sheet,
)
from gui.classroom.marked import result, student
from velha_gui.classroom.marking.marks import Evidence
from velha_gui.errors import InputError
from velha_gui.language import Phrase

WITH_NUMBERS = moodle_sheet(ENGLISH, "id name number email status grade max open graded")
ANA = student("Ana Silva", 71, 8)


@pytest.mark.parametrize(
    ("people", "grades", "said"),
    [
        ([("Ana", "2301"), ("Student 1", "BIA@example.org")], {71: 10, 72: 20}, "no mark: Caio"),
        ([("Bits", "2301, 2303")], {71: 10, 73: 10}, "no mark: Bia Gonçalves (72)."),
        ([("Bits", "2301, 2309")], {71: 10}, "groups is not in the gradebook: Bits (2301, 2309)."),
        ([("Silva, Ana", "ana99"), ("Bia", "b")], {71: 10}, "check them: Silva, Ana (ana99)."),
        ([("Ana Silva", "2301"), ("Caio Magi", "")], {71: 10, 73: 20}, "check them: Caio Magi."),
        ([("Ana", "2301"), ("Caio Magi", "2309")], {71: 10}, "gradebook: Caio Magi (2309)."),
        ([("Ana", "2301"), ("Caio Magi", "2302")], {71: 10}, "gradebook: Caio Magi (2302)."),
        ([("A", "2301"), ("B", "2301, 2302")], {72: 20}, "their ids: A (2301); B (2301, 2302)."),
        ([("Ana", "2301"), ("Ana Silva", "")], {71: 10}, "their ids: Ana Silva."),
    ],
    ids=str,
)
def test_who_gets_which_row(teacher, people, grades, said):
    students = [student(*who, points) for points, who in enumerate(people, 1)]
    assert moodle_imports(teacher.hand_back(students, WITH_NUMBERS)) == grades
    assert said in teacher.said
    assert said in (teacher.out / "overview.html").read_text("utf-8")


def test_namesakes_are_not_matched_by_name(teacher):
    sheet = moodle_sheet(names={71: "Ana Silva", 72: "Ana Silva", 73: "Rui Paz"})
    filled = teacher.hand_back([student("Ana Silva", ""), student("Rui Paz", "")], sheet)
    assert moodle_imports(filled) == {73: 100}


def test_a_mark_with_an_unknown_is_not_written_and_an_earlier_one_is_taken_back(teacher):
    unsure = student("Ana Silva", 71, requirements={"a": result(9, 9), "b": result(None, 1)})
    assert teacher.hand_back([unsure], moodle_sheet()) == moodle_sheet()
    assert "still unknown: Ana Silva (71)." in teacher.said
    assert moodle_imports(teacher.hand_back([ANA])) == {71: 80}
    assert teacher.hand_back([unsure]) == moodle_sheet()
    assert "still unknown: Ana Silva (71)." in teacher.said


def test_our_own_grades_follow_the_marks_and_the_teachers_stay(teacher):
    def marks(points):
        return [student(name, number, points) for number, name in NAMES.items()]

    teacher.hand_back(marks(5), moodle_sheet(grade=["", "", "50.00"]))
    downloaded_again = moodle_sheet(grade=["50", "55", "50"])
    filled = teacher.hand_back(marks(6), downloaded_again)
    assert moodle_imports(filled) == {71: 60, 72: 55, 73: 50}
    assert "--overwrite: Bia Gonçalves (72): 55 ≠ 60.00; Caio" in teacher.said
    assert set(moodle_imports(teacher.hand_back(marks(6), overwrite=True)).values()) == {60}


def test_a_grade_moves_when_an_id_is_corrected(teacher):
    teacher.hand_back([student("Bits", 71)], moodle_sheet())
    assert moodle_imports(teacher.hand_back([student("Bits", 72)])) == {72: 100}
    assert "on the platform too: Ana Silva (71)." in teacher.said


def test_every_version_that_the_teacher_gave_is_kept_once(teacher):
    first, second = moodle_sheet(), moodle_sheet(comment="Late")
    teacher.file.touch(0o600)
    for points, sheet in enumerate([first, None, first, second, None]):
        teacher.hand_back([student("Ana Silva", 71, points)], sheet)
    kept = sorted((teacher.out / "originals").iterdir())
    assert {path.name: path.read_bytes() for path in kept} == {
        "grades.csv": first,
        "grades.2.csv": second,
    }
    assert {path.stat().st_mode for path in kept} == {teacher.file.stat().st_mode}
    assert teacher.file.stat().st_mode & 0o077 == 0


def test_no_users_text_enters_the_sheet_or_acts_on_the_terminal(teacher):
    sheet = moodle_sheet(names={71: "=1+1", 72: "\x1b[2J x"})
    filled = teacher.hand_back([student("=cmd()", 71, remark="=2+2")], sheet)
    assert filled.replace(b"100.00,100.00", b",100.00") == sheet
    assert "\\x1b[2J" in teacher.said


@pytest.mark.parametrize(
    ("sheet", "error"),
    [
        (b"", "neither Moodle's"),
        (b"id,name,grade\n71,Ana Silva,\n", "neither Moodle's"),
        (b"\xff\xfe\0\xd8A", "neither Moodle's"),
        (b'"' * 100_001, "neither Moodle's"),
        (b"PK\3\4", "only CSV"),
        (b"x" * (9 << 20), "limit of 8 MB"),
        (b"," * (2 << 20), "limit of 1,000,000 cells"),
        (moodle_sheet(ENGLISH, "id name status grade graded"), "same maximum"),
        (moodle_sheet(max=["10", "20", "10"]), "same maximum"),
        (moodle_sheet().replace(b"Ana Silva", b"Silva,Ana"), "row 2 has more cells"),
        (canvas_sheet().replace(b"Points Possible", b""), "no row Points Possible"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(teacher, sheet, error):
    with pytest.raises(InputError, match=error):
        teacher.hand_back([ANA], sheet)
    assert teacher.file.read_bytes() == sheet


def test_gradescope_gets_each_requirement_and_no_score_for_an_unknown_one(teacher):
    seen = Evidence(Phrase("It took no win."), dialogue=["> 5", "<b>\x1b[2J"], script="5")
    requirements = {
        "board": result(2, 2, title="Board"),
        "wins": result(0, 3, seen, title="Wins", remark="See line 7."),
        "blocks": result(None, 5, title="Blocks"),
    }
    teacher.hand_back([student("Ana", 71, requirements=requirements, notes=[Phrase("Copied?")])])
    text = (teacher.out / "gradescope/ana-71/results.json").read_text()
    results = json.loads(text)
    assert (results["score"], results["test_output_format"]) == (2, "text")
    assert "not final" in results["output"]
    assert [(each["name"], each.get("score"), each["max_score"]) for each in results["tests"]] == [
        ("Board", 2, 2),
        ("Wins", 0, 3),
        ("Blocks", None, 5),
    ]
    assert "See line 7.\nIt took no win.\n> 5\n<b>\\x1b[2J" in results["tests"][1]["output"]
    assert "Copied" not in text
