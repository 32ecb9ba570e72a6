"""The shipped puzzles, new ones, and the player's progress."""

from collections import Counter

import pytest

from gui.playing import piped
from velha_gui.coach.puzzles.collection import all_puzzles, file_warnings, player_file, puzzles_for
from velha_gui.coach.puzzles.progress import Progress
from velha_gui.coach.puzzles.puzzle import GRADES
from velha_gui.coach.puzzles.session import PuzzleSession
from velha_gui.coach.threats import ends_in_zugzwang, is_threatened
from velha_gui.game.wording import Wording
from velha_gui.language import ENGLISH, Language
from velha_protocol import Engine, Game, Limit
from velha_protocol.rules import after, winning_moves

SMALL = Game(4, 1, 4, 3)


def assert_one_solution(engine, puzzle):
    """Each move is solved by itself, which is not how the puzzle was made."""
    for found in range(puzzle.asked):
        position = puzzle.position(found)
        if after(position, puzzle.solution(found)).winner:
            continue
        for move in position.legal_moves():
            outcome = engine.solve(position, Limit(searchmoves=(move,)), exact=False).score.outcome
            assert (outcome == "win") == puzzle.accepts(found, move), puzzle.name


def test_the_shipped_puzzles_are_what_their_grades_say():
    puzzles = puzzles_for(Game())
    assert len({puzzle.position().fen() for puzzle in puzzles}) >= 300
    assert min(Counter(puzzle.grade for puzzle in puzzles)[grade] for grade in GRADES) >= 50
    for puzzle in puzzles:
        start = puzzle.position()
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
    typed = "".join(f"{p.solution(found)}/" for p in puzzles for found in range(p.asked))
    said = piped("--puzzles", "--game", SMALL, typed=typed).stdout
    assert said.count("Solved!") == 2 and said.endswith("Every puzzle is solved.\n")


def test_progress_tells_a_clean_solution_from_one_with_help():
    first, second, third = puzzles = all_puzzles()[:3]
    for puzzle in first, second:
        solving = PuzzleSession(puzzle, Progress(), Wording.of(puzzle.position(), Language()))
        if puzzle is second:
            wrong = next(m for m in puzzle.position().legal_moves() if m != puzzle.solution(0))
            assert "does not win" in solving.attempt(wrong)[0]
        while not solving.is_solved:
            solving.attempt(puzzle.solution(solving.found))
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


def test_a_puzzle_that_is_resumed_has_the_board_that_was_left():
    def opened(puzzle):
        return PuzzleSession(puzzle, Progress(), Wording.of(puzzle.position(), ENGLISH))

    for puzzle in all_puzzles()[::10]:
        played = opened(puzzle)
        while not played.is_solved:
            position = played.words.state.position
            move = [puzzle.solution(played.found), *winning_moves(position, position.turn)][-1]
            played.attempt(move)
            resumed = opened(puzzle)
            resumed.resume(played.found, move)
            assert (resumed.words.state.position, resumed.rest) == (position, played.rest)
