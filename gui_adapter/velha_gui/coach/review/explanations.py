"""Why a move was a mistake, in the game's terms: the threat that it allowed, or missed.

The engine only supplies two variations: one after the move, and one after the better move.
Every statement about them is checked with the plain rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from velha_gui.coach.review.judging import LIMIT, Judgement, judge, losing_move
from velha_gui.coach.threats import ends_in_zugzwang, is_forcing_win
from velha_gui.game.state import GameState
from velha_gui.game.wording import Wording
from velha_gui.language import N_
from velha_protocol import Color, Engine, Limit, Move, Position
from velha_protocol.rules import Cell, Line, after, lines_through, winning_cells, winning_moves

_PLIES_AHEAD = 8

# Each pair has the message for a chance that was missed, then for one that was allowed.
_MISSED, _ALLOWED = 0, 1
_TWO_THREATS = (
    N_("It missed {move}, which makes two threats: one block cannot stop both."),
    N_("It allows {move}, which makes two threats: one block cannot stop both."),
)
_FORCING_WIN = (
    N_("It missed a run of threats that starts with {move} and wins on {cell}."),
    N_("It allows a run of threats that starts with {move} and wins on {cell}."),
)
_ZUGZWANG = (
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
    line: Line = ()
    """The line that a bead on `cell` would complete."""
    play: tuple[Move, ...] = ()
    """The variation that shows it, from the position before the mistake."""

    def text(self, words: Wording) -> str:
        return words.tr(self.message, move=words.move(self.move), cell=words.cell(self.cell))


@dataclass
class Review:
    """A whole game's judgements in the order of play, and an explanation of each mistake."""

    judgements: list[Judgement] = field(default_factory=list)
    decisive: Judgement | None = None
    """The mistake that decided the game."""
    explanations: dict[Judgement, Explanation] = field(default_factory=dict)

    @property
    def mistakes(self) -> list[Judgement]:
        return [judgement for judgement in self.judgements if judgement in self.explanations]

    def sign(self, judgement: Judgement) -> str:
        """`??` for the move that is proved to have lost the game, and `?` for other mistakes."""
        lost = judgement is self.decisive and judgement.lost_the_game
        return "??" if lost else "?" * (judgement in self.explanations)

    def fill(self, engine: Engine, state: GameState) -> Iterator[Judgement]:
        """Go through a game from its end, and yield each move once it has been added."""
        end = state.position
        for each in judge(engine, end, state.opening):
            if each.is_mistake:
                self.explanations[each] = explain(engine, each.position_in(end), each)
            self.judgements.insert(0, each)
            yield each
        decisive = losing_move(self.judgements, state.winner.other) if state.winner else None
        if decisive and decisive not in self.explanations:
            self.explanations[decisive] = explain(engine, decisive.position_in(end), decisive)
        self.decisive = decisive


def explain(
    engine: Engine, position: Position, mistake: Judgement, limit: Limit = LIMIT
) -> Explanation:
    """The simplest explanation that is true. `position` is the one before the mistake."""
    if explanation := immediate_blunder(position, mistake.move):
        return explanation
    actual, better = (
        _variation(engine, position, move, limit)
        for move in (mistake.move, mistake.alternative or mistake.move)
    )
    return next(_explanations(position, actual, better))


def _variation(engine: Engine, position: Position, move: Move, limit: Limit) -> list[Move]:
    """An engine may cut a mating variation short. Extend it, because its end explains the win."""
    info = engine.play(position, replace(limit, searchmoves=(move,))).info
    play = list(info.pv or (move,))
    while info.score and info.score.kind == "mate":
        if (end := after(position, *play)).is_over:
            break
        result = engine.play(end, limit)
        info = result.info
        play += info.pv or (result.move,)
    return play


def immediate_blunder(position: Position, move: Move) -> Explanation | None:
    """An explanation if the move misses a win in one, or allows one."""
    if after(position, move).is_over:
        return None
    for win in winning_moves(position, position.turn):
        return _ending_in(N_("It missed a win at once, on {cell}."), position, [win], win)
    for win in winning_moves(after(position, move), position.turn.other):
        opened = N_("It went under the threat on {cell}, and so opened it.")
        message = opened if win == move else N_("It did not block the threat on {cell}.")
        return _ending_in(message, position, [move, win], win)
    return None


def _explanations(
    position: Position, actual: Sequence[Move], better: Sequence[Move]
) -> Iterator[Explanation]:
    """Every explanation that is true, the most useful first."""
    mover = position.turn
    # For each side that may attack: its variation, and the other one to compare it with.
    attacks = [(_ALLOWED, mover.other, actual, better), (_MISSED, mover, better, actual)]

    for kind, _, play, _ in attacks:
        first = 1 if kind == _ALLOWED else 0  # the opponent's attack starts after the mistake
        if is_forcing_win(after(position, *play[:first]), play[first:]):
            messages = _TWO_THREATS if len(play[first:]) == 3 else _FORCING_WIN
            yield _ending_in(messages[kind], position, play, play[first])

    x, y, level = position.landing(actual[0])
    if (above := (x, y, level + 1)) in winning_cells(position, mover):
        message = N_("It gave up the threat on {cell}, which can now be blocked.")
        line = position.line_at(above, mover) or ()
        yield Explanation(message, actual[0], above, line, tuple(actual))

    for kind, side, play, other_play in attacks:
        is_won_anyway = side is mover and after(position, *other_play).winner is side
        if after(position, *play).winner is side and not is_won_anyway:
            messages = _ZUGZWANG if ends_in_zugzwang(position, play) else _LATER_WIN
            yield _ending_in(messages[kind], position, play, play[0])

    for kind, side, play, other_play in attacks:
        known = {*winning_cells(position, side), *_floating_threats(position, other_play, side)}
        for cell, line in _floating_threats(position, play, side).items():
            if cell not in known:
                shown = tuple(play[:_PLIES_AHEAD])
                yield Explanation(_LASTING_THREAT[kind], play[0], cell, line, shown)

    if actual[1:2] == actual[:1]:
        message = N_("It lets the opponent play on top of it, on {cell}.")
        yield Explanation(message, actual[0], above, play=tuple(actual[:2]))
    cell = position.landing(better[0])
    if _open_lines(position, cell) > _open_lines(position, (x, y, level)):
        yield Explanation(N_("It missed {cell}, which lies on more open lines."), better[0], cell)
    message = N_("No one threat explains it: the play after {move} is expected to go better.")
    yield Explanation(message, better[0], cell, play=tuple(better[:_PLIES_AHEAD]))


def _ending_in(message: str, position: Position, play: Sequence[Move], move: Move) -> Explanation:
    """An explanation that points at the cell where `play` wins."""
    before = after(position, *play[:-1])
    cell = before.landing(play[-1])
    return Explanation(message, move, cell, before.line_at(cell, before.turn) or (), tuple(play))


def _floating_threats(position: Position, play: Sequence[Move], side: Color) -> dict[Cell, Line]:
    """A side's threats above an empty cell, a few plies into `play`, each with its line."""
    end = after(position, *play[:_PLIES_AHEAD])
    return {
        (x, y, level): end.line_at((x, y, level), side) or ()
        for x, y, level in sorted(winning_cells(end, side), key=lambda cell: cell[2])
        if level > len(end.peg(Move(x, y))) + 1
    }


def _open_lines(position: Position, cell: Cell) -> int:
    """How many lines through a cell hold beads of only one colour."""
    colors = ({*map(position.beads.get, line)} for line in lines_through(position.game, cell))
    return sum(len(found - {None}) == 1 for found in colors)
