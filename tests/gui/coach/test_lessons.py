"""The lessons: the solver checks each exercise, and what the sentences claim."""

import re
from collections import Counter
from itertools import product

import pytest

from gui.coach.coaching import english, outcome
from gui.playing import piped
from velha_gui.coach.analysis import MUNICH
from velha_gui.coach.counting import count_safe_moves
from velha_gui.coach.lessons.course import COURSE
from velha_gui.coach.lessons.goals import Hold, Win
from velha_gui.coach.lessons.rules import pictures, rules_text
from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.themes import Theme, themes_of_win, winning_threat
from velha_gui.coach.threats import all_threats, is_forcing_win, safe_moves
from velha_gui.game.retrograde import with_moves
from velha_gui.language import ENGLISH
from velha_protocol import Color, Game, Limit, Move, Position, Score
from velha_protocol.rules import after, lines_through

WHITE, BLACK = Color


def attempt(judge, exercise):
    return Attempt(exercise, judge, english(exercise.start), Progress())


def solution(judge, name):
    """The whole play, if the player follows the hints."""
    solving = attempt(judge, COURSE.named(name))
    while not solving.is_solved:
        assert solving.play(solving.hint()).is_right
    return solving.position.moves[len(solving.exercise.start.moves) :]


def threats(position):
    return {(threat.side, threat.cell) for threat in all_threats(position)}


def winning(solver, position):
    return [move for move in position.legal_moves() if outcome(solver, position, move) == "win"]


def test_every_theme_has_a_lesson_and_every_position_can_arise():
    assert [lesson.theme for lesson in COURSE.chapters] == [None, *Theme]
    assert len({each.name for each in COURSE.exercises}) == len(COURSE.exercises)
    assert not any(with_moves(each.start).start_fen for each in COURSE.exercises)


@pytest.mark.slow
@pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda each: each.name)
def test_exactly_the_right_first_moves_are_accepted(full_judge, solver, exercise):
    start, right = exercise.start, []
    for move in start.legal_moves():
        if isinstance(exercise, Win) and exercise.within:
            limit = Limit(depth=exercise.within - 1, searchmoves=(move,))
            right += [move] * (solver.play(start, limit).score == Score("mate", exercise.within))
        elif isinstance(exercise, Win):
            right += [move] * (outcome(solver, start, move) == "win")
        elif isinstance(exercise, Hold):
            right += [move] * (outcome(solver, start, move, 500_000) != "loss")
        else:
            right += [move] * (len(lines_through(start.game, start.landing(move))) == 7)
    answers = {move: attempt(full_judge, exercise).play(move) for move in start.legal_moves()}
    assert [move for move, answer in answers.items() if answer.is_right] == right
    assert 0 < len(right) < len(answers)
    assert solution(full_judge, exercise.name)[0] in right


def test_no_threat_overrules_a_lesson_about_the_opening():
    assert not any(all_threats(each.start) for each in COURSE.chapters[-1].exercises)


def test_a_slow_try_at_a_short_win_is_shown_only_its_reply(judge):
    answer = attempt(judge, COURSE.named("two-corner")).play(Move(1, 3))
    assert re.fullmatch(r"\(1,3\) does not win so soon. The reply is \S+", answer.messages[0])
    assert len(answer.refutation.play) == 2


def test_the_numbers_of_lines():
    through = {cell: lines_through(Game(), cell) for cell in product(range(1, 5), repeat=3)}
    assert len({line for lines in through.values() for line in lines}) == 76
    assert Counter(map(len, through.values())) == {7: 16, 4: 48}
    assert all({*cell} <= {1, 4} or {*cell} <= {2, 3} for cell in through if through[cell][4:])


@pytest.mark.parametrize(
    ("name", "ends"),
    [
        ("rules-row", [(1, 4, 1), (4, 4, 1)]),
        ("rules-peg", [(2, 3, 1), (2, 3, 4)]),
        ("rules-level", [(1, 4, 2), (4, 4, 2)]),
        ("lines-across", [(1, 4, 1), (4, 1, 1)]),
        ("lines-staircase", [(1, 4, 1), (4, 4, 4)]),
        ("lines-middle", [(1, 4, 1), (4, 1, 4)]),
        ("blocking-row", [(1, 4, 1), (4, 4, 1)]),
        ("blocking-gap", [(3, 1, 1), (3, 4, 1)]),
        ("blocking-staircase", [(1, 4, 1), (4, 4, 4)]),
        ("floating-corner", [(1, 4, 2), (4, 4, 2)]),
    ],
)
def test_the_only_threat_is_on_the_line_that_the_tip_names(name, ends):
    exercise = COURSE.named(name)
    (threat,) = all_threats(exercise.start)
    assert sorted(threat.line)[::3] == ends
    assert threat.side is (BLACK if isinstance(exercise, Hold) else WHITE)


