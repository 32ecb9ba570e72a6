"""The shipped puzzles, new ones, and the player's progress."""

from collections import Counter

import pytest

from gui.coach.coaching import english, outcome
from gui.playing import piped
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.puzzles.collection import all_puzzles, file_warnings, player_file, puzzles_for
from velha_gui.coach.puzzles.decks import deck_of, themes_offered
from velha_gui.coach.puzzles.puzzle import GRADES
from velha_gui.coach.themes import PUZZLE_THEMES
from velha_gui.coach.threats import ends_in_zugzwang, is_threatened
from velha_gui.language import ENGLISH, Language
from velha_protocol import Engine, Game, Limit
from velha_protocol.rules import after, winning_moves

SMALL = Game(4, 1, 4, 3)


def assert_one_solution(engine, puzzle):
    """Each move is solved by itself, which is not how the puzzle was made."""
    for ply in range(0, 2 * puzzle.asked, 2):
        position = after(puzzle.start, *puzzle.play[:ply])
        if after(position, puzzle.play[ply]).winner:
            continue
        for move in position.legal_moves():
            score = engine.solve(position, Limit(searchmoves=(move,)), exact=False).score
            assert (score.outcome == "win") == (move == puzzle.play[ply]), puzzle.name


def test_the_shipped_puzzles_are_what_their_grades_say():
    puzzles = puzzles_for(Game())
    assert len({puzzle.start.fen() for puzzle in puzzles}) >= 300
    assert min(Counter(puzzle.grade for puzzle in puzzles)[grade] for grade in GRADES) >= 50
    for puzzle in puzzles:
        start = puzzle.start
        assert after(start, *puzzle.play).winner is start.turn
        assert puzzle.grade > 2 or len(puzzle.play) == 2 * puzzle.grade + 1
        assert puzzle.grade < 4 or not is_threatened(after(start, *puzzle.play[:1]))
        assert (puzzle.grade == 5) == ends_in_zugzwang(start, puzzle.play)


def test_a_sample_of_them_has_one_solution():
    with Engine.open() as engine:
        for puzzle in puzzles_for(Game())[::14]:
            assert_one_solution(engine, puzzle)


def test_more_are_made_for_another_board_and_solved_in_plain_text():
    assert "--make-puzzles" in piped("--puzzles", "--game", SMALL).stderr
    assert (
        str(player_file(SMALL)) in piped("--make-puzzles", 2, "--game", SMALL, "--seed", 1).stdout
    )
    puzzles = puzzles_for(SMALL)
    with Engine.open() as engine:
        for puzzle in puzzles:
            assert_one_solution(engine, puzzle)
    typed = "".join(f"{move}/" for p in puzzles for move in p.play[::2][: p.asked])
    said = piped("--puzzles", "--game", SMALL, typed=typed).stdout
    assert said.count("Solved!") == 2 and said.endswith("Every puzzle is solved.\n")


def test_progress_tells_a_clean_solution_from_one_with_help(judge):
    first, second, third = puzzles = all_puzzles()[:3]
    for puzzle in first, second:
        solving = Attempt(puzzle, judge, english(puzzle.start), Progress())
        if puzzle is second:
            wrong = next(m for m in puzzle.start.legal_moves() if m != puzzle.play[0])
            assert not solving.play(wrong).is_right
        for move in puzzle.play[::2][: puzzle.asked]:
            solving.play(move)
    assert list(map(Progress().of, puzzles)) == ["solved", "helped", None]
    assert Progress().next_after(puzzles) == third


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_progress_goes_on_in_a_file_that_an_editor_has_saved(encoding, newline):
    first, second, third = puzzles = all_puzzles()[:3]
    path = player_file(SMALL).with_name("progress.txt")
    path.parent.mkdir(parents=True)
    rows = [f"{first.name} SOLVED", "até amanhã", f"{second.name} missed\x1a"]
    path.write_bytes(newline.join(rows).encode(encoding))
    Progress().record_solved(third)
    assert list(map(Progress().of, puzzles)) == ["solved", "missed", "solved"]


def test_a_file_of_ordinary_games_among_the_puzzles_is_named_and_left_out():
    path = player_file(SMALL)
    path.parent.mkdir(parents=True)
    path.write_text(all_puzzles()[0].record().to_json().replace('"asked"', '"other"') + "\n")
    (fault,) = file_warnings(Language())
    assert f"{path.name}: a game has no key 'puzzle'" in fault
    assert len(all_puzzles()) == 350
    path.write_text(all_puzzles()[0].record().to_json()[:-20])
    (fault,) = file_warnings(Language())
    assert f"{path.name} was cut short" in fault


def test_a_puzzle_that_is_resumed_has_the_board_that_was_left(judge):
    for puzzle in all_puzzles()[::10]:
        played = Attempt(puzzle, judge, english(puzzle.start))
        while not played.is_solved:
            position = played.position
            played.play([played.hint(), *winning_moves(position, position.turn)][-1])
            moves = position.moves[len(puzzle.opening) :]
            resumed = Attempt(puzzle, judge, english(puzzle.start), None, moves)
            assert (resumed.position, resumed.is_solved) == (position, played.is_solved)


def test_a_wrong_try_is_shown_its_refutation(judge, solver):
    for puzzle in all_puzzles()[::25]:
        start = puzzle.start
        wrong = next(move for move in start.legal_moves() if move != puzzle.play[0])
        attempt = Attempt(puzzle, judge, english(start))
        is_right, (verdict, play), reason = attempt.play(wrong)
        assert not is_right and attempt.position == start
        assert reason.play[0] == wrong and str(reason.play[1]) in play
        for word, result in (f"{wrong} loses.", "loss"), (f"{wrong} only draws.", "draw"):
            assert not verdict.startswith(word) or outcome(solver, start, wrong) == result


def test_each_theme_that_is_offered_has_its_own_puzzles():
    assert list(themes_offered(Game(), ENGLISH)) == PUZZLE_THEMES
    stacked = deck_of(Game(), "stacked").exercises
    assert all(puzzle.play[-1] == puzzle.play[-2] for puzzle in stacked)
    assert f"Puzzle 1 of {len(stacked)}:" in piped("--puzzles", "--theme", "Stacked").stdout
    assert "--theme needs --puzzles" in piped("--theme", "odd").stderr
