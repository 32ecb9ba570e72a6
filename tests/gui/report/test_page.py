"""The page, in a real browser."""

import itertools
from dataclasses import replace

from gui.results.made_up import game, wins
from velha_protocol import Position, Record

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SCORES = [None, "cp -20", "cp 90", "mate -2", "mate 2", "loss", "mate 1"]


def played(settings, moves, **extra):
    return replace(Record.from_position(Position(settings, moves), "a", "b"), extra=extra)


def won_with_a_line():
    moves = "(1,1) (1,2) (2,1) (2,2) (3,1) (3,2) (4,1)"
    return played("n=4", moves, scores=SCORES, times=[None, *[12.3] * 6], opening=1)


def picture(page):
    """The board, once it has been painted."""
    return page.evaluate(
        """async () => {
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
            return document.getElementById("board").toDataURL();
        }"""
    )


def shows_winning_line(page):
    picture(page)
    return page.locator("#board").evaluate(
        """(board) => {
            const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
            return data.some((red, i) => i % 4 === 0 && red > 250 && data[i + 1] > 190
                && data[i + 2] < 70 && data[i + 3] === 255);
        }"""
    )


def test_the_tables_lead_to_the_games(open_report):
    crash = game("c", "a", "0-1", "crash", detail="exited with status 3")
    page = open_report([*wins("ab", "bc", "ac"), crash])
    assert page.locator("#standings .name").all_inner_texts() == ["a", "b", "c"]
    places = [mark.bounding_box()["x"] for mark in page.locator(".estimate").all()]
    assert places[0] > places[1] > places[2]
    assert all(bar.bounding_box()["width"] > 20 for bar in page.locator(".interval").all())

    page.get_by_title("a against c: won 2, drew 0, lost 0").click()
    assert page.locator("#game-list .number").all_inner_texts() == ["3", "4"]
    page.keyboard.press("n")
    assert page.url.endswith("#game-4")
    assert "Forfeit: crash (White)" in page.inner_text("#outcome")
    assert page.inner_text("#detail") == "exited with status 3"

    page.locator("#forfeits td button").last.click()
    assert page.locator("#game-list .number").all_inner_texts() == ["4"]


def test_a_saved_game_steps_and_turns(open_report):
    page = open_report([won_with_a_line()])
    assert not page.is_visible("#standings")
    assert shows_winning_line(page)
    assert "(1,1,1) (2,1,1) (3,1,1) (4,1,1)" in page.get_attribute("#board", "aria-label")

    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#caption") == "6 of 7 · Black (3,2) · loss · 12 ms"
    assert not shows_winning_line(page)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#caption") == "1 of 7 · White (1,1) · opening"

    before = picture(page)
    page.drag_and_drop("#board", "#board", target_position={"x": 100, "y": 100})
    assert picture(page) != before

    # Black's own scores, like White's, end at the top: White is winning.
    assert page.get_attribute("#graph .black:not(.dots)", "d").endswith(" 6")
    page.click("#graph")
    assert page.input_value("#ply") in ("3", "4")
    page.click("#to-end")
    page.click("#back")
    page.click("#play")
    page.locator("#caption", has_text="7 of 7").wait_for()


def test_any_board_is_drawn(open_report):
    sixteen = " ".join(["(16,16) (1,1)"] * 15 + ["(16,16)"])
    page = open_report(
        [
            played("n=1", "(1,1)"),
            played("n=16", sixteen),
            played("classic", "(1,1) (1,2) (2,2) (1,3) (3,3)"),
            played("connect4", "(7,1) (1,1) (7,1) (1,1) (7,1) (1,1) (7,1)"),
            played("n=2", ""),
        ],
        "#game-1",
    )
    for _ in range(4):
        assert shows_winning_line(page)
        page.keyboard.press("n")
    assert page.inner_text("#caption") == "The empty board"


def test_on_a_phone_it_fits_and_a_finger_turns_the_board(open_report):
    names = [f"{number}-{'long' * 30}" for number in range(12)]
    records = [won_with_a_line(), *wins(*itertools.combinations(names, 2))]
    page = open_report(records, "#game-2", **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    before, box = picture(page), page.locator("#board").bounding_box()
    screen = page.context.new_cdp_session(page)
    for kind, x in ("touchStart", 100), ("touchMove", 150), ("touchMove", 200):
        finger = {"x": x, "y": box["y"] + 100}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    assert picture(page) != before


def test_names_and_engine_output_stay_text(open_report):
    markup = "</script></noscript><img src=x onerror=console.error(1)><!-- $data"
    forfeit = game(markup, "__proto__", reason="protocol", detail=markup, scores=[markup] * 4)
    page = open_report([forfeit, game("__proto__", "b")])
    assert page.locator("img").count() == 0
    assert page.locator("#standings .name").first.text_content() == markup
    assert page.inner_text("#detail") == markup


def test_without_scripts_the_standings_are_still_there(open_report):
    page = open_report(wins(("<b>a", "b")), java_script_enabled=False)
    assert "1  <b>a" in page.inner_text("pre")


def test_ten_thousand_games_make_a_small_document(open_report):
    page = open_report([game("a", "b", id=n) for n in range(10_000, 0, -1)], "#game-9999")
    assert page.inner_text("#game-count") == "10,000 games"
    assert page.inner_text("#game-list [aria-current=true] .number") == "9999"
    assert page.locator("*").count() < 1000
