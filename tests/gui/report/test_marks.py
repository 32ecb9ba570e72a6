"""The mark on a student's page, and the teacher's overview, in a real browser."""

import pytest

from gui.classroom.marked import Teacher, result, student
from gui.classroom.stored_class import StoredClass
from gui.report.reader import listed
from velha_gui.classroom.marking.marks import Evidence
from velha_gui.language import Language, Phrase
from velha_gui.report.stored_games import StoredGames

MISSED = Evidence(
    Phrase("It did not block."),
    game="classic",
    color="black",
    moves="(1,1) (2,2) (2,1) (3,3)",
    dialogue=[*"a" * 20, "> 1", *"b" * 10, "> 2", "I play 9"],
    script="1 2",
)
NARROW = {"width": 360, "height": 700}


def bia(**requirements):
    usual = {"board": result(5, 5, title="Board"), "blocks": result(0, 3, MISSED, title="Blocks")}
    return student("Bia", 2302, requirements=usual | requirements)


@pytest.fixture
def open_marks(open_html, tmp_path):
    def open_marks(students, name="feedback/bia-2302.html", viewport=NARROW, **options):
        Teacher(tmp_path).hand_back(students, **options)
        page = open_html((tmp_path / "marks" / name).read_text("utf-8"), viewport=viewport)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return page

    return open_marks


def test_the_mark_leads_and_a_failure_shows_its_dialogue_and_its_game(open_marks):
    page = open_marks([bia()])
    assert page.locator("#feedback h2").all_inner_texts() == ["Mark", "Requirements"]
    assert page.inner_text("#mark .figure") == "5 / 8"
    assert page.locator(".requirement[open] .title").all_inner_texts() == ["Blocks"]
    assert page.inner_text(".requirement > .dialogue") == "> 1\n" + "b\n" * 10 + "> 2\nI play 9\n"
    page.click("text=See this game on the board")
    assert page.inner_text("#caption") == "Move 2 · Black 9"
    assert page.locator("#players .name").all_inner_texts() == ["Velha (marking)", "Bia"]
    assert page.inner_text("#detail") == "It did not block."


def test_what_is_said_again_is_folded(open_marks):
    twice = result(0, 1, MISSED, MISSED)
    page = open_marks([bia(wins=twice, ending=twice)])
    assert page.locator(".requirement[open]").count() == 2
    assert page.locator(".dialogue:visible").count() == 2


def test_the_championship_comes_last_and_keeps_its_games_numbers(open_marks, tmp_path):
    final = StoredClass(tmp_path / "final")
    final.store({"Ana": "2301", "Bia Costa": "2302", "Caio": "2303"})
    final.report("--feedback")
    page = open_marks([bia()], event=StoredGames(final.folder, print))
    headings = page.locator("#feedback h2").all_inner_texts()
    assert headings[:3] == ["Mark", "Requirements", "Championship"]
    assert "Place 2 of 3" in page.inner_text("#feedback")
    assert final.pseudonym("bia-costa-2302") in page.inner_text("#feedback")
    numbers = list(final.games("feedback/bia-costa-2302.html"))
    assert listed(page) == [*numbers, numbers[-1] + 1]


def test_an_unknown_is_neither_won_nor_lost_and_comes_first_for_the_teacher(open_marks):
    students = [student("Ana", 1, requirements=bia(wins=result(1.5, 2)).requirements)]
    students.append(bia(wins=result(None, 2, Evidence(Phrase("No game came so far.")))))
    page = open_marks(students)
    assert "5 / 8" in (said := page.inner_text("#mark"))
    assert "not final. Points that your teacher has yet to decide: 2." in said
    page = open_marks(students, "overview.html", tr=Language("pt"))
    assert "wins No game came so far." in page.inner_text("#undecided")
    assert page.locator("#class tbody .name").all_inner_texts() == ["Bia", "Ana"]
    assert page.locator("#class tbody td:first-of-type").all_inner_texts() == ["5 + ?", "6,5"]
    assert page.locator("#class tfoot td").all_inner_texts() == ["0", "2", "0"]
    assert page.get_attribute("#undecided a", "href") == "feedback/bia-2302.html"


@pytest.mark.parametrize("name", ["feedback/bia-2302.html", "overview.html"])
def test_what_users_wrote_stays_text(open_marks, name):
    markup = "</pre></script><img src=x>{{ 1 + 1 }}" + "x" * 200
    text = Phrase("{said}", {"said": markup})
    seen = Evidence(text, "classic", "white", "(1,1)", [markup, f"> {markup}"], markup)
    hostile = bia(**{markup: result(None, 2, seen, title=markup, remark=markup)})
    hostile.remark, hostile.notes = markup, [text]
    page = open_marks([hostile], name)
    assert page.locator("img").count() == 0
    assert markup in page.inner_text("#feedback")
