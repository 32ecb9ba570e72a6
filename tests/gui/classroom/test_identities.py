"""Who is who from one run of `enter` to the next, and which version of their work counts."""

import json
import time

import pytest

from gui.classroom.handing_in import Class, contents, zipped
from velha_gui.authoring.check.findings import read_findings

MOODLE = "_assignsubmission_file"


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path)


def texts(room):
    return {who: "".join(files.values()) for who, files in room.students.items()}


def checked(room):
    return {(each.name, each.id or "") for each in read_findings(room.out / "checks.json")}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A_2301/main.py", "A_2301/main.py"),
        ("A_2301/main.py", "A_2301_v2/main.py"),
        ("A_2301.py", "2301/main.py"),
        (f"A_2301{MOODLE}/main.py", f"A_2301{MOODLE}/main.py"),
        ("A_2301_900_main.py", "A_LATE_2301_901_main-1.py"),
        ("A_2301/2026-05-01/main.py", "A_2301/2026-05-02/main.py"),
    ],
)
def test_a_replaced_version_stays_replaced(room, first, second):
    room.enter("first.zip", {first: "old"})
    room.enter("late.zip", {second: "new"})
    assert "is not used: the student has handed in newer files" in room.enter("first.zip")
    assert texts(room) == {("A", "2301"): "new"}
    room.enter("first.zip", replace=True)
    assert texts(room) == {("A", "2301"): "old"}


def test_a_platforms_own_order_decides_whichever_download_comes_first(room):
    room.enter("late.zip", {"a_106_901_main.py": "new"})
    room.enter("first.zip", {"a_106_900_main.py": "old"})
    assert texts(room) == {("a", "106"): "new"}
    room.enter("later.zip", {"a_106_902_main.py": "newer"})
    room.enter("latest.zip", {"a_106_903_main.py": "new"})
    assert texts(room) == {("a", "106"): "new"}


def test_files_with_older_dates_are_taken_only_if_the_teacher_says_so(room):
    room.enter("late", {"A_2301/main.py": "new"})
    room.receive("first", {"A_2301/main.py": "old"}, modified=time.time() - 3600)
    assert "--replace" in room.enter("first")
    assert texts(room) == {("A", "2301"): "new"}
    room.enter("first", answers=["y"])
    assert texts(room) == {("A", "2301"): "old"}


def test_a_damaged_archive_does_not_cost_a_student_the_earlier_files(room):
    room.enter("first.zip", {"A_2301.zip": zipped({"main.py": "old"})})
    assert "A_2301.zip cannot be unpacked" in room.enter("late.zip", {"A_2301.zip": "damaged"})
    assert texts(room) == {("A", "2301"): "old"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("late.zip", "main.py"), ("late.zip", "main.py")),
        (("ana.zip", "foo.py"), ("bia.zip", "foo.py")),
        (("ana.zip", "velha/main.py"), ("bia.zip", "velha/main.py")),
        (("ana.zip", "four/main.py"), ("bia.zip", "four/main.py")),
        (("ana", "cube/main.py"), ("bia", "cube/main.py")),
        (("ana", "foo.py"), ("bia", "foo.py")),
        (("am.zip", "Ana_2301/a.py"), ("pm.zip", "Bia_2301/a.py")),
        (("am.zip", f"Ana_7{MOODLE}/a.py"), ("pm.zip", f"Team Red_7{MOODLE}/a.py")),
    ],
    ids=str,
)
def test_one_students_work_never_replaces_anothers(room, first, second):
    for _ in range(2):
        room.enter(first[0], {first[1]: "first"})
        room.enter(second[0], {second[1]: "second"})
        assert sorted(texts(room).values()) == ["first", "second"]


def test_the_teacher_can_say_that_it_is_the_same_student(room):
    room.enter("first.zip", {"Ana_2301/a.py": "1"})
    room.enter("late.zip", {"Team Red_2301/a.py": "2"}, answers=["yes"])
    assert texts(room) == {("Team Red", "2301"): "2"}
    room.enter("mail.zip", {"a.py": "3"}, student="2301")
    room.enter("mail.zip", {"a.py": "4", "b.py": ""}, student="2302")
    assert texts(room) == {("Team Red", "2301"): "3", ("Student 1", "2302"): "4"}


