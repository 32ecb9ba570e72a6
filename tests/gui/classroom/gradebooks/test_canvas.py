"""The export of Canvas's gradebook, against the rules of Canvas's importer."""

import pytest

from gui.classroom.gradebooks.platforms import as_csv, canvas_imports, canvas_rows, canvas_sheet
from gui.classroom.handing_in import Class
from gui.classroom.marked import student
from velha_gui.errors import InputError

CLASS = [student("silvaana", 106, 7.25), student("goncalvesbia", 107, 0), student("magicaio", 108)]
VELHA = "Velha (501)"
SEVERAL = {"Quiz (500)": "5.00", VELHA: "20.00", "Velha 2 (502)": "", "Quiz (503)": "5.00"}


@pytest.mark.parametrize("posting", [True, False])
@pytest.mark.parametrize("split_names", [True, False])
def test_only_the_grades_change_and_canvas_takes_them(teacher, posting, split_names):
    form = {"posting": posting, "split_names": split_names}
    filled = teacher.hand_back(CLASS, canvas_sheet(**form))
    assert filled == canvas_sheet(grades={VELHA: ["14.50", "0.00", "20.00"]}, **form)
    assert canvas_imports(filled) == {106: 14.5, 107: 0, 108: 20}
    assert "3 of its 3 students" in teacher.said
    assert "Test" not in teacher.said


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("points", "grade"), [("20,00", 14.5), ("1.000,00", 725), ("1,000.00", 725)]
)
def test_the_numbers_are_written_as_the_sheet_writes_them(teacher, separator, points, grade):
    sheet = as_csv(canvas_rows({VELHA: points}), delimiter=separator).encode("utf-8-sig")
    filled = teacher.hand_back(CLASS, sheet)
    assert canvas_imports(filled)[106] == grade
    assert f"{grade:.2f}".replace(".", points[-3]).encode() in filled


def test_a_row_that_ends_before_the_grade_is_made_long_enough(teacher):
    sheet = b"Student,ID,Section,Quiz (5),Velha (501)\nPoints Possible,,,1,10\nAna,106,A\n"
    assert teacher.hand_back(CLASS, sheet, assignment="501") == sheet[:-1] + b",,7.25\n"


@pytest.mark.parametrize(
    "choice", [{"assignment": "501"}, {"assignment": "velha"}, {"answers": ["quiz", VELHA]}]
)
def test_the_teacher_chooses_among_several_assignments_once(teacher, choice):
    filled = teacher.hand_back(CLASS, canvas_sheet(SEVERAL), **choice)
    assert filled == canvas_sheet(SEVERAL, {VELHA: ["14.50", "0.00", "20.00"]})
    assert teacher.hand_back(CLASS, canvas_sheet(SEVERAL)) == filled


@pytest.mark.parametrize(
    ("assignments", "grades", "wanted", "error"),
    [
        (SEVERAL, None, "", r"several assignments\. Give --assignment .* Quiz \(500\); Velha"),
        ({"Quiz (500)": "5", VELHA: ""}, None, "", "several assignments"),
        (SEVERAL, None, "Quiz", "several assignments called 'Quiz'"),
        (None, None, "Quiz", "no assignment 'Quiz'"),
        (SEVERAL, None, "502", "has no points"),
        ({VELHA: "0.00"}, None, "", "has no points"),
        ({"Final Score Four (501)": "20"}, None, "", "imports no column with 'Final Score'"),
        (None, {VELHA: ["N/A"] * 4}, "", "graded anonymously"),
    ],
)
def test_a_column_is_never_guessed_or_filled_in_vain(teacher, assignments, grades, wanted, error):
    with pytest.raises(InputError, match=error):
        teacher.hand_back(CLASS, sheet := canvas_sheet(assignments, grades), assignment=wanted)
    assert teacher.file.read_bytes() == sheet


def test_one_who_is_excused_or_has_no_such_assignment_gets_no_grade(teacher):
    sheet = canvas_sheet(grades={VELHA: ["EX", "N/A", "3.00"]})
    filled = teacher.hand_back(CLASS, sheet, overwrite=True)
    assert canvas_imports(filled) == {106: "EX", 107: "N/A", 108: 20}
    assert "be changed: Silva, Ana (106); Gonçalves, Bia (107)." in teacher.said


@pytest.mark.parametrize("has_roster", [True, False])
def test_only_a_roster_knows_the_other_members_of_a_group(teacher, tmp_path, has_roster):
    roster = tmp_path / "roster.csv"
    roster.write_text("id,name,group_name\n2301,Ana Silva,Team 1\n2303,Caio Magi,Team 1\n")
    course = Class(tmp_path)
    course.enter("all.zip", ["team1_106_9006_bot.py"], roster=roster if has_roster else None)
    filled = teacher.hand_back([student(*who) for who in course.students], canvas_sheet())
    assert canvas_imports(filled) == ({106: 20, 108: 20} if has_roster else {106: 20})
    assert ("Mägi, Caio (108)" in teacher.said) != has_roster
