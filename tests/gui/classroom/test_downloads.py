"""Who is found in a download, and with which files."""

import pytest

from gui.classroom.handing_in import Class, zipped
from velha_gui.classroom.submissions.rejection import Rejection
from velha_gui.errors import InputError

MOODLE = "_assignsubmission_file"
ROSTER = "Class 2026\r\nIdentifier;GitHub_Username;Name\r\n\r\n2024001;Red-Team;Equipe Ação\r\n"
GRADESCOPE = """\
---
submission_9001:
  :submitters:
  - :name: Ana Silva
    :sid: '02301'
    :email: ana@example.org
  :created_at: 2026-05-01 10:00:00.000000000 Z
...
submission_9002:
  :submitters:
  - :name: Bia
    :sid:
    :email: bia@example.org
submission_9003:
  :submitters:
  - {":name": Caio, ":sid": 2303}
  - {":name": Duda, ":sid": 2304}
"""
A_AND_B = {("A", "2301"): "main.py", ("B", "2302"): "main.py"}
ZIPPED = zipped({"main.py": ""})

DOWNLOADS = {
    "moodle": (
        [f"Equipe Ac\u0327a\u0303o_71{MOODLE}_/a.c", "__MACOSX/x/._a.c", f"Bia_72{MOODLE}_b.c"],
        {("Equipe Ação", "71"): "a.c", ("Bia", "72"): "b.c"},
    ),
    "moodle's groups": (
        [
            f"Team Red_7{MOODLE}/a.c",
            f"Default group{MOODLE}/b.c",
            "Default group_assignsubmission_onlinetext/onlinetext.html",
            f"Team Blue{MOODLE}_a.c",
            f"Team Blue{MOODLE}_b.c",
        ],
        {
            ("Team Red", "7"): "a.c",
            ("Default group", ""): "b.c onlinetext.html",
            ("Team Blue", ""): "a.c b.c",
        },
    ),
    "canvas": (
        [
            *("team_red_106_9006_bot.py", "team_red_106_9007_board.py", "3d_107_9008_a.py"),
            *("blue_LATE_8_902_Main-1.java", "team_1_109_9010_a.py", "ana_110_9011_2026_a.py"),
            *("bia_111_link.html", "caio_LATE_112_text.html"),
        ],
        {
            ("team red", "106"): "board.py bot.py",
            ("3d", "107"): "a.py",
            ("blue", "8"): "Main.java",
            ("team 1", "109"): "a.py",
            ("ana", "110"): "2026_a.py",
            ("bia", "111"): "link.html",
            ("caio", "112"): "text.html",
        },
    ),
    "canvas, anonymous": (
        ["anon_aB3xZ_9001_a.py", "anon_aB3xZ_9002_b.py", "LATE_anon_12345_9003_a.py"],
        {("Student 2", "anon_aB3xZ"): "a.py b.py", ("Student 1", "anon_12345"): "a.py"},
    ),
    "labels that read like canvas": (
        ["tp1_2026_230145_ana.py", "tp1_2026_230177_bia.py"],
        {
            ("ana", "230145"): "tp1_2026_230145_ana.py",
            ("bia", "230177"): "tp1_2026_230177_bia.py",
        },
    ),
    "gradescope": (
        {f"export/submission_900{n}/a.py": str(n) for n in (1, 2, 3)}
        | {"export/submission_metadata.yml": GRADESCOPE},
        {
            ("Ana Silva", "02301"): "a.py",
            ("Bia", "bia@example.org"): "a.py",
            ("Caio, Duda", "2303, 2304"): "a.py",
        },
    ),
    "github": (
        ["all/t1-red-team/a.c", "all/t1-blue/src/a.c", ("all/classroom_roster.csv", ROSTER)],
        {("Equipe Ação", "2024001"): "a.c", ("Student 1", "blue"): "src/a.c"},
    ),
    "a login that ends in another": (
        ["t1-old-red-team/a.c", "t1-blue/a.c", ("classroom_roster.csv", ROSTER)],
        {
            ("Student 1", "blue"): "a.c",
            ("Student 2", "old-red-team"): "a.c",
            ("Equipe Ação", "2024001"): "",
        },
    ),
    "a student's own roster": (
        ["t1-red-team/a.c", "t1-blue/a.c", ("t1-blue/classroom_roster.csv", ROSTER)],
        {("Student 1", "blue"): "a.c classroom_roster.csv", ("Student 2", "red-team"): "a.c"},
    ),
    "a student's own roster, alone": (
        ["blue/a.c", ("blue/roster.csv", ROSTER)],
        {("blue", ""): "a.c roster.csv"},
    ),
    "a student's own download": (
        [f"A_2301/A_71{MOODLE}/a.c", "B_2302/a.c"],
        {("A", "2301"): f"A_71{MOODLE}/a.c", ("B", "2302"): "a.c"},
    ),
    "logins with a year": (
        ["tp1-a-2004/a.c", "tp1-b-2004/a.c"],
        {("Student 1", "a-2004"): "a.c", ("Student 2", "b-2004"): "a.c"},
    ),
    "a year that all share": (
        ["TP1_2026_A_230145/a.c", "TP1_2026_B_230177/a.c", "TP1_2026_C/a.c"],
        {("A", "230145"): "a.c", ("B", "230177"): "a.c", ("C", ""): "a.c"},
    ),
    "a course that all share": (
        ["MC102030_A_2001/a.c", "MC102030_B_2002/a.c"],
        {("A", "2001"): "a.c", ("B", "2002"): "a.c"},
    ),
    "ids stay out of names": (
        ["2301/a.c", "bia@example.org/a.c", "mariana230145/a.c", "Caio (2303) 20261115/a.c"],
        {
            ("Student 1", "2301"): "a.c",
            ("Student 2", "bia@example.org"): "a.c",
            ("mariana", "230145"): "a.c",
            ("Caio", "2303"): "a.c",
        },
    ),
    "a pair": (["Ana_2301_Bia_2302/a.c"], {("Ana Bia", "2301, 2302"): "a.c"}),
    "namesakes": (
        ["Ana Silva_2301/a.c", "Ana Silva_2302/a.c"],
        {("Ana Silva", "2301"): "a.c", ("Ana Silva (2)", "2302"): "a.c"},
    ),
    "loose files": (
        ["A_2301_main.c", "A_2301_board.c", "A_2301_board.h", "bia.py"],
        {("A", "2301"): "A_2301_board.c A_2301_board.h A_2301_main.c", ("bia", ""): "bia.py"},
    ),
    "what cannot be built": (
        [
            "D_2304.ipynb",
            "E_2305.js",
            "F_2307.py.txt",
            "G_2308.pdf",
            "H_2309/",
            "I_2310/.a",
            "j.js",
        ],
        {
            ("D", "2304"): "D_2304.ipynb",
            ("E", "2305"): "E_2305.js",
            ("F", "2307"): "F_2307.py.txt",
            ("G", "2308"): "G_2308.pdf",
            ("H", "2309"): "",
            ("I", "2310"): "",
            ("j", ""): "j.js",
        },
    ),
    "a folder for each section": (
        ["am/A_2301/main.py", "am/B_2302/main.py", "pm/C_2303/a.c", "pm/D_2304/a.c"],
        A_AND_B | {("C", "2303"): "a.c", ("D", "2304"): "a.c"},
    ),
    "sections with a number, loose files or one student": (
        [
            "T101010/A_2301/main.py",
            "T101010/B_2302/main.py",
            "pm/C_2303.c",
            "pm/D_2304.c",
            "x/E_2305/a.c",
        ],
        A_AND_B | {("C", "2303"): "C_2303.c", ("D", "2304"): "D_2304.c", ("E", "2305"): "a.c"},
    ),
    "gradescope without its metadata": (
        ["submission_9001/a.c", "submission_9002/a.c"],
        {("Student 1", ""): "a.c", ("Student 2", ""): "a.c"},
    ),
    "one who did not name the file": (
        ["main.py", "bia.py", "caio.py"],
        {("main", ""): "main.py", ("bia", ""): "bia.py", ("caio", ""): "caio.py"},
    ),
    "a download inside another": (
        [
            (
                "CS-TP1-12345.zip",
                zipped({f"A_2301{MOODLE}/main.py": "", f"B_2302{MOODLE}/main.py": ""}),
            )
        ],
        A_AND_B,
    ),
    "vpl": (
        [
            "Silva Ana 57 asilva/2026-04-30-23-00-00/older.py",
            "Silva Ana 57 asilva/2026-05-01-09-00-00/a.py",
            "Silva Ana 57 asilva/2026-05-01-09-00-00.ceg/grade.txt",
            "Report.txt",
        ],
        {("Silva Ana", "57"): "a.py"},
    ),
    "other attempts": (
        [
            *("A_2301/2026-9-30/old.py", "A_2301/2026-10-01/main.py"),
            *("B_2302/attempt 9/old.py", "B_2302/attempt 10/main.py"),
        ],
        A_AND_B,
    ),
}


