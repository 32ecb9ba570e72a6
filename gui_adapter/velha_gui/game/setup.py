"""Setting up a game from the player's options, a saved game, and the answers to questions."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from velha_gui.game.dates import with_date
from velha_gui.game.index import UNFINISHED
from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import OUR_ENGINE, Computer, EngineCommand, GameState, Seats
from velha_gui.game.storage import count_games, in_library, saved_games
from velha_gui.game.strength import NEWCOMER_SKILL, Strength
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Game, Limit, Position, RecordError, read_records
from velha_protocol.records import load_game, torn_notice
from velha_protocol.rules import CLASSIC, DEFAULT_GAME
from velha_protocol.text import printable

Mode = Literal["play", "analyse", "lessons", "puzzles"]

MAX_SEED = 2**31 - 2
_GAMES_OFFERED = 15
_PERFECT_CLASSIC_DEPTH = 4  # nine plies: the whole game


class Questions:
    """Answers that suit a newcomer, for what the options leave open. A dialogue asks instead."""

    def ask_board(self) -> Game:
        return DEFAULT_GAME

    def ask_color(self) -> Color:
        return Color.WHITE

    def ask_strength(self) -> Strength:
        return Strength(skill=NEWCOMER_SKILL)

    def ask_saved_game(self, games: list[Path]) -> Path:
        """Of several unfinished games, the one to continue. By default it is the latest."""
        return games[-1]


_UNASKED = Questions()


@dataclass(frozen=True)
class PlayOptions:
    """What the player chose. Anything left open comes from a saved game, or is asked."""

    mode: Mode = "play"
    theme: str | None = None
    """Of the puzzles."""
    game: Game | None = None
    color: Color | None = None
    people: int | None = None
    programs: tuple[EngineCommand, ...] = ()
    strengths: tuple[Strength, ...] = ()
    """Like `programs`, it holds nothing, one for both sides, or White's and then Black's."""
    start: Position | None = None
    file: Path | None = None
    number: int | None = None
    resume: bool = False
    language: str | None = None
    seed: int | None = None
    pause: float | None = None
    """The seconds between moves, when two engines play."""

    @property
    def program(self) -> EngineCommand:
        """The engine, where only one is needed."""
        return (*self.programs, OUR_ENGINE)[0]

    def seed_or_random(self) -> int:
        return 1 + secrets.randbelow(MAX_SEED) if self.seed is None else self.seed


@dataclass
class StartingPoint:
    """A game that is new or loaded, before its players are assigned."""

    state: GameState
    messages: list[str]
    resumed: Path | None = None
    """The saved game that this one continues, and will replace."""


def find_game(options: PlayOptions, tr: Language, questions: Questions = _UNASKED) -> StartingPoint:
    """The position to start from."""
    if options.resume:
        return _resume(options, tr, questions)
    if options.file:
        return _load(options.file, options, tr, saved=in_library(options.file))
    if options.start:
        return _from_position(options.start, options, tr)
    game = options.game or questions.ask_board()
    return StartingPoint(GameState(Position(game), {}), [])


def _from_position(start: Position, options: PlayOptions, tr: Language) -> StartingPoint:
    position, messages = with_moves(start), []
    is_flat = all(level == 1 for _, _, level in start.beads)
    if is_flat and not (start.moves or options.game) and start.game == Game(3, 3, 3, 3):
        messages.append(tr("This board is taken for n=3. For tic-tac-toe, add --game classic."))
    return StartingPoint(GameState(position, {}, opening=len(position.moves)), messages)


def stored_language(options: PlayOptions) -> str | None:
    """The language that was chosen for the game to be resumed. Loading reports any error later."""
    with suppress(OSError, RecordError, IndexError, StopIteration):
        path = options.file and in_library(options.file)
        if options.resume:
            path = saved_games(UNFINISHED, 1)[-1]
        if path and path.parent.name == UNFINISHED:
            return GameState.from_record(next(read_records(path))).language
    return None


def _resume(options: PlayOptions, tr: Language, questions: Questions) -> StartingPoint:
    if not (games := saved_games(UNFINISHED, _GAMES_OFFERED)):
        raise Refusal("There is no unfinished game to resume.")
    path = questions.ask_saved_game(games) if len(games) > 1 else games[-1]
    start = _load(path, options, tr, saved=path)
    if len(games) > 1:
        message = tr("Other unfinished games ({count}) are in {folder}")
        folder = printable(str(games[-1].parent))
        start.messages.append(message.format(count=count_games(UNFINISHED) - 1, folder=folder))
    return start


def _load(path: Path, options: PlayOptions, tr: Language, saved: Path | None) -> StartingPoint:
    """`saved` is the file's path in the library, if it is there."""
    record, count = load_game(path, options.game, options.number)
    if isinstance(record, Position):
        return _from_position(record, options, tr)
    state = GameState.from_record(with_date(record, path.stat().st_mtime) if saved else record)
    messages = list(filter(None, [tr.explain(torn_notice(path))]))
    is_ours = saved and saved.parent.name == UNFINISHED
    if count > 1:
        message = tr("This is game {number} of {count}; --number chooses another.")
        messages.append(message.format(number=options.number or count, count=count))
    if not is_ours:  # never run a command that comes from somebody else's file
        state.use_engine(OUR_ENGINE)
    return StartingPoint(state, messages, saved if is_ours and count == 1 else None)


def assign_players(state: GameState, options: PlayOptions, questions: Questions = _UNASKED) -> None:
    """Decide who plays each side."""
    state.language = options.language
    saved_seats = state.seats if state.has_players else None
    if state.is_over:
        state.seats = saved_seats or dict.fromkeys(Color)
        return
    people = _people(state.position.game, options, saved_seats, questions)
    computers = [color for color in Color if color not in people]
    before = [seat for seat in (saved_seats or {}).values() if seat] or [Computer()]
    programs = options.programs or [seat.program for seat in before]
    strengths = options.strengths or [seat.strength for seat in before]
    if computers:
        strengths = [_with_limit(each, state.position.game, questions) for each in strengths]
    were_people = [color for color, seat in (saved_seats or {}).items() if seat is None]
    state.names = {c: name for c, name in state.names.items() if c in people and c in were_people}
    state.seats = dict.fromkeys(Color)
    for index, color in enumerate(computers):
        program, strength = programs[index % len(programs)], strengths[index % len(strengths)]
        state.seats[color] = Computer(program, strength)


def _people(
    game: Game, options: PlayOptions, saved_seats: Seats | None, questions: Questions
) -> list[Color]:
    if options.people is not None:
        return list(Color)[: options.people]
    if options.color:
        return [options.color]
    if saved_seats and (any(saved_seats.values()) or not options.strengths):
        return [color for color in Color if saved_seats[color] is None]
    return [Color.WHITE if game == CLASSIC else questions.ask_color()]


def _with_limit(strength: Strength, game: Game, questions: Questions) -> Strength:
    if strength.limit != Limit():
        return strength
    if game == CLASSIC:
        return replace(strength, depth=_PERFECT_CLASSIC_DEPTH)
    is_search = strength.strategy in (None, "search")  # any limit will do for the others
    return questions.ask_strength() if is_search else replace(strength, depth=0)
