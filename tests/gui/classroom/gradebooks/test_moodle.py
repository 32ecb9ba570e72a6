"""Moodle's worksheet and its zip of feedback, against the rules of Moodle's importers."""

import csv

import pytest

from gui.classroom.gradebooks.platforms import (
    COLUMNS,
    ENGLISH,
    ESTONIAN,
    NAMES,
    PORTUGUESE,
    RUSSIAN,
    USUAL,
    as_csv,
    moodle_imports,
    moodle_rows,
    moodle_sheet,
    moodle_takes_feedback,
)
from gui.classroom.handing_in import Class
from gui.classroom.marked import student
from velha_gui.errors import InputError

CLASS = [student(NAMES[71], 71, 7.25), student(NAMES[72], 72, 0), student(NAMES[73], 73)]
GRADES = {71: 72.5, 72: 0, 73: 100}
GROUPS = "id name email status group grade max open sent graded"


def entered(place, *folders, **options):
    """The students of a class that came in these folders, with 1, 2, 3… points."""
    course = Class(place)
    course.enter("download.zip", [f"{folder}/bot.py" for folder in folders], **options)
    return [student(*who, points) for points, who in enumerate(sorted(course.students), 1)]


def feedback(teacher, parts_needed=4):
    return moodle_takes_feedback((teacher.out / "moodle-feedback.zip").read_bytes(), parts_needed)


@pytest.mark.parametrize(
    "language", [ENGLISH, PORTUGUESE, ESTONIAN, RUSSIAN], ids=lambda each: each.no
)
@pytest.mark.parametrize(
    "columns",
    [
        USUAL,
        " ".join(COLUMNS),
        "id name status grade max open graded",
        "id status grade max open graded",
    ],
    ids=["usual", "all", "fewest", "blind"],
)
def test_only_the_grades_change_and_moodle_takes_them(teacher, language, columns):
    filled = teacher.hand_back(CLASS, moodle_sheet(language, columns))
    texts = [f"{grade:.2f}".replace(".", language.point) for grade in GRADES.values()]
    assert filled == moodle_sheet(language, columns, grade=texts)
    assert moodle_imports(filled, language) == GRADES
    assert "has the marks of 3 of its 3 students" in teacher.said


@pytest.mark.parametrize(
    ("encoding", "start", "form"),
    [
        ("cp1252", "", {"delimiter": ";", "lineterminator": "\r\n"}),
        ("utf-16-le", "\ufeff", {"delimiter": "\t", "lineterminator": "\r\n"}),
        ("utf-16-be", "\ufeff", {}),
        ("utf-8", "", {"quoting": csv.QUOTE_ALL}),
        ("utf-8", "sep=;\n\nTurma A;;\n", {"delimiter": ";"}),
        ("mac-roman", "", {"lineterminator": "\r"}),
    ],
)
@pytest.mark.parametrize("has_last_line_end", [True, False])
def test_a_sheet_stays_as_a_spreadsheet_saved_it(teacher, encoding, start, form, has_last_line_end):
    def saved(**cells):
        text = start + as_csv(moodle_rows(PORTUGUESE, max="20", **cells), **form)
        return (text if has_last_line_end else text.rstrip("\r\n")).encode(encoding)

    assert teacher.hand_back(CLASS, saved()) == saved(grade=["14.5", "0", "20"])
    assert ("usual encoding" in teacher.said) == ("quoting" not in form)


def test_a_lone_students_id_number_is_not_taken_for_the_maximum(teacher):
    columns = "id name email number status grade max open graded"
    sheet = moodle_sheet(RUSSIAN, columns, {71: "Ana Silva"}, email="")
    assert moodle_imports(teacher.hand_back(CLASS[:1], sheet), RUSSIAN) == {71: 72.5}


@pytest.mark.parametrize("language", [ENGLISH, RUSSIAN], ids=lambda each: each.no)
def test_a_scale_is_refused(teacher, language):
    with pytest.raises(InputError, match="graded with a scale"):
        teacher.hand_back(CLASS, moodle_sheet(language, max="1\n2\n3", grade=["2", "", ""]))


@pytest.mark.parametrize("language", [PORTUGUESE, RUSSIAN], ids=lambda each: each.no)
@pytest.mark.parametrize("columns", [USUAL, " ".join(COLUMNS)], ids=["usual", "all"])
def test_a_grade_that_cannot_be_changed_is_left_and_listed(teacher, language, columns):
    sheet = moodle_sheet(language, columns, open=[language.yes, language.no, language.yes])
    assert set(moodle_imports(teacher.hand_back(CLASS, sheet, overwrite=True), language)) == {
        71,
        73,
    }
    assert "be changed: Bia Gonçalves (72)." in teacher.said


