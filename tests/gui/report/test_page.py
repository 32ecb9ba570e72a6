"""The page, in a real browser."""

import itertools

import pytest

from gui.report.reader import UPRIGHT, listed, picture, played, won_with_a_line
from gui.results.made_up import game, wins
from velha_gui.language import Language
from velha_gui.report.files import make_report
from velha_gui.report.views import public_view
from velha_gui.results.tally import Tally

GOLD, TURQUOISE = [255, 200, 61], [95, 240, 224]


def painted(page, color):
    """The box around the board's pixels of a colour, as left, top, right and bottom."""
    return page.evaluate(
        """async (color) => {
            await new Promise(requestAnimationFrame);
            const { width, height } = board;
            const { data } = board.getContext("2d").getImageData(0, 0, width, height);
            const [xs, ys] = [[], []];
            for (let i = 0; i < width * height; i++) {
                if (data[4 * i + 3] < 255) continue;
                if (color.some((value, c) => Math.abs(data[4 * i + c] - value) > 12)) continue;
                xs.push(i % width);
                ys.push(Math.floor(i / width));
            }
            return xs.length && [Math.min(...xs), ys[0], Math.max(...xs), ys.at(-1)];
        }""",
        color,
    )


def test_the_tables_lead_to_the_games(open_report):
    crash = game("c", "a", "0-1", "crash", detail="exited with status 3")
    page = open_report([*wins("ab", "bc", "ac"), crash])
    assert page.locator("#standings .name").all_inner_texts() == ["a", "b", "c"]
    places = [mark.bounding_box()["x"] for mark in page.locator(".estimate").all()]
    assert places[0] > places[1] > places[2]
    assert all(bar.bounding_box()["width"] > 20 for bar in page.locator(".interval").all())

    page.get_by_title("a against c: won 2, drew 0, lost 0").click()
    assert listed(page) == [3, 4]
    page.keyboard.press("n")
    assert page.url.endswith("#game-4&entrant=a&opponent=c")
    assert page.inner_text("#outcome") == "c (White) forfeited: crash"
    assert page.inner_text("#detail") == "It ended, or broke off, while the game was still on."


def test_a_saved_game_steps_and_turns(open_report):
    page = open_report([won_with_a_line()])
    assert not page.is_visible("#standings")
    assert painted(page, GOLD)
    assert "(1,1,1) (2,1,1) (3,1,1) (4,1,1)" in page.get_attribute("#board", "aria-label")

    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#caption") == "Move 3 · Black (3,2) · loss · 12 ms"
    assert not painted(page, GOLD)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#caption") == "Move 1 · White (1,1) · opening"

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
    page.locator("#caption", has_text="Move 4").wait_for()


def test_the_winning_bead_is_marked_apart_from_its_line(open_report):
    at_an_end = "(1,1) (1,2) (2,1) (2,2) (3,1) (3,2) (4,1)"
    inside_for_black = "(1,2) (1,1) (2,2) (3,1) (3,2) (4,1) (1,4) (2,1)"
    page = open_report([played("n=4", at_an_end), played("n=4", inside_for_black)], "#game-1")
    for place, caption in (3, "White (4,1) wins"), (1, "Black (2,1) wins"):
        (left, _, right, _), bead = painted(page, GOLD), painted(page, TURQUOISE)
        quarter = (max(right, bead[2]) - left) / 4
        assert bead[2] - bead[0] < quarter
        assert ((bead[0] + bead[2]) / 2 - left) // quarter == place
        assert page.inner_text("#caption").endswith(caption)
        page.keyboard.press("n")


def test_any_board_is_drawn_and_named(open_report):
    sixteen = " ".join(["(16,16) (1,1)"] * 15 + ["(16,16)"])
    page = open_report(
        [
            played("n=1", "(1,1)"),
            played("n=16", sixteen),
            played("classic", "(1,1) (1,2) (2,2) (1,3) (3,3)"),
            played("connect4", "(7,1) (1,1) (7,1) (1,1) (7,1) (1,1) (7,1)"),
            played("width=5 length=4 height=1 k=3", ""),
        ],
        "#game-1",
    )
    for name in "Score Four (n=1)", "Score Four (n=16)", "tic-tac-toe", "Connect Four":
        assert painted(page, TURQUOISE)
        assert page.inner_text("#facts").endswith(name)
        page.keyboard.press("n")
    assert page.inner_text("#caption") == "The empty board"
    assert page.inner_text("#facts") == "Game 5 · 3 in a line on 5×4×1"
    assert "game=" not in page.inner_text("body")


