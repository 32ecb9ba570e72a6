"""The page in a real browser, against a real server."""

import re
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from gui.report.reader import DESK, UPRIGHT, picture
from gui.report.test_looks import CONTRASTS
from gui.web.paging import BLUNDERS, expect, moves, play, press
from gui.web.serving import upload


@pytest.mark.slow
def test_a_game_by_mouse_and_keyboard_outlives_its_engine_its_tab_and_its_server(visit, server):
    page = visit()
    page.get_by_role("slider").fill("12")
    box, before = page.locator("#board").bounding_box(), picture(page)
    page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + 0.55 * box["height"])
    ghost = page.locator("#levels .ghost").get_attribute("aria-label").split()[0]
    assert picture(page) != before
    page.mouse.down()
    page.mouse.up()
    expect(moves(page)).to_have_count(2)
    assert moves(page).first.inner_text() == ghost
    assert f"Black plays {moves(page).last.inner_text()}" in page.inner_text("#announcements")

    for engine in server.engines():
        engine.kill()
    for typed, read in ("59", "5,9"), ("11 3", "11,3"), ("11,11", "11,11"), ("1234", "1234"):
        page.keyboard.type(f"{typed}\n")
        expect(page.get_by_role("alert")).to_contain_text(f"({read}) is not a peg")
    page.keyboard.type("41\n")
    expect(page.get_by_role("alert")).to_contain_text("The engine has stopped")
    expect(moves(page)).to_have_count(4)

    server.process.kill()
    server.process.communicate()
    for key in "ArrowDown", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.start()
    expect(moves(page)).to_have_count(6)
    played = moves(page).all_inner_texts()
    assert played[2::2] == ["(4,1)", "(3,2)"]
    page.goto(server.url)
    expect(moves(page)).to_have_text(played)

    press(page, "Undo")
    expect(moves(page)).to_have_count(4)
    press(page, "Resign")
    press(page, "Resign")
    expect(page.locator(".status")).to_contain_text("Next, try skill 11.")
    press(page, "Play skill 11")
    expect(page.locator(".player")).to_have_text([re.compile("skill 11"), "you"])
    expect(moves(page)).to_have_count(1)