def test_an_id_that_two_claim_is_reported_until_it_is_settled(room):
    room.receive("w", ["A_2301/a.py", "B_2301/a.py", "C_2303/a.py"])
    for _ in range(2):
        assert "has the id 2301: A_2301, B_2301." in room.enter("w")
        assert set(room.students) == {("A", ""), ("B", ""), ("C", "2303")}
    assert not room.enter("w", answers=["2303", "2301", "2302"])
    assert set(room.students) == checked(room) == {("A", "2301"), ("B", "2302"), ("C", "2303")}
    assert not room.enter("w")


def test_a_clash_can_be_settled_in_the_class_file(room):
    room.enter("w", ["A_2301/a.py", "B_2301/a.py"])
    room.edit('name = "B"', 'name = "B"\nid = "2302"')
    assert not room.enter("w")
    assert set(room.students) == checked(room) == {("A", "2301"), ("B", "2302")}


def test_two_versions_in_one_download_are_both_kept_until_one_is_withdrawn(room):
    room.enter("w", {"A_2301/a.py": "old"})
    assert "delete the older one's table" in room.enter("w", {"A_2301_v2/a.py": "new"})
    assert texts(room) == {("A", "2301"): "old", ("A (2)", ""): "new"}
    text = (room.out / "class.toml").read_text()
    room.edit(text[text.index("\n[[engine]]") : text.rindex("\n[[engine]]")], "")
    room.enter("w")
    assert texts(room) == {("A (2)", "2301"): "new"}


def test_a_roster_is_applied_when_it_comes_and_when_it_is_corrected(room):
    heading = "identifier,github_username,github_id,name\n"
    room.enter("w", ["tp1-ana/a.py", "tp1-bia/a.py"])
    room.edit('name = "Student 2"', 'name = "Bia C."  # as she asked')
    rows = "2301,ana,1,Ana Sliva\n2302,bia,2,Bia Costa\n2303,caio,3,Caio\n2309,,,Left Early\n"
    room.enter("w", {"classroom_roster.csv": heading + rows})
    everybody = {("Ana Sliva", "2301"), ("Bia C.", "2302"), ("Caio", "2303")}
    assert set(room.students) == checked(room) == everybody | {("Left Early", "2309")}
    assert (room.out / "class.toml").read_text().count('why = "Nothing was handed in."') == 2

    room.edit('id = "2303"\n', 'id = "2303"\n# ill until May\n')
    rows = rows.replace("Sliva", "Silva").replace("2309,,,Left Early\n", "")
    room.enter("w", {"classroom_roster.csv": heading + rows})
    room.enter("late", ["tp1-caio/a.py"])
    everybody = {("Ana Silva", "2301"), ("Bia C.", "2302"), ("Caio", "2303")}
    assert set(room.students) == checked(room) == everybody
    text = (room.out / "class.toml").read_text()
    assert "# as she asked" in text
    assert text.count("# ill until May") == 1
    assert "\n[[left-out]]" not in text
    assert not (room.out / "replaced").exists()


def test_any_list_of_ids_and_names_is_a_roster(room):
    (roster := room.place / "list.csv").write_text(
        "Nome\tMatrícula\nAna Silva\t2301\nBia Costa\t2302\nCaio\t2303\n"
    )
    notes = room.enter("w", ["2301/a.py", "Costa, Bia/a.py", "Duda_2304/a.py"], roster=roster)
    students = {("Ana Silva", "2301"), ("Bia Costa", "2302"), ("Caio", "2303"), ("Duda", "2304")}
    assert set(room.students) == students
    assert notes == "Not in the roster: Duda_2304."


def test_the_roster_does_not_lend_a_student_anothers_id(room):
    roster = "id,name\n2301,Ana Silva\n2302,Bia Costa\n"
    room.enter("w", {"Ana_2301/a.py": "a", "Bia_2301/a.py": "b", "roster.csv": roster})
    assert texts(room) == {("Ana Silva", "2301"): "a", ("Bia", ""): "b", ("Bia Costa", "2302"): ""}
    room.enter("w", answers=["2302"])
    assert texts(room) == {("Ana Silva", "2301"): "a", ("Bia Costa", "2302"): "b"}


@pytest.mark.parametrize("suffix", [MOODLE, ""])
def test_a_name_that_is_corrected_at_its_source_is_applied_by_id(room, suffix):
    room.enter("first.zip", {f"Ana Sliva_2301{suffix}/a.py": "1"})
    room.enter("second.zip", {f"Ana Silva_2301{suffix}/a.py": "1"})
    room.enter("first.zip")
    assert set(room.students) == checked(room) == {("Ana Silva", "2301")}