def file_names(students):
    return {who: " ".join(sorted(files)) for who, files in students.items()}


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path)


@pytest.mark.parametrize("kind", DOWNLOADS)
def test_each_student_is_found_and_a_second_run_changes_nothing(room, kind):
    files, students = DOWNLOADS[kind]
    if isinstance(files, list):
        files = dict(each if isinstance(each, tuple) else (each, f"# {each}") for each in files)
    room.enter("submissions.zip", files)
    assert file_names(room.students) == students
    written = (room.out / "class.toml").read_text()
    room.enter("submissions.zip")
    assert (room.out / "class.toml").read_text() == written


def test_too_many_students_are_refused(room):
    with pytest.raises(InputError, match="at most 500 students"):
        room.enter("w.zip", [f"S_{230000 + number}.py" for number in range(501)])


def test_a_tar_of_zips_is_a_class(room):
    room.enter("all.tar", {"A_2301.zip": ZIPPED, "B_2302.zip": ZIPPED, "C_2303.zip": ZIPPED})
    assert set(room.students) == {("A", "2301"), ("B", "2302"), ("C", "2303")}


@pytest.mark.parametrize(
    "files",
    [
        ["main.py"],
        ["minimax.py", "random_bot.py", "report.pdf"],
        ["src/a.c", "Makefile"],
        ["velha/foo.py"],
        ["D_2304/foo.py", "D_2304/bar.py", "D_2304/main.py"],
        ["main.py", "board/a.py", "search/b.py", "weights_64_32_best.txt"],
        ["2026-05-01/a.py", "2026-05-02/a.py"],
        ["work.ipynb"],
        ["main.py", "test_1000.py", "test_2000.py"],
    ],
    ids=str,
)
@pytest.mark.parametrize("suffix", [".zip", ""])
def test_one_students_own_archive_or_folder_is_one_submission(room, files, suffix):
    room.enter(f"D_2304{suffix}", files)
    room.enter(f"E_2305{suffix}", [name.replace("D_2304", "E_2305") for name in files])
    assert set(room.students) == {("D", "2304"), ("E", "2305")}
    assert all(room.students.values())
    assert not (room.out / "replaced").exists()


