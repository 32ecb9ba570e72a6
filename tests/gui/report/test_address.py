"""The address, the list and the board always agree, and Back leads to the view before."""

import pytest

from gui.report.reader import DESK, UPRIGHT, listed, neither_started, press
from gui.results.made_up import game, wins

expect = pytest.importorskip("playwright.sync_api").expect
on_both = pytest.mark.parametrize("device", [DESK, UPRIGHT], ids=["desk", "phone"])
GAMES = wins(*["ab", "bc", "ca"] * 5)


def shown(page):
    """The address, the game marked in the list, and the game on the board."""
    return page.evaluate(
        """() => [
            location.hash,
            Number(document.querySelector("[aria-current=true] .number")?.innerText ?? 0),
            board.checkVisibility() ? Number(facts.innerText.match(/\\d+/)) : 0,
        ]"""
    )


def type_address(page, address):
    page.evaluate("(address) => { location.hash = address }", address)


@on_both
def test_back_and_forward_retrace_the_views(open_report, device):
    page = open_report(GAMES, **device)
    press(page, "#later")
    page.locator("#game-list a").nth(1).scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    press(page, "#game-list a >> nth=1")
    assert shown(page) == ["#game-14", 14, 14]
    assert page.title() == "Game 14 · Test · Velha"
    press(page, "#back")
    press(page, "#next-game")
    assert shown(page) == ["#game-15", 15, 15]

    page.go_back()
    assert shown(page) == ["#game-14", 14, 14]
    assert page.inner_text("#caption").startswith("Move 2 · White")
    page.go_back()
    assert (page.url.endswith("report.html"), listed(page)) == (True, [13, 14, 15])
    assert page.evaluate("new Promise(requestAnimationFrame).then(() => scrollY)") == scrolled
    page.go_forward()
    assert shown(page) == ["#game-14", 14, 14]


@on_both
def test_every_way_of_choosing_games_changes_the_address(open_report, device):
    page = open_report(GAMES, "#game-12", **device)
    press(page, "nav >> text=Standings")
    assert shown(page) == ["#game-12&standings", 12, 12]
    press(page, "[title^='b against c']")
    assert shown(page) == ["#game-2&entrant=b&opponent=c&games", 2, 2]
    page.reload()
    assert listed(page) == [2, 5, 8, 11, 14]
    page.select_option("#opponent", "")
    assert shown(page) == ["#game-2&entrant=b", 2, 2]
    page.select_option("#entrant", label="a")
    assert shown(page) == ["#game-1&entrant=a", 1, 1]
    page.select_option("#opponent", label="a")
    assert shown(page) == ["#entrant=a&opponent=a", 0, 0]
    assert page.inner_text("#missing-text") == "No game fits these choices."
    page.go_back()
    assert shown(page) == ["#game-1&entrant=a", 1, 1]
    assert page.input_value("#opponent") == ""

    type_address(page, "#game-14&entrant=a")  # a did not play it
    expect(page.locator("#game-count")).to_have_text("15 games")
    assert shown(page) == ["#game-14", 14, 14]


@on_both
def test_what_does_not_exist_is_said_not_to(open_report, device):
    page = open_report(GAMES, "#game-999", **device)
    message = page.locator("#missing-text")
    expect(message).to_be_in_viewport()
    assert message.inner_text() == (
        "There is no game 999 in this report. It holds 15 games, numbered from 1 to 15."
    )
    for address, what in [
        ("#game-0", "game 0"),
        ("#game-x", "“game-x”"),
        ("#game-2&entrant=z", "entrant “z”"),
        ("#ending=constructor", "ending “constructor”"),
        ("#%", "“%”"),
    ]:
        type_address(page, address)
        expect(message).to_contain_text(f"There is no {what} in")
        assert shown(page) == [address, 0, 0]
    press(page, "#missing a")
    assert shown(page) == ["#game-1&games", 1, 1]


def test_a_report_of_one_game_has_no_second(open_report):
    page = open_report(wins("ab"), "#game-2")
    assert page.inner_text("#missing-text").endswith("It holds 1 game, number 1.")
    press(page, "#missing a")
    assert page.is_visible("#board")


@on_both
def test_an_entrants_forfeits_are_its_own(open_report, device):
    records = [
        game("a", "b", "0-1", "crash"),
        game("a", "b", "1-0", "crash"),
        game("b", "a", "1-0", "time"),
        neither_started("a", "c"),
    ]
    page = open_report(records, **device)
    sides = [
        " ".join(text.split()) for text in page.locator("#game-list .player").all_inner_texts()
    ]
    assert list(zip(sides[::2], sides[1::2], strict=True)) == [
        ("a forfeited: crash", "b"),
        ("a", "b forfeited: crash"),
        ("b", "a forfeited: out of time"),
        ("a forfeited: crash", "c forfeited: out of time"),
    ]
    press(page, "#forfeits [href*='entrant=a&ending=crash']")
    assert listed(page) == [1, 4]
    assert page.inner_text("#game-count") == "2 games forfeited by a"
    press(page, "#forfeits .name >> text='a'")
    assert listed(page) == [1, 3, 4]
    press(page, "#forfeits [href*='entrant=c&ending=time']")
    assert listed(page) == [4]
    assert page.inner_text("#players .result") == "0–0"
    assert page.inner_text("#outcome").startswith("Forfeited by both. a (White) forfeited: crash")
