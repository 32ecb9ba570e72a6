"""The library of saved games: listing them, and importing games from other files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Self

from velha_gui.game import storage
from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import OUR_ENGINE, GameState
from velha_gui.game.storage import FINISHED, UNFINISHED, Autosave, identity, saved_games
from velha_gui.game.strength import NEWCOMER_SKILL
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Position, Record, RecordError
from velha_protocol.records import load_game

MAX_IMPORTED = 500
_RECENT_GAMES = 20


@dataclass(frozen=True)
class SavedGame:
    """A saved game, or why it cannot be read."""

    path: Path
    played: datetime
    record: Record | None = None
    error: str = ""

    @classmethod
    def of(cls, path: Path) -> Self:
        played = datetime.now()
        try:
            played = datetime.fromtimestamp(path.stat().st_mtime)
            record = _as_record(load_game(path, None, None)[0])
            GameState.from_record(record)
        except (OSError, RecordError) as error:
            return cls(path, played, error=str(error))
        return cls(path, played, record)

    def state(self) -> GameState:
        """If the record names no players, two people play."""
        if not self.record:
            raise RecordError(self.error)
        state = GameState.from_record(self.record)
        if not state.has_players:
            state.seats = dict.fromkeys(Color)
        return state

    def summary(self, tr: Language) -> str:
        """One line for a list. It holds text from the file, so escape it before showing it."""
        when = f"{self.played:%Y-%m-%d %H:%M}"
        if not self.record:
            return f"{when}  {self.error}"
        words = Wording(self.state(), tr)
        players = " - ".join(words.player(color) or words.side(color) for color in Color)
        moves = tr("moves: {count}", count=len(self.record.moves))
        return f"{when}  {self.record.game}  {moves}  {players}"


def records(paths: Iterable[Path]) -> Iterator[Record]:
    """The games in these files. Unreadable files are skipped."""
    return filter(None, (SavedGame.of(path).record for path in paths))


def _played_here(*statuses: str) -> Iterator[Path]:
    """The games that a person played, the latest first. Watched and imported ones are skipped."""
    for path, record in storage.read_unchecked(reversed(saved_games(*statuses))):
        seats = record.extra.get("seats")
        if isinstance(seats, dict) and None in seats.values() and "imported" not in record.extra:
            yield path


def game_in_progress() -> Path | None:
    """The last game that a person played here, if it is unfinished."""
    path = next(_played_here(), None)
    return path if path and path.parent.name == UNFINISHED and SavedGame.of(path).record else None


def suggested_skill() -> int:
    """The skill to try next, from the result of the latest game against a skill."""
    games = map(SavedGame.of, islice(_played_here(FINISHED), _RECENT_GAMES))
    skills = (saved.state().next_skill for saved in games if saved.record)
    return next(filter(None, skills), NEWCOMER_SKILL)


def add_games(games: Iterable[Record | Position]) -> tuple[int, int]:
    """Import games. Return how many were new, and how many were in the library already.

    If any game is bad, none is saved.
    """
    given = [_imported(_as_record(game)) for game in islice(games, MAX_IMPORTED + 1)]
    if not given:
        raise Refusal("That file holds no game.")
    if len(given) > MAX_IMPORTED:
        raise Refusal("At most {count} games can be imported at once.", count=MAX_IMPORTED)
    known = set(map(identity, records(saved_games())))
    new = {identity(record): record for record in given if identity(record) not in known}
    for record in new.values():
        Autosave().update(record)
    return len(new), len(given) - len(new)


def add_game(record: Record) -> Path:
    """Save one game, unless it is there already. Return its file."""
    saved = storage.find_copy(record, reversed(saved_games()))
    return saved or Autosave().update(_imported(record))


def _as_record(game: Record | Position) -> Record:
    if isinstance(game, Record):
        return game
    position = with_moves(game)
    return replace(Record.from_position(position), extra={"opening": len(position.moves)})


def _imported(record: Record) -> Record:
    """Replace the stored engine command, or `--resume` would run whatever a file names."""
    state = GameState.from_record(record)
    state.use_engine(OUR_ENGINE)
    seats = {"seats": state.record().extra["seats"]} if "seats" in record.extra else {}
    return replace(record, extra={**record.extra, **seats, "imported": True})
