"""Using the page as a player does."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

BLUNDERS = "classic 1,1 2,1 2,2 3,3 1,2 3,2 1,3"


def press(page, name):
    page.locator("button:visible, a:visible").get_by_text(name, exact=True).last.click()


def play(page, peg):
    page.locator(f'#levels [aria-label^="({peg})"]').first.click()


def moves(page):
    return page.locator(".move-list .move")


def beads(page):
    return page.locator("#levels :is(.side-0, .side-1):not(.ghost)")
