"""A player's attempt at one exercise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from velha_gui.coach.judge import Judge
from velha_gui.coach.practice.exercise import Exercise, Verdict
from velha_gui.coach.practice.progress import Progress
from velha_gui.coach.reasons.reason import Reason
from velha_gui.game.state import Computer, GameState
from velha_gui.game.wording import Wording
from velha_gui.language import Refusal
from velha_protocol import Move, Position
from velha_protocol.rules import after

_PLIES_SHOWN = 10


class Answer(NamedTuple):
    is_right: bool
    messages: list[str]
    refutation: Reason | None = None


class Attempt:
    def __init__(
        self,
        exercise: Exercise,
        judge: Judge,
        words: Wording,
        progress: Progress | None = None,
        played: Sequence[Move] = (),
    ) -> None:
        """`words` gives only the language and notation. `played` resumes an earlier attempt."""
        self.exercise, self._judge, self._progress = exercise, judge, progress
        self.side = exercise.start.turn
        seats = {self.side: None, self.side.other: Computer()}
        self.words = replace(words, state=GameState(after(exercise.start, *played), seats))
        if not self.is_solved and (self.position.is_over or self.position.turn is not self.side):
            raise Refusal("Those moves do not belong to this exercise.")

    @property
    def position(self) -> Position:
        return self.words.state.position

    @property
    def is_solved(self) -> bool:
        return self.exercise.is_solved(self.position)

    def task(self) -> str:
        return self.words.tr("Solved!") if self.is_solved else self.exercise.task(self.words)

    def hint(self) -> Move:
        self._require_unsolved()
        if self._progress:
            self._progress.record_miss(self.exercise)
        return self.exercise.best_move(self._judge, self.position)

    def play(self, move: Move) -> Answer:
        """If the move is right, play it and the reply. Raises `IllegalMoveError`."""
        self._require_unsolved()
        exercise, words, position = self.exercise, self.words, self.position
        position.landing(move)
        verdict = exercise.verdict(self._judge, words, move)
        if not verdict.is_right:
            return self._refuse(verdict)
        position.push(move)
        if not self.is_solved:
            position.push(reply := exercise.best_move(self._judge, position))
            if not self.is_solved:
                go_on = words.tr("Right. The reply is {move}: go on.", move=words.move(reply))
                return Answer(True, [go_on])
        if self._progress:
            self._progress.record_solved(exercise)
        messages = [verdict.text] if verdict.text else []
        if rest := exercise.rest(position):
            messages.append(words.variation(rest))
        return Answer(True, messages)

    def _refuse(self, verdict: Verdict) -> Answer:
        if self._progress:
            self._progress.record_miss(self.exercise)
        _, text, reason = verdict
        if not reason:
            return Answer(False, [text])
        shown = self.words.variation(reason.play[:_PLIES_SHOWN])
        cut_short = " …" * (len(reason.play) > _PLIES_SHOWN)
        return Answer(False, [f"{text} {reason.text(self.words)}", shown + cut_short], reason)

    def _require_unsolved(self) -> None:
        if self.is_solved:
            raise Refusal("This is solved already.")
