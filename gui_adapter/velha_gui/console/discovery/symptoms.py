"""What the first games of a trial say about its guess, before any hypothesis is proved."""

from itertools import pairwise

from velha_gui.console.discovery import Obstacle
from velha_gui.console.discovery.reading.hypotheses import Hypotheses
from velha_gui.console.discovery.run import Run
from velha_gui.console.discovery.setups.answer import Setup
from velha_gui.console.discovery.setups.answers import cost_of_moving, has_drawing
from velha_gui.console.discovery.setups.question import Question
from velha_protocol import Move


def is_promising(hypotheses: Hypotheses) -> bool:
    """Whether the guess deserves whole games."""
    if not hypotheses.alive:
        return False
    leader = hypotheses.leader
    if hypotheses.has_picture:
        return len(leader.moves) > 1
    is_long = len(leader.moves) + leader.overtime > 7
    return not leader.is_hollow and (is_long or bool(leader.endings))


def is_lively(hypotheses: Hypotheses) -> bool:
    """Whether it has answered our moves like a game: with moves, or at length and variously."""
    if any(len({*each.moves}) > 2 and not each.is_hollow for each in hypotheses.alive):
        return True
    turns = [turn for turn in hypotheses.turns if turn.typed and not turn.broke_down]
    long = [turn for turn in turns if turn.output.whole.strip().count("\n") > 2]
    return len({turn.output.whole for turn in long}) > 1 and any(turn.asks_again for turn in long)


def has_drawn_moves(hypotheses: Hypotheses) -> bool:
    """Whether it has answered a move with a new drawing, and asked for the next."""
    return any(
        turn.asks_again and has_drawing(turn.output) and turn.output != before.output
        for before, turn in pairwise(hypotheses.turns)
        if turn.typed
    )


def has_moved_on(hypotheses: Hypotheses) -> bool:
    """Whether our moves have led it through other questions, and it has drawn nothing.

    One other question alone could be its way to refuse a move.
    """
    first, *later = (turn.output for turn in hypotheses.turns)
    questions = {Question.at_end_of(output).text for output in later}
    is_gone = len(questions) > 1 and Question.at_end_of(first).text not in questions
    return is_gone and not any(map(has_drawing, (first, *later)))


def types_numbers(hypotheses: Hypotheses) -> bool:
    """If so, a silent program most likely thinks. Anything else could make `scanf` spin."""
    lines = hypotheses.dialect.lines_for(hypotheses.game, [Move(1, 1)])
    return "".join(lines).replace(" ", "").isdigit()


def obstacle_of(hypotheses: Hypotheses, setup: Setup, run: Run) -> Obstacle:
    """Why this run, the last of the trial so far, has not been promising."""
    turns = hypotheses.turns
    if hypotheses.has_seen_a_reply:
        return Obstacle.TOO_SLOW if run.has_hung else Obstacle.OTHER_BOARD
    if is_lively(hypotheses):
        return Obstacle.NO_MOVE
    if cost_of_moving(turns[0].output, setup, hypotheses.game) > 1 or not turns[1:]:
        return Obstacle.NO_ANSWERS
    if run.has_hung and types_numbers(hypotheses):
        return Obstacle.TOO_SLOW
    if run.is_over:
        return Obstacle.BREAKS_DOWN if run.breakdown else Obstacle.NO_ANSWERS
    return Obstacle.REFUSES
