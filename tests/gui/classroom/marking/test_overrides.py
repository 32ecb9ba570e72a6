import pytest

from velha_gui.classroom.marking.marks import Evidence, Override, Result, Student
from velha_gui.classroom.marking.overrides import Decisions, ask_about_the_unknown, read_overrides
from velha_gui.classroom.marking.rubric import read_rubric
from velha_gui.errors import InputError
from velha_gui.language import ENGLISH, Phrase

RUBRIC = read_rubric("classic")


def student(key, *unknown):
    why = [Evidence(Phrase("We could not make it lose a game."))]
    results = {
        name: Result("", "unknown" if name in unknown else "pass", 0, 1, why)
        for name in RUBRIC.requirements
    }
    return Student(id=key, name=f"Student {key}", requirements=results)


def test_questions_come_and_go_and_the_teachers_lines_stay(tmp_path):
    path = tmp_path / "overrides.toml"
    students = [student("1", "board", "winner"), student("2", "board"), student("3", "wins")]
    ask_about_the_unknown(tmp_path, students, {"3"}, ENGLISH)
    text = path.read_text()
    assert '[everybody]\nboard = "?" # We could not make it lose a game.' in text
    assert '[1] # Student 1\nwinner = "?"' in text
    assert '[3] # Student 3\nrest = "?"' in text
    path.write_text(text.replace('winner = "?"', "# seen in class\nWinner = 0.5"))
    ask_about_the_unknown(tmp_path, [student("1", "taken"), student("2")], set(), ENGLISH)
    text = path.read_text()
    assert "# seen in class\nWinner = 0.5" in text
    assert text.count('= "?"') == 1
    assert read_overrides(tmp_path, RUBRIC)["1"].overrides == {"winner": Override(points=0.5)}


def test_two_tables_of_one_student_add_up_but_never_hide_each_other():
    by_name = Decisions({"wins": Override(points=1)}, "Good.")
    both = by_name.joined_with(Decisions({"board": Override(verdict="pass")}))
    assert (set(both.overrides), both.remark) == ({"wins", "board"}, "Good.")
    for other in Decisions({"wins": Override(remark="See me.")}), Decisions({}, "Bad."):
        with pytest.raises(ValueError, match="both tables have"):
            by_name.joined_with(other)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wins = 2", r"\[7\]: wins: .* or points from 0 to 1.5, not '2'"),
        ("wins = true", 'write "pass" or "fail"'),
        ('wins = "ok"', 'write "pass" or "fail"'),
        ('win = "pass"', "did you mean wins"),
        ('wins = { remarks = "Good" }', "did you mean remark"),
        ("rest = 1", 'write "pass" or "fail", not'),
        ("remark = 5", "remark needs text"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, cause):
    (tmp_path / "overrides.toml").write_text(f"[7]\n{line}\n")
    with pytest.raises(InputError, match=cause):
        read_overrides(tmp_path, RUBRIC)
