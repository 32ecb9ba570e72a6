"""A student's page, in a real browser."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from gui.report.reader import listed, won_with_a_line
from gui.results.made_up import game
from velha_gui.cli.referee.report import report
from velha_protocol import write_records


@pytest.fixture
def open_feedback(open_html, tmp_path):
    """Opens the page of the entrant `b`."""

    def open_feedback(records):
        (event := tmp_path / "final").mkdir()
        write_records(event / "games.jsonl", records)
        CliRunner().invoke(report, [str(event), "--feedback"], catch_exceptions=False)
        return open_html((event / "feedback" / "b.html").read_text("utf-8"))

    return open_feedback


@pytest.mark.parametrize(("ids", "numbers"), [((7, 9, 3), [3, 7]), ((7, 9, 7), [1, 2])])
def test_a_lost_game_links_to_the_move_that_lost(open_feedback, ids, numbers):
    others = [game("a", "classmate", id=ids[1]), game("b", "a", id=ids[2])]
    page = open_feedback([replace(won_with_a_line(), extra={"id": ids[0]}), *others])
    assert listed(page) == numbers
    assert "Place 2 of 3. Points: 1 from 2 games" in page.inner_text("#feedback")
    assert "Move 3, (3,2)." in page.inner_text("#feedback li")
    assert "classmate" not in page.content()
    page.click("#feedback a")
    assert page.inner_text("#caption") == "6 of 7 · Black (3,2)"


def test_names_and_engine_output_stay_text(open_feedback):
    markup = "</pre></script><img src=x>&amp; {{ 1 + 1 }}"
    page = open_feedback([game(markup, "b", reason="crash", detail=f"{markup}\n\x1b[2J")])
    assert page.locator("img").count() == 0
    assert page.inner_text("#feedback a") == f"Game 1, against {markup}"
    assert page.inner_text("#feedback pre") == f"{markup}\n\\x1b[2J"