@pytest.mark.parametrize("columns", [USUAL, "id status grade max open graded"])
def test_a_blind_download_fits_the_sheet_before_and_after_the_names_are_shown(
    teacher, tmp_path, columns
):
    students = entered(tmp_path, *(f"Participant_{n}_assignsubmission_file" for n in (71, 73)))
    filled = teacher.hand_back(students, moodle_sheet(ENGLISH, columns))
    assert moodle_imports(filled) == {int(each.id): 10 * each.mark for each in students}
    assert set(feedback(teacher)) == {71, 73}


@pytest.mark.parametrize("language", [ENGLISH, RUSSIAN], ids=lambda each: each.no)
@pytest.mark.parametrize("columns", [GROUPS, "id status group marker grade max state open graded"])
def test_a_groups_members_get_its_mark_and_the_participant_with_its_number_does_not(
    teacher, tmp_path, language, columns
):
    students = entered(tmp_path, "Os Bits_72_assignsubmission_file")
    sheet = moodle_sheet(language, columns, group=["O's Bits", "Bytes", "O's Bits"])
    assert moodle_imports(teacher.hand_back(students, sheet), language) == {71: 10, 73: 10}
    assert set(feedback(teacher)) == {72}


def test_a_class_file_alone_does_not_turn_a_groups_number_into_a_participants(teacher):
    sheet = moodle_sheet(ENGLISH, GROUPS, group=["Bits", "New", "New"])
    filled = teacher.hand_back([student("Bits", 72), student("Old", 73)], sheet)
    assert moodle_imports(filled) == {71: 100}


def test_blind_groups_are_found_though_the_statuses_differ_as_names_would(teacher, tmp_path):
    cells = {"status": ["late", "graded", "new"], "group": ["Bits", "Bytes", "Bits"]}
    sheet = moodle_sheet(RUSSIAN, "id status group grade max open graded", **cells)
    filled = teacher.hand_back(entered(tmp_path, "Bits_72_assignsubmission_file"), sheet)
    assert moodle_imports(filled, RUSSIAN) == {71: 10, 73: 10}


def test_a_renamed_group_is_nobodys(teacher, tmp_path):
    students = entered(tmp_path, "Bits_5_assignsubmission_file", "Old_72_assignsubmission_file")
    sheet = moodle_sheet(ENGLISH, GROUPS, group=["Bits", "New", "New"])
    assert moodle_imports(teacher.hand_back(students, sheet)) == {71: 10}
    assert "not found in the gradebook: Old (72)." in teacher.said


def test_a_roster_of_single_students_does_not_take_a_groups_rows(teacher, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("id,name\nana@example.org,Ana Silva\n")
    entered(tmp_path, "Bits_5_assignsubmission_file", roster=roster)
    students = [student("Ana Silva", "ana@example.org", None), student("Bits", 5)]
    filled = teacher.hand_back(students, moodle_sheet(ENGLISH, GROUPS, group="Bits"))
    assert moodle_imports(filled) == dict.fromkeys(NAMES, 100)
    assert "Ana" not in teacher.said


def test_moodles_number_still_serves_when_a_roster_has_given_another_id(teacher, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("id,name\n73,Ana Silva\n")
    students = entered(tmp_path, "Ana Silva_71_assignsubmission_file", roster=roster)
    assert [each.id for each in students] == ["73"]
    assert moodle_imports(teacher.hand_back(students, moodle_sheet())) == {71: 10}
    assert set(feedback(teacher)) == {71}


def test_the_worksheet_of_another_assignment_is_refused(teacher, tmp_path):
    students = entered(tmp_path, "Ana Silva_12_assignsubmission_file")
    with pytest.raises(InputError, match="no student of this class"):
        teacher.hand_back(students, moodle_sheet())
    assert teacher.file.read_bytes() == moodle_sheet()


@pytest.mark.parametrize(("ending", "parts_needed"), [("", 4), ("_", 5)])
def test_each_page_reaches_its_student(teacher, tmp_path, ending, parts_needed):
    course = Class(tmp_path)
    course.enter("all.zip", [f"{NAMES[n]}_{n}_assignsubmission_file{ending}/a.py" for n in NAMES])
    course.enter("Rui Lopes 2309.zip", ["bot.py"])
    course.edit('"Ana Silva"', '"../a_72_b/c"')
    teacher.hand_back([student("../a_72_b/c", 71), *CLASS[1:], student("Rui Lopes", 2309)])
    pages = feedback(teacher, parts_needed)
    assert set(pages) == set(NAMES)
    assert b"<h1>../a_72_b/c</h1>" in pages[71]
    assert pages[73] == (teacher.out / "feedback/caio-magi-73.html").read_bytes()
    assert "Moodle's number for them is not known: Rui Lopes." in teacher.said


@pytest.mark.parametrize("columns", [USUAL, GROUPS])
def test_the_sheet_gives_the_zip_its_numbers_unless_there_are_groups(teacher, columns):
    pair = student("Bits", "ana@example.org, caio@example.org")
    teacher.hand_back([pair], moodle_sheet(ENGLISH, columns))
    if columns == USUAL:
        assert set(feedback(teacher)) == {71, 73}
    else:
        assert not list(teacher.out.glob("*.zip"))
