"""How the page looks: contrast, and the fit on a desk and on a phone held either way."""

import pytest

from gui.report.reader import DESK, SIDEWAYS, UPRIGHT, neither_started, press, won_with_a_line
from gui.results.made_up import game, pair, wins

A, B = "velha-engine Strategy=tactics Seed=1", "velha-engine Strategy=tactics Seed=2"
C, X, Y = "Maria_Fernanda_Albuquerque_v2", "joão", "Bartholomew Featherstonehaugh"
FIELD = [
    won_with_a_line(),
    *wins("ba", (A, B), (B, C), (C, A), (A, X), (B, X), (C, Y)),
    game(Y, X, reason="protocol", detail="could not read 'banana'", times=[1, 2, 3, 4]),
    neither_started("p", "q"),
    *[game("r", "s", "1/2-1/2") for _ in range(3)],
]

# Each piece of visible text, with its WCAG contrast against all that is painted behind it.
CONTRASTS = """() => {
    const rgba = (color) => [...color.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
    const over = (top, under) => under.map((value, c) => value + (top[c] - value) * top[3]);
    const behind = (node) =>
        node ? over(rgba(getComputedStyle(node).backgroundColor), behind(node.parentElement))
            : [255, 255, 255];
    const opacity = (node) =>
        node ? getComputedStyle(node).opacity * opacity(node.parentElement) : 1;
    const linear = (v) => (v <= 10.3 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) =>
        0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const hasText = (node) => node.matches("select, [type=number]")
        || [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
    return [...document.body.querySelectorAll("*")]
        .filter((node) => node.checkVisibility() && hasText(node))
        .map((node) => {
            const [ink, paper] = [rgba(getComputedStyle(node).color), behind(node)];
            ink[3] *= opacity(node);
            const ratio = light(over(ink, paper)) / light(paper);
            return [node.textContent, Math.max(ratio, 1 / ratio)];
        });
}"""

BROKEN_WORDS = """() => {
    const broken = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map(({ y }) => y));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def faint_text(page):
    faint = []
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        contrasts = page.evaluate(CONTRASTS)
        assert len(contrasts) > 30
        faint += [(theme, text, ratio) for text, ratio in contrasts if ratio < 4.5]
    return faint


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "(all) => all.filter((e) => e.checkVisibility()).map((e) => e.getBoundingClientRect())"
    )


@pytest.mark.parametrize("device", [DESK, UPRIGHT, SIDEWAYS], ids=["desk", "upright", "sideways"])
def test_everything_fits_and_can_be_read(open_report, device):
    width, height = device["viewport"].values()
    page = open_report(FIELD, "#game-1", **device)
    assert faint_text(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(BROKEN_WORDS) == []

    (card,) = boxes(page, "#standings")
    assert all(cell["right"] < card["right"] for cell in boxes(page, "#standings td"))
    ties = page.locator("#standings td.tie-break").all_inner_texts()
    assert ties[:3] == [
        "Sonneborn-Berger 3",
        "Sonneborn-Berger 2, then head-to-head 1",
        "Sonneborn-Berger 2, then head-to-head 0",
    ]
    assert "shared" in ties
    assert "Shared: no rule tells these entrants apart" in page.inner_text("#standings")

    press(page, "#game-list a >> nth=7")
    press(page, "#next-game")
    assert page.url.endswith("#game-9")
    for box in boxes(page, "#board, #players, #controls, #next-game"):
        assert 0 <= box["top"] < box["bottom"] <= height
    assert boxes(page, "#board")[0]["height"] > 0.4 * height
    assert faint_text(page) == []


@pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_a_finger_is_enough(open_report, device):
    page = open_report(FIELD, "#game-2", **device)
    assert page.inner_text(".hint") == "Drag the board to turn it. Start sideways."
    assert min(box["height"] for box in boxes(page, "a, button, select, input")) >= 38
    press(page, "#previous-game")
    press(page, "#back")
    assert page.inner_text("#caption").startswith("Move 3 · Black")


def test_a_match_and_a_missing_game_can_be_read(open_report):
    page = open_report([*pair(1, "1-0", "0-1"), *pair(2, "1-0", "1-0")], "#game-9")
    assert faint_text(page) == []
