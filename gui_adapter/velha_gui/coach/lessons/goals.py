"""The kinds of exercise in a lesson. The solver judges each move, and the engine replies."""

from dataclasses import dataclass
from functools import cached_property

from velha_gui.coach.judge import Judge
from velha_gui.coach.practice.exercise import Exercise, Verdict, refuted
from velha_gui.coach.reasons.finding import only_the_reply
from velha_gui.coach.reasons.tactics import allowed_win
from velha_gui.game.wording import Wording
from velha_protocol import Move, Position
from velha_protocol.records import typed_position
from velha_protocol.rules import DEFAULT_GAME, after, lines_through


@dataclass(frozen=True)
class Goal(Exercise):
    key: str
    tip: str
    """Untranslated."""
    position: str
    """Of Score Four, as moves or as a fen."""

    @property
    def name(self) -> str:
        return self.key

    @cached_property
    def start(self) -> Position:
        return typed_position(self.position, DEFAULT_GAME)

    def advice(self, words: Wording) -> str:
        return words.tr(self.tip)

    def best_move(self, judge: Judge, position: Position) -> Move:
        return judge.hint(position).move


@dataclass(frozen=True)
class Win(Goal):
    """Play on until the line is complete."""

    within: int | None = None
    """The most moves that the player may take."""

    def task(self, words: Wording) -> str:
        side = words.side(self.start.turn)
        if not self.within:
            return words.tr("{side} to move and win.", side=side)
        left = self._moves_left(words.state.position)
        return words.tr.plural(
            "{side} to win in {count} move.", "{side} to win in {count} moves.", left, side=side
        )

    def verdict(self, judge: Judge, words: Wording, move: Move) -> Verdict:
        position, tr = words.state.position, words.tr
        if self.within is None:
            tried = judge.try_out(position, move)
            return Verdict(True) if tried.score.outcome == "win" else refuted(judge, words, tried)
        judge.begin(position)
        left = self._moves_left(position)
        score = judge.within(position, [move], left - 1).score
        if score.outcome == "win" and score.value <= left:
            return Verdict(True)
        if left == 1:
            return Verdict(False, tr("{move} does not complete a line.", move=words.move(move)))
        # The reason for a distant loss would need the terms of later lessons.
        later = after(position, move)
        reply = judge.within(later, later.legal_moves(), left - 1).move
        text = tr("{move} does not win so soon.", move=words.move(move))
        return Verdict(False, text, allowed_win(position, move) or only_the_reply((move, reply)))

    def best_move(self, judge: Judge, position: Position) -> Move:
        judge.begin(position)
        if position.turn is not self.start.turn:
            return judge.best_try(position)
        if self.within:
            return judge.within(position, position.legal_moves(), self.within - 1).move
        return judge.keeping(position)

    def is_solved(self, position: Position) -> bool:
        return position.winner is self.start.turn

    def _moves_left(self, position: Position) -> int:
        assert self.within
        return self.within - self.plies_in(position) // 2


class Hold(Goal):
    """Find one move that the solver cannot refute."""

    def task(self, words: Wording) -> str:
        return words.tr("{side} to move. Do not lose.", side=words.side(self.start.turn))

    def verdict(self, judge: Judge, words: Wording, move: Move) -> Verdict:
        tried = judge.try_out(words.state.position, move)
        return refuted(judge, words, tried) if tried.score.outcome == "loss" else Verdict(True)


class TakeMostLines(Goal):
    """Play on a cell that lies on as many lines as any that can be taken."""

    def task(self, words: Wording) -> str:
        return words.tr("Take the cell that lies on the most lines.")

    def verdict(self, judge: Judge, words: Wording, move: Move) -> Verdict:
        count, most = map(self._lines, (move, self.best_move(judge, self.start)))
        cell = words.cell(self.start.landing(move))
        text = words.tr("{cell} lies on {count} lines.", cell=cell, count=count)
        return Verdict(count == most, text)

    def best_move(self, judge: Judge, position: Position) -> Move:
        return max(position.legal_moves(), key=self._lines)

    def _lines(self, move: Move) -> int:
        return len(lines_through(self.start.game, self.start.landing(move)))
