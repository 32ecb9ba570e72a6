"""Which puzzles and other exercises the player has solved."""

from collections.abc import Sequence
from typing import TypeVar

from velha_gui.coach.practice.exercise import Exercise
from velha_gui.game.storage import games_folder, private_folder

MISSED = "missed"  # not solved yet, after a wrong move or a hint
HELPED = "helped"  # solved after that
SOLVED = "solved"  # solved with neither

_HEADING = "velha progress 1"

E = TypeVar("E", bound=Exercise)


class Progress:
    """It is kept in an append-only file, so that the terminal and the page can share it."""

    def __init__(self) -> None:
        self._path = games_folder() / "puzzles" / "progress.txt"
        data = self._path.read_bytes() if self._path.exists() else b""
        # Names and marks are ASCII. An editor may add a byte order mark, zeros (UTF-16) or Ctrl-Z.
        rows = data.translate(None, b"\0\x1a").decode("ascii", "ignore").lower().splitlines()
        pairs = (words for words in map(str.split, rows) if len(words) == 2)
        self._marks = {name: mark for name, mark in pairs if mark in (MISSED, HELPED, SOLVED)}

    def of(self, exercise: Exercise) -> str | None:
        return self._marks.get(exercise.name)

    def is_done(self, exercise: Exercise) -> bool:
        return self.of(exercise) in (HELPED, SOLVED)

    def next_after(self, exercises: Sequence[E], last: E | None = None) -> E:
        """The next unsolved one, wrapping round. If all are solved, simply the next."""
        start = exercises.index(last) + 1 if last else 0
        in_turn = [*exercises[start:], *exercises[:start]]
        return next((each for each in in_turn if not self.is_done(each)), in_turn[0])

    def record_miss(self, exercise: Exercise) -> None:
        if self.of(exercise) is None:
            self._mark(exercise, MISSED)

    def record_solved(self, exercise: Exercise) -> None:
        if not self.is_done(exercise):
            self._mark(exercise, HELPED if self.of(exercise) else SOLVED)

    def _mark(self, exercise: Exercise, mark: str) -> None:
        self._marks[exercise.name] = mark
        private_folder("puzzles")
        with self._path.open("a", encoding="utf-8") as file:
            # The row begins with its line break, in case the last was cut short.
            file.write(f"{'' if file.tell() else _HEADING}\n{exercise.name} {mark}")
