"""A student's page, in a real browser."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from gui.report.reader import listed, played, won_with_a_line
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


@pytest.mark.parametrize(
    ("record", "feedback", "caption", "length"),
    [
        (won_with_a_line(), "Move 3, (3,2).", "Move 3 · Black (3,2)", "4 moves"),
        (
            played("classic", "(1,1) (1,2) (2,1) (2,2) (3,1)"),
            "Move 1, 4.",
            "Move 1 · Black 4",
            "3 moves",
        ),
    ],
)
def test_a_lost_game_links_to_the_move_that_lost_in_one_notation(
    open_feedback, record, feedback, caption, length
):
    others = [game("a", "classmate", round=2), game("b", "a", round=3)]
    page = open_feedback([replace(record, extra={"round": 1}), *others])
    assert listed(page) == [1, 3]
    assert "Place 2 of 3. Points: 1 from 2 games" in page.inner_text("#feedback")
    assert feedback in page.inner_text("#feedback li")
    assert "classmate" not in page.content()
    page.click("#feedback a")
    assert page.inner_text("#caption") == caption
    assert page.inner_text("#game-list .how") == length


def test_a_programs_output_stays_text(open_feedback):
    markup = "</pre></script><img src=x>&amp; {{ 1 + 1 }}"
    page = open_feedback([game("a", "b", reason="crash", detail=f"{markup}\n\x1b[2J")])
    assert page.locator("img").count() == 0
    assert page.inner_text("#feedback pre") == f"{markup}\n\\x1b[2J"
    assert page.inner_text("#detail") == f"{markup}\n\\x1b[2J"