def test_a_single_source_file_is_a_submission(room):
    (room.place / "D_2304.py").write_text("# D")
    room.enter("D_2304.py")
    assert room.students == {("D", "2304"): {"D_2304.py": "# D"}}


@pytest.mark.parametrize("name", ["all.rar", "all.pdf", "all.zip"])
def test_a_download_that_cannot_be_opened_is_not_taken_for_a_student(room, name):
    (room.place / name).write_text("something else")
    with pytest.raises(Rejection, match=name):
        room.enter(name)


def test_the_teacher_is_asked_whether_it_is_a_class(room):
    room.enter("CS1010.zip", ["ana.py", "bia.py"], answers=["?", "n"])
    assert set(room.students) == {("ana", ""), ("bia", "")}
    assert "Is all of D_2304 the work of one student?" in room.enter("D_2304.zip", ["a.c", "b.c"])
    assert len(room.students["D", "2304"]) == 2


def test_files_that_are_nobodys_are_named(room):
    room.receive("w", ["A_2301.py", "A_2301.pdf", "B_2302/main.py", "task 2026.pdf"])
    (room.place / "w" / "C_2303").symlink_to("B_2302")
    assert "A_2301.pdf, C_2303, task 2026.pdf." in room.enter("w")


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"main-1.c": '#include "connect-4.h"', "connect-4.h": ""}, "connect-4.h main.c"),
        ({"main.c": '#include "connect-4.h"', "connect-4-2.h": ""}, "connect-4.h main.c"),
        ({"main.c": '#include "size.h"\nint a = size-1;', "size-1.h": ""}, "main.c size.h"),
        ({"Makefile-1": "all: connect-4", "connect-4.c": ""}, "Makefile connect-4.c"),
        ({"part-1.c": "", "part-2.c": ""}, "part-1.c part-2.c"),
        ({"bot.py": "", "bot-1.py": ""}, "bot-1.py bot.py"),
    ],
)
def test_canvas_suffix_is_cut_only_where_it_is_not_the_students_own(room, files, names):
    room.enter("w.zip", {f"ana_106_9006_{name}": text for name, text in files.items()})
    assert file_names(room.students) == {("ana", "106"): names}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("submission_metadata.yml", "a: [", "not as Gradescope writes it"),
        ("submission_metadata.yml", "- a", "not as Gradescope writes it"),
        ("roster.csv", "id,name\n2.02401E+11,Ana\n", "a spreadsheet may have rounded"),
        ("roster.csv", "id,name\n2301,Ana\n2301,Bia\n", "gives '2301' to two students"),
    ],
)
def test_damaged_metadata_is_refused_by_name(room, name, text, words):
    with pytest.raises(InputError, match=words):
        room.enter("w.zip", {name: text, "A_2301/a.c": ""})
