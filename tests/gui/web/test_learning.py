"""Learning on the page: the rules, the lessons, puzzles and the review, in a real browser."""

import re

import pytest

from gui.report.reader import UPRIGHT
from gui.web.paging import BLUNDERS, beads, expect, play, press
from velha_gui.coach.puzzles.collection import all_puzzles


@pytest.mark.slow
def test_a_newcomer_on_a_phone_finds_the_rules_and_takes_the_first_lesson(visit):
    page = visit("#new", UPRIGHT)
    expect(page.get_by_role("button", name="Rules", exact=True)).to_be_in_viewport()
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("4 beads of your own colour")
    expect(page.locator("dialog canvas")).to_have_count(5)
    press(page, "Learn the game")
    for peg, onward in ("4,4", "Next"), ("2,3", "Next"), ("4,4", "Next lesson"):
        expect(page.locator(".card h2")).to_contain_text("White to win in 1 move.")
        expect(page.locator(".card h2")).to_be_in_viewport()
        cell = page.locator(f'#levels [aria-label^="({peg})"]').first
        assert cell.bounding_box()["width"] >= 32
        for _ in range(2):
            cell.tap()
        expect(page.locator("#levels .won")).to_have_count(4)
        expect(page.get_by_role("link", name=onward, exact=True)).to_be_in_viewport()
        press(page, onward)
    expect(page.locator("h1")).to_have_text("Kinds of line")
    expect(page.locator("h1")).to_be_in_viewport()
    press(page, "Levels")
    assert page.evaluate("levels.scrollWidth <= levels.clientWidth")
    expect(visit("#lessons").locator(".chapter").first).to_contain_text("3 / 3")


@pytest.mark.slow
def test_a_wrong_try_is_refuted_on_the_board_which_then_comes_back(visit):
    page = visit("#lessons?id=floating-corner")
    press(page, "Threats")
    expect(page.locator("#levels .threat")).to_have_text("2")
    expect(page.locator("#panel")).to_contain_text("52 safe moves are left. White runs out first.")
    play(page, "1,4")
    expect(page.locator(".card")).to_contain_text("(1,4) loses. It went under the threat")
    expect(page.locator("#levels .won.side-1")).to_have_count(4)
    expect(page.locator("#levels .wrong")).to_have_count(1)
    expect(beads(page)).to_have_count(8)
    play(page, "1,1")
    expect(page.locator(".card")).to_contain_text("Solved!")


@pytest.mark.slow
def test_the_proof_is_walked_through_from_the_empty_analysis(visit):
    page = visit("#analysis")
    expect(page.locator(".source").get_by_text("book")).to_have_count(4)
    press(page, "The Munich proof")
    expect(page.locator(".source").get_by_text("proof")).to_have_count(16)
    play(page, "1,1")
    expect(page.locator(".ranking li").first).to_have_text(re.compile(r"\(1,2\)winsproof"))


@pytest.mark.slow
def test_the_mistakes_of_a_reviewed_game_are_practised_as_a_theme(visit, server):
    page = visit("#puzzles?theme=mistakes")
    expect(page.locator("#panel")).to_contain_text("no mistakes to practise yet")
    game = server.call("new_game", game="classic", depth=4, color="black", moves="1,1")
    server.call("move", name=game["name"], moves="1,1", move="2,1")
    server.call("review", name=game["name"])
    page = visit("#puzzles")
    page.get_by_label("Theme").select_option("mistakes")
    expect(page.locator(".card")).to_contain_text("Find a better move than (2,1).")
    play(page, "2,2")
    expect(page.locator(".card")).to_contain_text("(2,2) is a good move: draws.")


@pytest.mark.slow
def test_an_imported_game_keeps_its_names_as_text_and_its_mistake_is_tried_again(visit, tmp_path):
    name = "<img src=x onerror=throw(1)>"
    settings, played = BLUNDERS.split(" ", 1)
    (tmp_path / "game.pgn").write_text(f'[Game "{settings}"]\n[White "{name}"]\n{played}')
    page = visit("#library")
    page.locator("[type=file]").set_input_files(tmp_path / "game.pgn")
    expect(page.locator(".games .player").first).to_have_text(name)
    press(page, "Export")
    with page.expect_download() as download:
        press(page, "PGN")
    assert name in download.value.path().read_text()

    press(page, "Review the game")
    expect(page.locator(".chip.decisive")).to_have_text("1… (2,1)??")  # it opens on the loser
    line = page.get_attribute(".graph .line", "d")
    page.get_by_role("radio", name="White").check()
    expect(page.locator(".mistakes")).to_have_text("This side made no mistakes.")
    assert page.get_attribute(".graph .line", "d") != line
    page.get_by_role("radio", name="Black").check()
    page.keyboard.press("n")
    expect(page.locator(".card")).to_contain_text(
        re.compile(r"lost the game.*It allows.*Better was \(2,2\)")
    )
    press(page, "Try again")
    play(page, "3,3")
    expect(page.locator(".card")).to_contain_text("(3,3) loses too. It allows")
    expect(page.locator("#levels .won")).to_have_count(3)  # the refutation is played out
    expect(page.locator("#levels .side-1:not(.ghost)")).to_have_count(0)
    play(page, "2,2")
    expect(page.locator(".card")).to_contain_text("(2,2) is a good move: draws.")
    assert page.locator("img").count() == 0


def test_a_puzzle_is_solved_with_a_finger_and_stays_solved(visit):
    puzzle = all_puzzles()[0]
    page = visit("#puzzles", UPRIGHT)
    box = page.locator("#board").bounding_box()
    for x in 0.5, 0.45, 0.55:  # the first tap only shows the ghost
        page.touchscreen.tap(box["x"] + x * box["width"], box["y"] + 0.65 * box["height"])
        if "Tap again" in page.inner_text("#caption"):
            break
    assert page.locator("#levels .ghost").count() == 1
    for found, said in enumerate(["Right.", "Solved!"]):
        expect(page.locator("#levels :is(.side-0, .side-1):not(.ghost)")).to_have_count(
            len(puzzle.opening) + 2 * found
        )
        for _ in range(2):
            page.locator(f'#levels [aria-label^="{puzzle.play[2 * found]}"]').first.tap()
        expect(page.locator(".card")).to_contain_text(said)
        page.reload()
    page = visit("#puzzles")
    assert page.inner_text("h1").startswith("Puzzle 2 of")
    assert page.locator(".squares .solved").count() == 1


@pytest.mark.slow
def test_a_finished_review_is_not_searched_again_after_a_reload(visit):
    settings, played = BLUNDERS.split(" ", 1)
    page = visit(f"#review?game={settings}&moves={played.replace(' ', '+')}")
    expect(page.locator(".chip")).to_have_count(1)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.reload()
    expect(page.locator(".chip")).to_have_count(1)
    assert requested and not any("/api/review" in url for url in requested)


@pytest.mark.slow
def test_a_solved_puzzle_has_the_same_board_after_a_reload(visit):
    [puzzle] = [each for each in all_puzzles() if each.name == "11a121dd"]
    page = visit("#puzzles?id=11a121dd")
    for found in range(puzzle.asked):
        expect(beads(page)).to_have_count(len(puzzle.opening) + 2 * found)
        play(page, "{},{}".format(*puzzle.play[2 * found]))
    expect(page.locator(".card")).to_contain_text("Solved!")
    page.mouse.move(0, 0)
    before = page.inner_html("#levels")
    page.reload()
    expect(page.locator(".card")).to_contain_text("Solved!")
    assert page.inner_html("#levels") == before
