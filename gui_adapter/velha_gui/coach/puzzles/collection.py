"""The files of puzzles: the one that comes with Velha, and those that the player has made."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from velha_gui.coach.puzzles.puzzle import Puzzle
from velha_gui.game.storage import games_folder, private_folder
from velha_gui.language import N_, Language, Refusal
from velha_protocol import Game, RecordError, append_record, read_records
from velha_protocol.files import MAX_TEXT_BYTES, too_large
from velha_protocol.records import torn_notice
from velha_protocol.text import Cause, printable

SHIPPED = Path(__file__).with_name("score-four.jsonl")


def player_file(game: Game) -> Path:
    """Where the puzzles that the player makes for a board go."""
    sizes = f"{game.width}x{game.length}x{game.height}-k{game.k}"
    return games_folder() / "puzzles" / f"{sizes}.jsonl"


def add_puzzle(puzzle: Puzzle) -> None:
    private_folder("puzzles")
    append_record(player_file(puzzle.game), puzzle.record())


def all_puzzles() -> list[Puzzle]:
    """The puzzles of all the files, without repeats, the easiest first."""
    unique = {puzzle.name: puzzle for puzzles, _error in _files() for puzzle in puzzles}.values()
    return sorted(unique, key=lambda each: (each.grade, len(each.play), len(each.opening)))


def file_warnings(tr: Language) -> list[str]:
    """A warning for each file that `all_puzzles` leaves out, or reads only in part."""
    message = tr("A file of puzzles is left out: {cause}")
    warnings = [
        message.format(cause=printable(tr.explain(error))) for _puzzles, error in _files() if error
    ]
    for path in _player_files():
        with suppress(OSError):  # already reported above
            warnings.extend(filter(None, [tr.explain(torn_notice(path))]))
    return warnings


def puzzles_for(game: Game) -> list[Puzzle]:
    if puzzles := [puzzle for puzzle in all_puzzles() if puzzle.game == game]:
        return puzzles
    message = N_("There are no puzzles for {game} yet: velha-play --make-puzzles makes some.")
    raise Refusal(message, game=game)


def _player_files() -> list[Path]:
    return sorted((games_folder() / "puzzles").glob("*.jsonl"))


def _files() -> Iterator[tuple[list[Puzzle], Exception | None]]:
    """Each file's puzzles, or why it cannot be read."""
    for path in SHIPPED, *_player_files():
        try:
            yield _read(path, path.stat().st_mtime_ns), None
        except (OSError, RecordError) as error:
            yield [], error


@lru_cache(maxsize=64)
def _read(path: Path, _changed_at: int) -> list[Puzzle]:  # the time only keys the cache
    name = printable(str(path))
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise RecordError(Cause("{file}: {cause}", file=name, cause=too_large(MAX_TEXT_BYTES)))
    games = list(read_records(path, check_moves=path != SHIPPED))
    try:
        return list(map(Puzzle.from_record, games))
    except RecordError as error:
        raise RecordError(Cause("{file}: {cause}", file=name, cause=error)) from None