@pytest.mark.parametrize(
    ("name", "theme", "levels"),
    [
        ("two-rows", Theme.TWO_THREATS, [1, 1]),
        ("two-corner", Theme.TWO_THREATS, [1, 1]),
        ("stacked-now", Theme.STACKED, [2, 3]),
        ("stacked-under", Theme.STACKED, [2, 3]),
        ("runs-three", Theme.RUNS, [1, 1, 1]),
        ("runs-four", Theme.RUNS, [1, 1, 1, 1]),
    ],
)
def test_a_tactic_wins_by_its_idea(judge, name, theme, levels):
    start, play = COURSE.named(name).start, solution(judge, name)
    assert is_forcing_win(start, play) and theme in themes_of_win(start, play)
    threatened = [*range(1, len(play), 2), len(play) - 1]
    assert [after(start, *play[:ply]).landing(play[ply])[2] for ply in threatened] == levels


@pytest.mark.parametrize(
    ("name", "before", "made", "counts"),
    [
        ("odd-keep", [(WHITE, 3)], [], (WHITE, WHITE)),
        ("odd-make", [], [3], (None, WHITE)),
        ("even-keep", [(BLACK, 2)], [], (BLACK, BLACK)),
        ("even-make", [(WHITE, 4)], [4], ("draw", BLACK)),
        ("undercut-one", [(BLACK, 4), (BLACK, 4), (WHITE, 4)], [3], (BLACK, WHITE)),
        ("undercut-stack", [(BLACK, 3), (BLACK, 4), (BLACK, 4)], [2], (BLACK, BLACK)),
        ("counting-change", [(WHITE, 2)], [3], ("draw", WHITE)),
        ("counting-keep", [(WHITE, 3), (WHITE, 4)], [], (WHITE, WHITE)),
    ],
)
def test_an_ending_has_the_threats_and_the_count_of_its_tip(solver, name, before, made, counts):
    start = COURSE.named(name).start
    assert Counter((side, cell[2]) for side, cell in threats(start)) == Counter(before)
    moves = winning(solver, start)
    assert moves
    for later in (after(start, move) for move in moves):
        new = [t for t in all_threats(later) if t[:2] not in threats(start) and t.floats_in(later)]
        assert [threat.level for threat in new] == made
        assert (
            tuple(count and count.result for count in map(count_safe_moves, (start, later)))
            == counts
        )
        assert "undercut" not in name or any(map(new[0].is_under, all_threats(start)))
    assert name != "counting-keep" or len(moves) == 1


@pytest.mark.parametrize("name", ["odd-keep", "odd-make", "even-keep", "even-make"])
def test_an_ending_is_won_on_its_level_when_the_opponent_runs_out(judge, name):
    start, play = COURSE.named(name).start, solution(judge, name)
    assert not safe_moves(after(start, *play[:-2]))
    assert winning_threat(start, play).level % 2 == name.startswith("odd")


def test_the_other_claims(solver, engine):
    late = COURSE.named("floating-late").start
    assert [outcome(solver, late, move) for move in safe_moves(late)] == ["win"]
    assert count_safe_moves(COURSE.named("counting-change").start).first_out is WHITE
    assert len(lines_through(Game(), COURSE.named("corners-middle").start.landing(Move(2, 3)))) == 7
    assert {score.outcome for score in engine.book(MUNICH).values()} == {"loss"}
    assert MUNICH.turn is BLACK


@pytest.mark.parametrize(
    ("game", "kinds"), [("n=4", 5), ("classic", 2), ("connect4", 3), ("n=1", 0), ("n=16", 5)]
)
def test_the_rules_picture_each_kind_of_line_that_a_board_has(game, kinds):
    game = Game.parse(game)
    assert len(drawn := pictures(game, ENGLISH)) == kinds
    assert all(len(picture.line) == game.k for picture in drawn)
    said = " ".join(rules_text(english(Position(game))))
    assert f"{game.k} beads of your own colour" in said or "Three of your own marks" in said


def test_the_lessons_in_plain_text_go_on_where_they_were_left():
    said = piped("--lessons", typed="1,1/4,4/2,3/").stdout
    assert said.count("White and Black take turns") == 1 and said.count("Solved!") == 2
    assert "(1,1) does not complete a line." in said
    assert list(map(Progress().of, COURSE.exercises[:3])) == ["helped", "solved", None]
    said = piped("--lessons", "--lang", "pt", typed="4,4/").stdout
    assert "Lição 1 de 12: As regras" in said and "Lição 2 de 12: Tipos de linha" in said
