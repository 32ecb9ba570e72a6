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

    def __init__(self, puzzle: Puzzle, progress: Progress, words: Wording, found: int = 0) -> None:
        """`words` gives only the language and notation. `found` moves are already solved."""
        self.puzzle, self.found, self._progress, self._tr = puzzle, found, progress, words.tr
        self.side = puzzle.position().turn
        seats = {self.side: None, self.side.other: Computer()}
        self.words = replace(words, state=GameState(puzzle.position(found), seats))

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
        position.push(move)
        self.found += 1
        rest = puzzle.play[2 * self.found - 1 :]
        if not self.is_solved:
            position.push(rest[0])
            return [tr("Right. The reply is {move}: go on.", move=words.move(rest[0]))]
        self._progress.record_solved(puzzle)
        return [self.task(), words.variation(rest)] if rest else [self.task()]

    def _require_unsolved(self) -> None:
        if self.is_solved:
            raise Refusal("This puzzle is solved.")
