"""A short run of the page in the system's Firefox. Playwright cannot drive that; Marionette can."""

import shutil

import pytest

import needs
from gui.playing import PATIENCE

pytestmark = [pytest.mark.slow, needs.programs("firefox-esr"), needs.library("marionette_driver")]


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    settings = {"headless": True, "workspace": str(tmp_path), "gecko_log": str(tmp_path / "log")}
    browser = Marionette(bin=shutil.which("firefox-esr"), port=0, **settings)
    try:
        browser.start_session()
        browser.timeout.implicit = PATIENCE
        yield browser
    finally:
        browser.cleanup()


def test_a_lesson_a_game_and_its_review(firefox, server):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def showing(text, kind="*"):
        return firefox.find_element("xpath", f'//{kind}[contains(text(), "{text}")]')

    def play(peg):
        find(f'#levels [aria-label^="({peg})"]').click()

    firefox.navigate(f"{server.url}/#lessons")
    showing("Complete the front row.")
    showing("Rules", "button").click()
    assert "4 beads of your own colour" in find("dialog:has(canvas)").text
    find("dialog button").click()
    play("4,4")
    assert "Solved!" in find(".card[data-mode=right]").text
    pixels = "return new Set(board.getContext('2d').getImageData(0, 0, 999, 999).data).size"
    assert firefox.execute_script(pixels, sandbox=None) > 100

    game = server.call("new_game", game="classic", depth=4, color="black", moves="1,1")
    firefox.navigate(f"{server.url}/#play?id={game['name']}")
    find(".play-view .move-list")
    play("2,1")
    find("#levels:has(.side-1:not(.ghost))")
    firefox.navigate(f"{server.url}/#review?id={game['name']}")
    assert find(".chip").text == "1… (2,1)?"
    assert "Better was (2,2)" in find(".card").text