def test_space_plays_or_pauses_whatever_was_clicked(open_report):
    page = open_report([won_with_a_line(), *wins(*["ab"] * 13)], "#game-1")

    def space_plays_then_pauses():
        states = []
        for _ in range(2):
            page.keyboard.press("Space")
            states.append(page.get_attribute("#play", "aria-pressed"))
        return states == ["true", "false"]

    for control in "#to-start", "#move-list button", "#next-game", "#later", "#game-list a", "#ply":
        page.locator(control).first.click()
        assert space_plays_then_pauses(), control
    page.focus("#entrant")
    page.select_option("#entrant", label="a")
    assert space_plays_then_pauses()

    # A button that was reached with Tab is still pressed by Space.
    page.focus("#to-start")
    for key in "End", "Tab", "Space":
        page.keyboard.press(key)
    assert page.inner_text("#caption").startswith("Move 2 · White")


def test_on_a_phone_it_fits_and_a_finger_turns_the_board(open_report):
    names = [f"{number}-{'long' * 30}" for number in range(12)]
    records = [won_with_a_line(), *wins(*itertools.combinations(names, 2))]
    page = open_report(records, "#game-2", **UPRIGHT)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    before, box = picture(page), page.locator("#board").bounding_box()
    screen = page.context.new_cdp_session(page)
    for kind, x in ("touchStart", 100), ("touchMove", 150), ("touchMove", 200):
        finger = {"x": x, "y": box["y"] + 100}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    assert picture(page) != before


def test_names_stay_text(open_report):
    markup = "</script></noscript><img src=x onerror=console.error(1)><!-- $data"
    forfeit = game(markup, "__proto__", reason="protocol", detail=markup, scores=[markup] * 4)
    page = open_report([forfeit, game("__proto__", "b")])
    assert page.locator("img").count() == 0
    assert page.locator("#standings .name").first.text_content() == markup
    page.locator("#standings .name").first.click()
    assert page.inner_text("#game-count") == f"1 game: {markup} won 1, drew 0, lost 0"


def test_no_script_runs_but_our_own(open_html, faults):
    _, files = make_report(map(public_view, wins("ab")), "Test", Tally())
    html = files["report.html"].decode()
    foreign = """<script>document.title = "inline"</script>
        <script type="module" src="data:text/javascript,document.title='data'"></script>"""
    page = open_html(html.replace("</body>", f"{foreign}</body>"))
    assert page.title() == "Test · Velha"
    assert page.is_visible("#board")
    assert ["Content Security Policy" in fault for fault in faults] == [True, True]
    faults.clear()


def test_the_template_and_the_scripts_are_both_translated(open_report):
    page = open_report(wins("ab", "bc"), tr=Language("pt"))
    assert page.inner_text("#games h2") == "Partidas 2 partidas"
    page.select_option("#entrant", label="a")
    assert page.inner_text("#game-count") == "1 partida: a venceu 1, empatou 0, perdeu 0"


def test_without_scripts_the_standings_are_still_there(open_report):
    page = open_report(wins(("<b>a", "b")), java_script_enabled=False)
    assert "1  <b>a" in page.inner_text("pre")


@pytest.mark.parametrize("count", [4000, pytest.param(10_000, marks=pytest.mark.slow)])
def test_thousands_of_games_make_a_small_document(count, open_report):
    page = open_report([game("a", "b", id=n) for n in range(count, 0, -1)], f"#game-{count - 1}")
    assert page.inner_text("#game-count") == f"{count:,} games"
    assert page.inner_text("#game-list [aria-current=true] .number") == str(count - 1)
    assert page.locator("*").count() < 1000
    page.fill("#page-number", "101")
    page.keyboard.press("Enter")
    assert listed(page)[0] == 1201


def test_five_hundred_entrants_make_a_short_page(open_report):
    page = open_report([game(f"e{n}", f"e{(n + 1) % 500}", reason="time") for n in range(500)])
    assert page.evaluate("document.documentElement.scrollHeight") < 5000
    assert page.locator("#standings .name").count() == 50
    page.evaluate("document.querySelector('#standings .unfold').click()")
    assert page.locator("#standings .name").count() == 500
