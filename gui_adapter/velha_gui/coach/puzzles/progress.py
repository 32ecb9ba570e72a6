"""Which puzzles the player has solved."""

from collections.abc import Sequence

from velha_gui.coach.puzzles.puzzle import Puzzle
from velha_gui.game.storage import games_folder, private_folder

MISSED = "missed"  # not solved yet, after a wrong move or a hint
HELPED = "helped"  # solved after that
SOLVED = "solved"  # solved with neither

_HEADING = "velha progress 1"


class Progress:
    """It is kept in an append-only file, so that the terminal and the page can share it."""

    def __init__(self) -> None:
        self._path = games_folder() / "puzzles" / "progress.txt"
        data = self._path.read_bytes() if self._path.exists() else b""
        # Names and marks are ASCII. An editor may add a byte order mark, zeros (UTF-16) or Ctrl-Z.
        rows = data.translate(None, b"\0\x1a").decode("ascii", "ignore").lower().splitlines()
        pairs = (words for words in map(str.split, rows) if len(words) == 2)
        self._marks = {name: mark for name, mark in pairs if mark in (MISSED, HELPED, SOLVED)}

    def of(self, puzzle: Puzzle) -> str | None:
        return self._marks.get(puzzle.name)

    def is_done(self, puzzle: Puzzle) -> bool:
        return self.of(puzzle) in (HELPED, SOLVED)

    def next_after(self, puzzles: Sequence[Puzzle], last: Puzzle | None = None) -> Puzzle:
        """The next unsolved puzzle, wrapping round. If all are solved, simply the next."""
        start = puzzles.index(last) + 1 if last else 0
        in_turn = [*puzzles[start:], *puzzles[:start]]
        return next((puzzle for puzzle in in_turn if not self.is_done(puzzle)), in_turn[0])

    def record_miss(self, puzzle: Puzzle) -> None:
        if self.of(puzzle) is None:
            self._mark(puzzle, MISSED)

    def record_solved(self, puzzle: Puzzle) -> None:
        if not self.is_done(puzzle):
            self._mark(puzzle, HELPED if self.of(puzzle) else SOLVED)

    def _mark(self, puzzle: Puzzle, mark: str) -> None:
        self._marks[puzzle.name] = mark
        private_folder("puzzles")
        with self._path.open("a", encoding="utf-8") as file:
            # The row begins with its line break, in case the last was cut short.
            file.write(f"{'' if file.tell() else _HEADING}\n{puzzle.name} {mark}")
