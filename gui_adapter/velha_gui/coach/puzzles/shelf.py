"""The puzzles that there are, and which of them the player has solved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from velha_gui.coach.puzzles.puzzle import Puzzle
from velha_gui.game.storage import games_folder
from velha_gui.language import N_, Language, Refusal
from velha_protocol import Game, RecordError, read_records
from velha_protocol.files import read_text
from velha_protocol.records import torn_notice
from velha_protocol.text import printable

SHIPPED = Path(__file__).with_name("score-four.jsonl")

MISSED, HELPED, SOLVED = "missed", "helped", "solved"
"""A wrong move or a hint, so far; solved after that; solved without either."""

_PROGRESS_HEADING = "velha progress 1"


def own_file(game: Game) -> Path:
    """Where the puzzles that the player makes for a board go."""
    sizes = f"{game.width}x{game.length}x{game.height}-k{game.k}"
    return games_folder() / "puzzles" / f"{sizes}.jsonl"


def all_puzzles() -> list[Puzzle]:
    """Ours and the player's, each once, the easiest first."""
    by_name = {puzzle.name: puzzle for puzzles, _fault in _files() for puzzle in puzzles}
    return sorted(
        by_name.values(), key=lambda each: (each.grade, len(each.play), len(each.opening))
    )


def file_faults(tr: Language) -> list[str]:
    """What to tell the player of each file that `all_puzzles` leaves out, or reads in part."""
    message = tr("A file of puzzles is left out: {cause}")
    faults = [message.format(cause=printable(fault)) for _puzzles, fault in _files() if fault]
    for path in _own_files():
        with suppress(OSError):  # it is among the faults
            faults.extend(filter(None, [torn_notice(path)]))
    return faults


def puzzles_for(game: Game) -> list[Puzzle]:
    if puzzles := [puzzle for puzzle in all_puzzles() if puzzle.game == game]:
        return puzzles
    message = N_("There are no puzzles for {game} yet: velha-play --make-puzzles makes some.")
    raise Refusal(message, game=game)


def _own_files() -> list[Path]:
    return sorted((games_folder() / "puzzles").glob("*.jsonl"))


def _files() -> Iterator[tuple[list[Puzzle], str]]:
    """Each file's puzzles, or else its fault."""
    for path in SHIPPED, *_own_files():
        try:
            yield _read(path, path.stat().st_mtime_ns), ""
        except (OSError, RecordError) as error:
            yield [], str(error)


@lru_cache(maxsize=64)
def _read(path: Path, _changed_at: int) -> list[Puzzle]:
    games = list(read_records(path, check_moves=path != SHIPPED))
    try:
        return list(map(Puzzle.from_record, games))
    except RecordError as error:
        raise RecordError(f"{printable(str(path))}: {error}") from None


class Progress:
    """A file that is only added to, so that the terminal and the page can share it."""

    def __init__(self) -> None:
        self._path = games_folder() / "puzzles" / "progress.txt"
        rows = read_text(self._path).lower().split("\n") if self._path.exists() else []
        pairs = (words for words in map(str.split, rows) if len(words) == 2)
        self._marks = {name: mark for name, mark in pairs if mark in (MISSED, HELPED, SOLVED)}

    def of(self, puzzle: Puzzle) -> str | None:
        return self._marks.get(puzzle.name)

    def is_done(self, puzzle: Puzzle) -> bool:
        return self.of(puzzle) in (HELPED, SOLVED)

    def next_after(self, puzzles: Sequence[Puzzle], last: Puzzle | None = None) -> Puzzle:
        """The next that is not done, going round; or just the next, once all are."""
        start = puzzles.index(last) + 1 if last else 0
        in_turn = [*puzzles[start:], *puzzles[:start]]
        return next((puzzle for puzzle in in_turn if not self.is_done(puzzle)), in_turn[0])

    def note_miss(self, puzzle: Puzzle) -> None:
        if self.of(puzzle) is None:
            self._mark(puzzle, MISSED)

    def note_solved(self, puzzle: Puzzle) -> None:
        if not self.is_done(puzzle):
            self._mark(puzzle, HELPED if self.of(puzzle) else SOLVED)

    def _mark(self, puzzle: Puzzle, mark: str) -> None:
        self._marks[puzzle.name] = mark
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a", encoding="utf-8") as file:
            # The row begins with its line break, in case the last was cut short.
            file.write(f"{'' if file.tell() else _PROGRESS_HEADING}\n{puzzle.name} {mark}")