def test_a_name_and_an_id_that_are_corrected_by_hand_stay(room):
    room.enter("w", {"A_2301/a.py": "1"})
    room.edit('name = "A"\nid = "2301"', 'name = "Ana"\nid = "2310"')
    room.enter("w", {"A_2301/a.py": "2", "Ana_2302/a.py": "3"})
    room.enter("late", {"Ana_2310/a.py": "4"})
    assert texts(room) == {("Ana", "2310"): "4", ("Ana (2)", "2302"): "3"}
    assert checked(room) == set(room.students)


def as_the_first_format(room, changes):
    """Leave only what Velha 0.1 stored, with some of its texts changed."""
    stored = json.loads((path := room.out / "entries.json").read_text())
    kept = "name", "id", "folder", "digest", "is_tried", "language", "kind", "table"
    entries = {key: {k: each[k] for k in kept} for key, each in stored["submissions"].items()}
    path.write_text(json.dumps({"format": 1, "submissions": entries}))
    for path in (room.out / name for name in ("entries.json", "class.toml", "checks.json")):
        for old, new in changes.items():
            path.write_text(path.read_text().replace(f'"{old}"', f'"{new}"'))


def test_an_older_class_loses_its_invented_ids_and_the_ids_in_its_names(room):
    room.enter("w", ["2026_A_230145/a.py", "2026_B_230177/a.py", "C_2303/a.py", "C_2304/a.py"])
    students = room.students
    as_the_first_format(room, {"230145": "2026", "230177": "2026 #2", "C (2)": "C (2304)"})
    room.enter("w")
    assert room.students == students
    assert checked(room) == set(students)


def test_in_an_older_class_a_replaced_version_stays_replaced(room):
    room.enter("first.zip", {"A_2301/a.c": "old"})
    (room.out / "entries" / "a-2301" / "a.o").write_text("built")
    room.enter("late.zip", {"A_2301/a.c": "new"})
    as_the_first_format(room, {})
    room.enter("first.zip")
    assert texts(room) == {("A", "2301"): "new"}
    assert contents(room.out / "replaced") == {"a-2301-1/a.c": "old", "a-2301-1/a.o": "built"}


def test_an_older_class_loses_a_short_id_in_a_name(room):
    room.enter("w", [f"Ana_71{MOODLE}/a.py", f"Ana_72{MOODLE}/a.py"])
    as_the_first_format(room, {"Ana (2)": "Ana (72)"})
    room.enter("w")
    assert set(room.students) == {("Ana", "71"), ("Ana (2)", "72")}


def test_in_an_older_class_the_files_of_one_group_become_one_student(room):
    room.enter("first", ["bot_9006/bot.py", "board_9007/board.py"])
    room.edit('[[engine]]\nname = "board"', '[[left-out]]\nname = "board"')
    names = {"bot_9006": "team_red_106_9006_bot", "board_9007": "team_red_106_9007_board"}
    as_the_first_format(room, names)
    room.enter("w", [f"{name}.py" for name in names.values()])
    assert set(room.students) == checked(room) == {("team red", "106")}


def test_a_label_that_disagrees_with_the_roster_is_named(room):
    roster = "id,name\n2301,Ana Silva\n2302,Bia Costa\n2304,Dora Reis\n2305,Eva Lima\n"
    labels = "Ana_Silva_9999", "Bia_2302", "Caio_2304", "E_2305"
    files = {f"{each}/a.py": each for each in labels}
    notes = room.enter("w", files | {"roster.csv": roster}).splitlines()
    assert [note.partition(" If ")[0] for note in notes] == [
        "By the roster, Ana_Silva_9999 is from Ana Silva, with the id 2301.",
        "By the roster, Caio_2304 is from Dora Reis, with the id 2304.",
    ]
    room.edit('name = "Dora Reis"\nid = "2304"', 'name = "Caio"\nid = "2303"')
    assert "Dora" not in room.enter("w")
    assert {("Caio", "2303"), ("Dora Reis", "2304")} < set(room.students)


def test_teams_keep_their_names_and_get_no_id_from_them(room):
    room.enter("w", ["team-red/a.py", "team-blue/a.py"])
    assert set(room.students) == {("team-red", ""), ("team-blue", "")}
