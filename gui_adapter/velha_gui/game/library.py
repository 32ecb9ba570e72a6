"""The saved games as a collection: what each holds, and adding games from elsewhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Self

from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import OUR_ENGINE, GameState
from velha_gui.game.storage import (
    FINISHED,
    SHELVES,
    UNFINISHED,
    Autosave,
    find_copy,
    identity,
    saved_games,
    skim,
)
from velha_gui.game.strength import FIRST_SKILL
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Position, Record, RecordError
from velha_protocol.records import load_game

MOST_IMPORTED = 500
_GAMES_RECALLED = 20


@dataclass(frozen=True)
class Entry:
    """A saved game, or why it cannot be read."""

    path: Path
    played: datetime
    record: Record | None = None
    fault: str = ""

    @classmethod
    def of(cls, path: Path) -> Self:
        played = datetime.now()
        try:
            played = datetime.fromtimestamp(path.stat().st_mtime)
            record = _as_record(load_game(path, None, None)[0])
            GameState.from_record(record)
        except (OSError, RecordError) as error:
            return cls(path, played, fault=str(error))
        return cls(path, played, record)

    def state(self) -> GameState:
        """Two people play a game that does not say who does."""
        if not self.record:
            raise RecordError(self.fault)
        state = GameState.from_record(self.record)
        if not state.has_players:
            state.seats = dict.fromkeys(Color)
        return state

    def summary(self, tr: Language) -> str:
        """One line, which may hold anybody's text."""
        when = f"{self.played:%Y-%m-%d %H:%M}"
        if not self.record:
            return f"{when}  {self.fault}"
        words = Wording(self.state(), tr)
        players = " - ".join(words.player(color) or words.side(color) for color in Color)
        moves = tr("moves: {count}", count=len(self.record.moves))
        return f"{when}  {self.record.game}  {moves}  {players}"


def records(paths: Iterable[Path]) -> Iterator[Record]:
    """The games of these files, but for those that cannot be read."""
    return filter(None, (Entry.of(path).record for path in paths))


def _played_here(*shelves: str) -> Iterator[Path]:
    """The latest first, without those that were only watched or imported."""
    for path, record in skim(reversed(saved_games(*shelves))):
        seats = record.extra.get("seats")
        if isinstance(seats, dict) and None in seats.values() and "imported" not in record.extra:
            yield path


def game_in_progress() -> Path | None:
    """The last game that a person played here, if it is unfinished."""
    path = next(_played_here(*SHELVES), None)
    return path if path and path.parent.name == UNFINISHED and Entry.of(path).record else None


def suggested_skill() -> int:
    """The step that follows the latest game on the ladder."""
    entries = map(Entry.of, islice(_played_here(FINISHED), _GAMES_RECALLED))
    steps = (entry.state().next_skill for entry in entries if entry.record)
    return next(filter(None, steps), FIRST_SKILL)


def add_games(games: Iterable[Record | Position]) -> tuple[int, int]:
    """Save those that are not there yet. Return how many were new, and how many were not.

    If any game is bad, none is saved.
    """
    given = [_imported(_as_record(game)) for game in islice(games, MOST_IMPORTED + 1)]
    if not given:
        raise Refusal("That file holds no game.")
    if len(given) > MOST_IMPORTED:
        raise Refusal("At most {count} games can be imported at once.", count=MOST_IMPORTED)
    known = set(map(identity, records(saved_games(*SHELVES))))
    new = {identity(record): record for record in given if identity(record) not in known}
    for record in new.values():
        Autosave().update(record)
    return len(new), len(given) - len(new)


def add_game(record: Record) -> Path:
    """Save one game, unless it is there already. Return its file."""
    saved = find_copy(record, reversed(saved_games(*SHELVES)))
    return saved or Autosave().update(_imported(record))


def _as_record(game: Record | Position) -> Record:
    if isinstance(game, Record):
        return game
    position = with_moves(game)
    return replace(Record.from_position(position), extra={"opening": len(position.moves)})


def _imported(record: Record) -> Record:
    """A file that somebody sent must not choose a program for `--resume` to run."""
    state = GameState.from_record(record)
    state.use_engine(OUR_ENGINE)
    seats = {"seats": state.record().extra["seats"]} if "seats" in record.extra else {}
    return replace(record, extra={**record.extra, **seats, "imported": True})
