"""From the player's wishes, a saved game and some answers to a game that can begin."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from velha_gui.game.retrograde import with_moves
from velha_gui.game.state import OUR_ENGINE, EngineCommand, GameState, Machine, Seats
from velha_gui.game.storage import unfinished_games
from velha_gui.game.strength import FIRST_SKILL, Strength
from velha_gui.language import Language, Refusal
from velha_protocol import Color, Game, Position, RecordError, read_records
from velha_protocol.records import load_game, torn_notice
from velha_protocol.rules import CLASSIC, DEFAULT_GAME
from velha_protocol.text import printable

_PERFECT_CLASSIC_DEPTH = 4  # nine plies: the whole game


class Questions(Protocol):
    """How a front end asks for what the wishes leave open."""

    def ask_board(self) -> Game: ...
    def ask_color(self) -> Color: ...
    def ask_strength(self) -> Strength: ...
    def ask_which(self, games: list[Path]) -> Path: ...


@dataclass(frozen=True)
class Wishes:
    """What the player has said. What it leaves open comes from a saved game, or is asked."""

    game: Game | None = None
    color: Color | None = None
    people: int | None = None
    programs: tuple[EngineCommand, ...] = ()
    strengths: tuple[Strength, ...] = ()
    """Like `programs`: none, one for every machine, or White's and Black's."""
    start: Position | None = None
    file: Path | None = None
    number: int | None = None
    resume: bool = False
    language: str | None = None

    @property
    def program(self) -> EngineCommand:
        """The engine, where only one is needed."""
        return (*self.programs, OUR_ENGINE)[0]


@dataclass
class Origin:
    """Where a game comes from."""

    state: GameState
    news: list[str]
    """What the player should be told about it."""
    resumed: Path | None = None
    """The file that the game is to be saved in place of."""


def find_game(wishes: Wishes, tr: Language, questions: Questions | None = None) -> Origin:
    """The position to start from. Without `questions`, an open board size is the usual one."""
    if wishes.resume:
        return _resumed(wishes, tr, questions)
    if wishes.file:
        is_ours = any(map(wishes.file.samefile, unfinished_games()))
        return _loaded(wishes.file, wishes, tr, is_ours=is_ours)
    if wishes.start:
        return _set_up(wishes.start, wishes, tr)
    game = wishes.game or (questions.ask_board() if questions else DEFAULT_GAME)
    return Origin(GameState(Position(game), {}), [])


def _set_up(start: Position, wishes: Wishes, tr: Language) -> Origin:
    position, news = with_moves(start), []
    is_flat = all(level == 1 for _, _, level in start.beads)
    if is_flat and not (start.moves or wishes.game) and start.game == Game(3, 3, 3, 3):
        news.append(tr("This board is taken for n=3. For tic-tac-toe, add --game classic."))
    return Origin(GameState(position, {}, opening=len(position.moves)), news)


def stored_language(wishes: Wishes) -> str | None:
    """The language that was chosen for the game to be resumed. Its faults are told later."""
    with suppress(OSError, RecordError, IndexError, StopIteration):
        games = unfinished_games() if wishes.resume or wishes.file else []
        path = wishes.file or games[-1]
        if any(map(path.samefile, games)):
            return GameState.from_record(next(read_records(path))).language
    return None


def _resumed(wishes: Wishes, tr: Language, questions: Questions | None) -> Origin:
    if not (games := unfinished_games()):
        raise Refusal("There is no unfinished game to resume.")
    path = questions.ask_which(games) if questions and len(games) > 1 else games[-1]
    origin = _loaded(path, wishes, tr, is_ours=True)
    if len(games) > 1:
        message = tr("Other unfinished games ({count}) are in {folder}")
        folder = printable(str(games[-1].parent))
        origin.news.append(message.format(count=len(games) - 1, folder=folder))
    return origin


def _loaded(path: Path, wishes: Wishes, tr: Language, *, is_ours: bool) -> Origin:
    record, count = load_game(path, wishes.game, wishes.number)
    if isinstance(record, Position):
        return _set_up(record, wishes, tr)
    state, news = GameState.from_record(record), list(filter(None, [torn_notice(path)]))
    if count > 1:
        message = tr("This is game {number} of {count}; --number chooses another.")
        news.append(message.format(number=wishes.number or count, count=count))
    if not is_ours:  # a file that somebody sent must not choose a program to run
        state.use_engine(OUR_ENGINE)
    return Origin(state, news, path if is_ours and count == 1 else None)


def take_seats(state: GameState, wishes: Wishes, questions: Questions | None = None) -> None:
    """Settle who plays each side. Without `questions`, what is open is taken as for a newcomer."""
    state.language = wishes.language
    stored = state.seats if state.has_players else None
    if state.is_over:
        state.seats = stored or dict.fromkeys(Color)
        return
    people = _people(state.position.game, wishes, stored, questions)
    machines = [color for color in Color if color not in people]
    before = [seat for seat in (stored or {}).values() if seat] or [Machine()]
    programs = wishes.programs or [seat.program for seat in before]
    strengths = wishes.strengths or [seat.strength for seat in before]
    if machines:
        strengths = [_completed(each, state.position.game, questions) for each in strengths]
    state.names, state.seats = {}, dict.fromkeys(Color)
    for index, color in enumerate(machines):
        program, strength = programs[index % len(programs)], strengths[index % len(strengths)]
        state.seats[color] = Machine(program, strength)


def _people(
    game: Game, wishes: Wishes, stored: Seats | None, questions: Questions | None
) -> list[Color]:
    if wishes.people is not None:
        return list(Color)[: wishes.people]
    if wishes.color:
        return [wishes.color]
    if stored and (any(stored.values()) or not wishes.strengths):
        return [color for color in Color if stored[color] is None]
    return [questions.ask_color() if questions and game != CLASSIC else Color.WHITE]


def _completed(strength: Strength, game: Game, questions: Questions | None) -> Strength:
    if game == CLASSIC or strength.is_complete:
        return strength.or_depth(_PERFECT_CLASSIC_DEPTH if game == CLASSIC else 0)
    return questions.ask_strength() if questions else Strength(skill=FIRST_SKILL)