@pytest.mark.slow
def test_an_open_tab_does_not_give_its_key_to_another_program_on_the_port(visit, server):
    heard = []

    class Stranger(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.end_headers()

        do_POST = do_GET

    page = visit("#new?people=2")
    page.wait_for_load_state("networkidle")
    server.process.kill()
    server.process.communicate()
    with HTTPServer(("127.0.0.1", server.port), Stranger) as stranger:
        press(page, "Start the game")
        while len(heard) < 2:
            stranger.handle_request()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.start()
    assert server.key not in "".join(heard)
    expect(page.locator(".status")).to_contain_text("White")


@pytest.mark.slow
def test_a_notice_about_the_engine_does_not_outlast_its_language(visit, server):
    page = visit("#new?game=n=6&depth=100&color=black")
    press(page, "Start the game")
    expect(page.get_by_role("button", name="Move now")).to_be_visible()
    for engine in server.engines():
        engine.kill()
    expect(page.get_by_role("alert")).to_contain_text("The engine has stopped")
    page.get_by_label("Language").select_option("pt")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_two_people_get_threats_a_hint_and_the_winning_line(visit, server):
    page = visit("#new?people=2&moves=1,1+1,4+2,1+2,4+3,1+3,4")
    press(page, "Start the game")
    press(page, "Threats")
    expect(page.locator("#levels .threat")).to_have_count(2)
    page.keyboard.press("h")
    expect(page.locator(".messages").first).to_contain_text("Hint: (4,1), wins in 1")
    for action in lambda: page.mouse.wheel(0, -200), lambda: page.keyboard.press("Shift+ArrowLeft"):
        page.mouse.move(60, 120)
        before = picture(page)
        action()
        page.wait_for_function("(before) => board.toDataURL() !== before", arg=before)
    play(page, "4,1")
    expect(page.locator("#levels .won")).to_have_count(4)
    assert "White wins!" in page.inner_text("#announcements")
    press(page, "Undo")
    expect(moves(page)).to_have_count(6)
    name, shown = server.call("setup")["unfinished"], "1,1 1,4 2,1 2,4 3,1 3,4"
    server.call("move", name=name, moves=shown, move="2,2")  # in a window beside this one
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(moves(page)).to_have_count(7)


def test_analysis_branches_comes_back_and_is_named_by_its_address(visit, server):
    page = visit("#analysis?game=classic&moves=1,1+2,2+3,3&ply=1")
    expect(page.locator(".progress")).to_have_text("Every move is proved.")
    assert page.locator("#levels .badge").all_inner_texts() == [*["L3"] * 3, "=", *["L3"] * 4]
    page.keyboard.type("2\n")
    expect(page).to_have_url(re.compile(r"#analysis\?game=game=classic&moves=1,1\+2,1$"))
    page.reload()
    press(page, "Library")
    page.wait_for_selector(".library-view h1")
    press(page, "Analysis")
    expect(page.locator(".branch [aria-current]")).to_have_text("(2,1)")
    press(page, "Back to the game")
    page.keyboard.press("End")
    press(page, "Copy or paste")
    expect(page.get_by_label("Fen", exact=True)).to_have_value("game=classic w,-,-/-,b,-/-,-,w")
    page.locator("textarea").fill("(9,9)")
    press(page, "Open")
    expect(page.locator(".dialog-status")).to_contain_text("off the board")
    page.locator("textarea").fill("My game, n=4\n1. (1,1) (4,4)")
    press(page, "Open")
    expect(page.locator(".ranking li")).to_have_count(16)
    press(page, "Copy or paste")
    expect(page.get_by_label("Fen", exact=True)).to_have_value(re.compile("^n=4 w,"))
    page.keyboard.press("Escape")

    press(page, "Set up")
    page.wait_for_selector(".editor-view h1")
    server.wait_until_idle()
    for _ in range(2):
        play(page, "2,2")
    expect(page.get_by_role("button", name="Analyse")).to_be_disabled()
    page.get_by_role("radio", name="Take off").check()
    play(page, "2,2")
    press(page, "Analyse")
    expect(page).to_have_url(re.compile("fen=w,-,-,-/-,w,-,-/-,-,-,-/-,-,-,b$"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "locale", "word"), [(DESK, "et", "Ülesanded"), (UPRIGHT, "pt-BR", "Problemas")]
)
def test_every_view_fits_and_can_be_read_in_both_themes(visit, server, device, locale, word):
    settings, played = BLUNDERS.split(" ", 1)
    place = f"game={settings}&moves={played.replace(' ', '+')}"
    page = visit("#new", device, locale=locale)
    assert word in page.inner_text("nav")
    name = server.call("new_game", skill=1)["name"]
    views = {
        "new": "form",
        f"play?id={name}": ".actions a",
        f"analysis?{place}&ply=1": ".score.loss",
        f"review?{place[:-4]}+3,1": ".chip",
        "editor?game=n=9": ".segments",
        "lessons?id=undercut-one": ".squares",
        "puzzles": ".squares",
        "library": ".games a",
        "play?id=gone": "p",
    }
    for address, sign in views.items():
        page.goto(f"{server.url}/#{address}")
        page.wait_for_selector(f".{address.partition('?')[0]}-view {sign}")
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        assert page.evaluate("panel.scrollWidth <= panel.clientWidth"), address
        if address.startswith("editor"):  # more levels than fit
            expect(page.locator("#levels button").first).to_be_in_viewport()
        for theme in "light", "dark":
            page.emulate_media(color_scheme=theme)
            assert [each for each in page.evaluate(CONTRASTS) if each[1] < 4.5] == [], address


def choose_language(page, code):
    page.locator("#preferences select").select_option(code)
    expect(page.locator("nav")).to_contain_text({"pt": "Problemas", "et": "Ülesanded"}[code])


@pytest.mark.slow
def test_a_double_click_counts_once_and_a_move_that_is_not_played_gets_a_message(visit, server):
    page = visit("#new?people=2&game=n=3")
    press(page, "Start the game")
    page.wait_for_selector(".actions button")
    page.locator('#levels [aria-label^="(1,1)"]').first.dblclick(delay=150)
    play(page, "1,1")
    expect(moves(page)).to_have_count(2)
    box = page.locator("#board").bounding_box()
    page.mouse.dblclick(box["x"] + 0.5 * box["width"], box["y"] + 0.5 * box["height"], delay=150)
    play(page, "1,1")
    expect(moves(page)).to_have_count(4)
    play(page, "1,1")
    expect(page.get_by_role("alert")).to_contain_text("That peg is full.")
    page.get_by_role("button", name="Undo").dblclick(delay=150)
    expect(moves(page)).to_have_count(3)

    page = visit("#new?game=classic&depth=1&moves=1,1+2,2", UPRIGHT)
    page.locator('#levels [aria-label^="(2,2)"]').tap()
    expect(page.get_by_role("alert")).to_contain_text("That cell is already taken.")

    name = server.call("new_game", game="n=6", depth=100, color="black")["name"]
    page = visit(f"#play?id={name}")
    page.keyboard.type("2,3\n")
    expect(page.get_by_role("alert")).to_contain_text("it was the computer's turn")


@pytest.mark.slow
def test_the_choices_for_a_new_game_are_left_alone(visit):
    page = visit("#new")
    page.locator("#panel select").first.select_option("other")
    for name, typed in ("width", "3"), ("length", "3"), ("height", "10"):
        page.locator(f"[name={name}]").select_text()
        page.keyboard.type(typed)
        expect(page.locator(f"[name={name}]")).to_be_focused()
    page.get_by_role("slider").fill("12")
    page.get_by_role("radio", name="Black").check()
    expect(page.locator("#levels figure")).to_have_count(10)
    choose_language(page, "pt")
    expect(page.get_by_role("radio", name="Pretas")).to_be_checked()
    expect(page.locator("output")).to_contain_text("Força 12 de 20")
    assert [each.input_value() for each in page.locator(".sizes input").all()] == [
        "3",
        "3",
        "10",
        "4",
    ]
    press(page, "Começar a partida")
    expect(page.locator(".play-view h1")).to_contain_text("3×3×10")


@pytest.mark.slow
def test_a_board_that_no_game_reaches_is_refused_in_the_pages_language(visit):
    page = visit("#editor", locale="pt-BR")
    for color in "Pretas", "Brancas":
        page.get_by_role("radio", name=color).check()
        play(page, "1,1")
    page.locator(".editor-view .main").click()
    expect(page.get_by_role("alert")).to_contain_text("não há peça branca na base")
    page = visit("#analysis?fen=w,w,w,w/b,b,b,-/w,w,w,w/bb,b,b,-")
    expect(page.locator("#panel")).to_contain_text("no single move completes all these lines")


@pytest.mark.slow
def test_the_computer_tries_again_after_its_move_could_not_be_saved(visit, server):
    name = server.call("new_game", depth=0, color="black")["name"]
    with server.files_limited_to(10):
        page = visit(f"#play?id={name}")
        expect(page.locator(".status")).to_contain_text("Not saved: File too large")
    press(page, "Try again")
    expect(moves(page)).to_have_count(1)
    expect(page.locator(".status")).to_have_text("Your move")


@pytest.mark.slow
def test_the_page_says_that_two_people_go_on_if_a_file_gives_only_names(visit, server):
    pgn = '[White "human"]\n[Black "Velha 0.1.0 (skill 3)"]\n1. (1,1) *'
    server.call("import_games", data=upload(pgn))
    page = visit("#library")
    press(page, "Continue")
    expect(page.locator(".status")).to_contain_text("Two people take turns")
