"""A player's attempt to solve one puzzle."""

from dataclasses import replace

from velha_gui.coach.puzzles.progress import Progress
from velha_gui.coach.puzzles.puzzle import Puzzle
from velha_gui.coach.review.explanations import immediate_blunder
from velha_gui.game.state import Computer, GameState
from velha_gui.game.wording import Wording
from velha_gui.language import Refusal
from velha_protocol import Move


class PuzzleSession:
    """It needs no engine: when the puzzle was made, every other move was proved not to win."""

    def __init__(
        self,
        puzzle: Puzzle,
        progress: Progress,
        words: Wording,
    ) -> None:
        """`words` gives only the language and notation."""
        self.puzzle, self.found, self._progress, self._tr = puzzle, 0, progress, words.tr
        self.side = puzzle.position().turn
        seats = {self.side: None, self.side.other: Computer()}
        self.words = replace(words, state=GameState(puzzle.position(), seats))

    def resume(self, found: int, last: Move | None) -> None:
        """Play the moves that were found. The last may be another that completes a line."""
        for step in range(found):
            is_other = last and step == found - 1 and self.puzzle.accepts(step, last)
            self._play(last if last and is_other else self.puzzle.solution(step))

    @property
    def rest(self) -> tuple[Move, ...]:
        """The stored play that follows the position on the board."""
        position = self.words.state.position
        return (
            ()
            if position.is_over
            else (self.puzzle.opening + self.puzzle.play)[len(position.moves) :]
        )

    @property
    def is_solved(self) -> bool:
        return self.found == self.puzzle.asked

    def task(self) -> str:
        if self.is_solved:
            return self._tr("Solved!")
        return self._tr("{side} to move and win.", side=self.words.side(self.side))

    def hint(self) -> Move:
        self._require_unsolved()
        self._progress.record_miss(self.puzzle)
        return self.puzzle.solution(self.found)

    def attempt(self, move: Move) -> list[str]:
        """If the move is right, play it and the reply. Return the messages for the player."""
        self._require_unsolved()
        puzzle, words, tr = self.puzzle, self.words, self._tr
        position = words.state.position
        if not puzzle.accepts(self.found, move):
            self._progress.record_miss(puzzle)
            wrong = tr("{move} does not win. Try again.", move=words.move(move))
            blunder = immediate_blunder(position, move)
            return [wrong, blunder.text(words)] if blunder else [wrong]
        self._play(move)
        if not self.is_solved:
            return [tr("Right. The reply is {move}: go on.", move=words.move(position.moves[-1]))]
        self._progress.record_solved(puzzle)
        return [self.task(), words.variation(self.rest)] if self.rest else [self.task()]

    def _play(self, move: Move) -> None:
        """A right move gets its reply, unless it solves the puzzle."""
        position = self.words.state.position
        position.push(move)
        self.found = self.puzzle.asked if position.is_over else self.found + 1
        if not self.is_solved:
            position.push(self.rest[0])

    def _require_unsolved(self) -> None:
        if self.is_solved:
            raise Refusal("This puzzle is solved.")
