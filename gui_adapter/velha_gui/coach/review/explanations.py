"""Why a move was a mistake, in the game's terms: the threat that it allowed, or missed.

The engine only supplies the play that it expects after the move and after the better one. What is
said about that play is checked with the plain rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from velha_gui.coach.review.judging import LIMIT, Judgement, judge, losing_move
from velha_gui.coach.threats import is_run_of_threats, played, runs_out_of_moves
from velha_gui.game.state import GameState
from velha_gui.game.wording import Wording
from velha_gui.language import N_
from velha_protocol import Color, Engine, Limit, Move, Position
from velha_protocol.rules import Cell, lines_through, winning_cells, winning_moves

_PLIES_AHEAD = 8

_TWO_THREATS = (
    N_("It missed {move}, which makes two threats: one block cannot stop both."),
    N_("It allows {move}, which makes two threats: one block cannot stop both."),
)
_RUN_OF_THREATS = (
    N_("It missed a run of threats that starts with {move} and wins on {cell}."),
    N_("It allows a run of threats that starts with {move} and wins on {cell}."),
)
_NO_SAFE_MOVES = (
    N_("After {move}, the opponent would run out of safe moves, and play under {cell}."),
    N_("It leaves too few safe moves: in the end a bead has to go under the threat on {cell}."),
)
_LATER_WIN = (
    N_("It missed an attack: the expected play after {move} wins on {cell}."),
    N_("It allows an attack: in the expected play, the opponent wins on {cell}."),
)
_LASTING_THREAT = (
    N_("It missed a lasting threat on {cell}, which the expected play after {move} builds."),
    N_("It lets the opponent build a lasting threat on {cell}, in the expected play."),
)


class Explanation(NamedTuple):
    message: str
    """Untranslated. It may name the `move` and the `cell`."""
    move: Move
    cell: Cell
    line: tuple[Cell, ...] = ()
    """The line that a bead on `cell` would complete."""
    play: tuple[Move, ...] = ()
    """The play that shows it, from the position before the mistake."""

    def text(self, words: Wording) -> str:
        return words.tr(self.message, move=words.move(self.move), cell=words.cell(self.cell))


@dataclass
class Review:
    """A whole game's judgements in the order of play, and the reason for each mistake."""

    judgements: list[Judgement] = field(default_factory=list)
    fatal: Judgement | None = None
    explanations: dict[Judgement, Explanation] = field(default_factory=dict)

    @property
    def mistakes(self) -> list[Judgement]:
        return [judgement for judgement in self.judgements if judgement in self.explanations]

    def sign(self, judgement: Judgement) -> str:
        """`??` for the move that is proved to have lost the game, and `?` for other mistakes."""
        lost = judgement is self.fatal and judgement.lost_the_game
        return "??" if lost else "?" * (judgement in self.explanations)

    def fill(self, engine: Engine, state: GameState) -> Iterator[Judgement]:
        """Go through a game from its end, and yield each move once it has been added."""
        end = state.position
        for each in judge(engine, end, state.opening):
            if each.is_mistake:
                self.explanations[each] = explain(engine, each.position_in(end), each)
            self.judgements.insert(0, each)
            yield each
        fatal = losing_move(self.judgements, state.winner.other) if state.winner else None
        if fatal and fatal not in self.explanations:
            self.explanations[fatal] = explain(engine, fatal.position_in(end), fatal)
        self.fatal = fatal


def explain(
    engine: Engine, position: Position, mistake: Judgement, limit: Limit = LIMIT
) -> Explanation:
    """The plainest reason that holds. `position` is the one before the mistake."""
    if reason := immediate_blunder(position, mistake.move):
        return reason
    actual, better = (
        _expected_play(engine, position, move, limit)
        for move in (mistake.move, mistake.rival or mistake.move)
    )
    return next(_reasons(position, actual, better))


def _expected_play(engine: Engine, position: Position, move: Move, limit: Limit) -> list[Move]:
    """An engine may cut a proved line short, and it is the end that tells why."""
    info = engine.play(position, replace(limit, searchmoves=(move,))).info
    play = list(info.pv or (move,))
    while info.score and info.score.kind == "mate" and not (end := played(position, play)).is_over:
        answer = engine.play(end, limit)
        info = answer.info
        play += info.pv or (answer.move,)
    return play


