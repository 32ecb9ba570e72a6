"""The devices that the page is read on, some games to read, and ways to look at it."""

from dataclasses import replace

from gui.results.made_up import game
from velha_protocol import Position, Record

_TOUCH = {"is_mobile": True, "has_touch": True}
DESK = {"viewport": {"width": 1280, "height": 720}}
UPRIGHT = {"viewport": {"width": 360, "height": 660}, **_TOUCH}
SIDEWAYS = {"viewport": {"width": 740, "height": 340}, **_TOUCH}
SCORES = [None, "cp -20", "cp 90", "mate -2", "mate 2", "loss", "mate 1"]


def played(settings, moves, **extra):
    return replace(Record.from_position(Position(settings, moves), "a", "b"), extra=extra)


def won_with_a_line():
    moves = "(1,1) (1,2) (2,1) (2,2) (3,1) (3,2) (4,1)"
    return played("n=4", moves, scores=SCORES, times=[None, *[12.3] * 6], opening=1)


def neither_started(white, black):
    absent = {"white": "crash", "black": "time"}
    return game(white, black, "*", "unfinished", absent=absent, detail="neither started")


def press(page, selector):
    """With a finger, where there is one."""
    target = page.locator(selector).first
    target.tap() if page.viewport_size["width"] < 800 else target.click()


def listed(page):
    return list(map(int, page.locator("#game-list .number").all_inner_texts()))


def picture(page):
    """The board, once it has been painted."""
    return page.evaluate(
        """async () => {
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
            return document.getElementById("board").toDataURL();
        }"""
    )
