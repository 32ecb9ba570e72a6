"""The library of saved games: reading them, exporting them, and importing games from files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from time import time
from typing import NamedTuple, Self

from velha_gui.game.dates import date_text, played_at, with_date
from velha_gui.game.index import FINISHED, UNFINISHED, fingerprint
from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import OUR_ENGINE, GameState
from velha_gui.game.storage import open_index, save_all
from velha_gui.game.strength import NEWCOMER_SKILL, Strength
from velha_gui.game.wording import Wording
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Limit, Position, Record, RecordError
from velha_protocol.files import MAX_TEXT_BYTES
from velha_protocol.records import read_games
from velha_protocol.text import Cause, printable

MAX_FILE_BYTES, MAX_FILE_GAMES = MAX_TEXT_BYTES, 50_000
"""The most that an imported file may hold, and so the most that an exported one does."""
_RECENT_GAMES = 20


@dataclass(frozen=True)
class SavedGame:
    """A saved game, or why it cannot be read."""

    path: Path
    date: str
    content: Record | OSError | ValueError

    @classmethod
    def of(cls, path: Path) -> Self:
        saved_at = time()
        try:
            saved_at = path.stat().st_mtime
            record = with_date(_only_game(path), saved_at)
            GameState.from_record(record)
        except (OSError, ValueError) as error:
            return cls(path, date_text(saved_at), error)
        return cls(path, str(record.extra["date"]), record)

    @property
    def record(self) -> Record | None:
        return self.content if isinstance(self.content, Record) else None

    def state(self) -> GameState:
        """If the record does not say who plays, two people do."""
        if isinstance(self.content, Exception):
            raise self.content
        state = GameState.from_record(self.content)
        if not state.has_players:
            state.seats = dict.fromkeys(Color)
        for color, seat in state.seats.items():
            if seat and seat.strength.limit == Limit():  # it would think for ever
                state.seats[color] = replace(seat, strength=Strength(skill=NEWCOMER_SKILL))
        return state

    def summary(self, tr: Language) -> str:
        """One line for a list. It holds text from the file, so escape it before showing it."""
        when = self.date[: len("2026-03-12T10:30")].replace("T", " ")
        if isinstance(self.content, Exception):
            return f"{when}  {tr.explain(self.content)}"
        words = Wording(self.state(), tr)
        players = " - ".join(words.player(color) or words.side(color) for color in Color)
        moves = tr("moves: {count}", count=len(self.content.moves))
        return f"{when}  {self.content.game}  {moves}  {players}"


def _only_game(path: Path) -> Record:
    """To save one game of several in its file would lose the others."""
    games, name = list(islice(read_games(path, None), 2)), printable(str(path))
    if not games:
        raise RecordError(Cause("{file} holds no whole game and no moves", file=name))
    if len(games) > 1:
        raise RecordError(Cause("{file} holds several games: import it", file=name))
    return _as_record(games[0])


def game_in_progress() -> Path | None:
    """The last game that a person played here, if it is unfinished."""
    with open_index() as index:
        last = index.latest(limit=1, played_here=True)
    unfinished = (path for path in last if path.parent.name == UNFINISHED)
    return next((path for path in unfinished if SavedGame.of(path).record), None)


def suggested_skill() -> int:
    """The skill to try next, from the result of the latest game against a skill."""
    with open_index() as index:
        recent = index.latest(FINISHED, _RECENT_GAMES, played_here=True)
    skills = (saved.state().next_skill for saved in map(SavedGame.of, recent) if saved.record)
    return next(filter(None, skills), NEWCOMER_SKILL)


class Exported(NamedTuple):
    text: str
    taken: int
    """How many of the files it covers."""
    unread: int


def export(paths: Sequence[Path], as_text: Callable[[Record], str]) -> Exported:
    """As many of these games as one file can hold and still be imported."""
    texts: list[str] = []
    size = unread = 0
    for saved in map(SavedGame.of, paths[:MAX_FILE_GAMES]):
        if not saved.record:
            unread += 1
            continue
        size += len((text := as_text(saved.record)).encode(errors="replace"))
        if texts and size > MAX_FILE_BYTES:
            break
        texts.append(text)
    return Exported("".join(texts), len(texts) + unread, unread)


def to_import(games: Iterable[Record | Position]) -> list[Record]:
    """A file's games, checked and in the form in which the library keeps them."""
    given = [_imported(_as_record(game)) for game in islice(games, MAX_FILE_GAMES + 1)]
    if not given:
        raise Refusal("That file holds no game.")
    if len(given) > MAX_FILE_GAMES:
        raise Refusal("At most {count} games can be imported at once.", count=MAX_FILE_GAMES)
    return given


def add_games(records: Iterable[Record]) -> int:
    """Save those that the library lacks, all or none. Return their number.

    The same moves may have been played more than once. So a game with a date needs a saved copy of
    its own, with that date. For a game with no date, any copy will do.
    """
    alike: defaultdict[bytes, list[Record]] = defaultdict(list)
    for record in records:
        alike[fingerprint(record)].append(record)
    new: list[Record] = []
    with open_index() as index:
        for wanted, games in alike.items():
            dates = Counter(index.copies(wanted).values())
            dated = [(game, date) for game in games if (date := played_at(game)) is not None]
            if not (dates or dated):
                new.append(games[0])
            for game, date in dated:
                dates[date] -= 1
                new += [game] * (dates[date] < 0)
    return len(save_all(new)) if new else 0


def add_game(record: Record) -> Path:
    """Save one game, unless it is there already. Return its file."""
    with open_index() as index:
        copies = index.copies(fingerprint(record))
    same = [path for path, date in copies.items() if played_at(record) in (None, date)]
    return (same or save_all([_imported(record)]))[0]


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