def immediate_blunder(position: Position, move: Move) -> Explanation | None:
    """A win that the move misses at once, or one that it allows."""
    if played(position, [move]).is_over:
        return None
    for win in winning_moves(position, position.turn):
        return _ending_in(N_("It missed a win at once, on {cell}."), position, [win], win)
    for win in winning_moves(played(position, [move]), position.turn.other):
        lifted = N_("It went under the threat on {cell}, and so opened it.")
        message = lifted if win == move else N_("It did not block the threat on {cell}.")
        return _ending_in(message, position, [move, win], win)
    return None


def _reasons(
    position: Position, actual: Sequence[Move], better: Sequence[Move]
) -> Iterator[Explanation]:
    """All that hold, the most telling first. Each pair of messages is for missed, and allowed."""
    mover, after = position.turn, played(position, actual[:1])
    # Whose chance it was, where its play starts, that play, and the same from `position`.
    allowed = (1, mover.other, after, actual[1:], actual)
    missed = (0, mover, position, better, better)

    for kind, _, start, play, whole in (allowed, missed):
        if is_run_of_threats(start, play):
            messages = _TWO_THREATS if len(play) == 3 else _RUN_OF_THREATS
            yield _ending_in(messages[kind], position, whole, play[0])

    x, y, level = position.landing(actual[0])
    if (above := (x, y, level + 1)) in winning_cells(position, mover):
        message = N_("It gave up the threat on {cell}, which can now be blocked.")
        yield Explanation(
            message, actual[0], above, position.line_at(above, mover) or (), (*actual,)
        )

    for (kind, side, _, _, whole), rival in ((allowed, better), (missed, actual)):
        is_won_anyway = side is mover and played(position, rival).winner is side
        if played(position, whole).winner is side and not is_won_anyway:
            messages = _NO_SAFE_MOVES if runs_out_of_moves(position, whole) else _LATER_WIN
            yield _ending_in(messages[kind], position, whole, whole[0])

    for (kind, side, _, _, whole), rival in ((allowed, better), (missed, actual)):
        known = {*winning_cells(position, side), *_floating(position, rival, side)}
        for cell, line in _floating(position, whole, side).items():
            if cell not in known:
                yield Explanation(
                    _LASTING_THREAT[kind], whole[0], cell, line, (*whole[:_PLIES_AHEAD],)
                )

    if actual[1:2] == actual[:1]:
        message = N_("It lets the opponent play on top of it, on {cell}.")
        yield Explanation(message, actual[0], above, play=(*actual[:2],))
    cell = position.landing(better[0])
    if _open_lines(position, cell) > _open_lines(position, (x, y, level)):
        yield Explanation(N_("It missed {cell}, which lies on more open lines."), better[0], cell)
    message = N_("No one threat explains it: the play after {move} is expected to go better.")
    yield Explanation(message, better[0], cell, play=(*better[:_PLIES_AHEAD],))


def _ending_in(message: str, position: Position, play: Sequence[Move], move: Move) -> Explanation:
    """A reason that points at the cell on which this play wins."""
    before = played(position, play[:-1])
    cell = before.landing(play[-1])
    return Explanation(message, move, cell, before.line_at(cell, before.turn) or (), tuple(play))


def _floating(
    position: Position, play: Sequence[Move], side: Color
) -> dict[Cell, tuple[Cell, ...]]:
    """A side's threats that cannot be blocked some way into this play, with their lines."""
    end = played(position, play[:_PLIES_AHEAD])
    return {
        (x, y, level): end.line_at((x, y, level), side) or ()
        for x, y, level in sorted(winning_cells(end, side), key=lambda cell: cell[2])
        if level > len(end.peg(Move(x, y))) + 1
    }


def _open_lines(position: Position, cell: Cell) -> int:
    """The lines through a cell that a side has entered, and can still complete."""
    colors = ({*map(position.beads.get, line)} for line in lines_through(position.game, cell))
    return sum(len(found - {None}) == 1 for found in colors)
