"""From the command line, a saved game and the player's answers to a game that can begin."""

from dataclasses import dataclass, replace
from pathlib import Path

from velha_gui.play import answers, saving
from velha_gui.play.dialogue import Dialogue
from velha_gui.play.language import _
from velha_gui.play.levels import LEVELS, Strength
from velha_gui.play.move_order import with_moves
from velha_gui.play.sitting import OUR_ENGINE, Machine, Program, Seats, Sitting
from velha_protocol import Color, Game, Position
from velha_protocol.records import load_game
from velha_protocol.rules import CLASSIC, DEFAULT_GAME, MAX_SIZE
from velha_protocol.text import printable

_PERFECT_CLASSIC_DEPTH = 4  # nine plies: the whole game


class NothingToResume(Exception):
    """There is no unfinished game."""


@dataclass(frozen=True)
class Wishes:
    """What the command line says. What it leaves open comes from a saved game, or is asked."""

    game: Game | None = None
    color: Color | None = None
    people: int | None = None
    programs: tuple[Program, ...] = ()
    strengths: tuple[Strength, ...] = ()
    """Like `programs`: none, one for every machine, or White's and Black's."""
    start: Position | None = None
    file: Path | None = None
    number: int | None = None
    resume: bool = False


@dataclass
class Origin:
    """Where a game comes from."""

    sitting: Sitting
    news: list[str]
    """What the player should be told about it."""
    resumed: Path | None = None
    """The file that the game is to be saved in place of."""


def find_game(wishes: Wishes, dialogue: Dialogue | None) -> Origin:
    """The position to start from. Without a `dialogue`, an open board size is the usual one."""
    if wishes.resume:
        return _resumed(wishes)
    if wishes.file:
        return _loaded(wishes.file, wishes, is_ours=_is_autosaved(wishes.file))
    if wishes.start:
        position = with_moves(wishes.start)
        return Origin(Sitting(position, {}, opening=len(position.moves)), [])
    game = wishes.game or (_ask_size(dialogue) if dialogue else DEFAULT_GAME)
    return Origin(Sitting(Position(game), {}), [])


def _resumed(wishes: Wishes) -> Origin:
    if not (games := saving.unfinished_games()):
        raise NothingToResume(_("There is no unfinished game to resume."))
    origin = _loaded(games[-1], wishes, is_ours=True)
    if len(games) > 1:
        message = _("Other unfinished games ({count}) are in {folder}")
        folder = printable(str(games[-1].parent))
        origin.news.append(message.format(count=len(games) - 1, folder=folder))
    return origin


def _is_autosaved(path: Path) -> bool:
    return any(path.samefile(game) for game in saving.unfinished_games())


def _loaded(path: Path, wishes: Wishes, *, is_ours: bool) -> Origin:
    record, count = load_game(path, wishes.game, wishes.number)
    sitting, news = Sitting.from_record(record), []
    if count > 1:
        message = _("This is game {number} of {count}; --number chooses another.")
        news.append(message.format(number=wishes.number or count, count=count))
    if not is_ours:  # a file that somebody sent must not choose a program to run
        seats = sitting.seats.items()
        sitting.seats = {color: seat and replace(seat, program=OUR_ENGINE) for color, seat in seats}
    return Origin(sitting, news, path if is_ours and count == 1 else None)


def take_seats(sitting: Sitting, wishes: Wishes, dialogue: Dialogue) -> None:
    """Settle who plays each side, asking for the colour and then the depth if need be."""
    stored = sitting.seats if len(sitting.seats) == len(Color) else None
    if sitting.is_over:  # it is there to be looked at, and after `undo` for trying things out
        sitting.seats = dict.fromkeys(Color)
        return
    people = _people(sitting.position.game, wishes, stored, dialogue)
    machines = [color for color in Color if color not in people]
    before = [seat for seat in (stored or {}).values() if seat] or [Machine()]
    programs = wishes.programs or [seat.program for seat in before]
    strengths = wishes.strengths or [seat.strength for seat in before]
    if machines:
        strengths = [_completed(each, sitting.position.game, dialogue) for each in strengths]
    sitting.names, sitting.seats = {}, dict.fromkeys(Color)
    for index, color in enumerate(machines):
        program, strength = programs[index % len(programs)], strengths[index % len(strengths)]
        sitting.seats[color] = Machine(program, strength)


def _people(game: Game, wishes: Wishes, stored: Seats | None, dialogue: Dialogue) -> list[Color]:
    if wishes.people is not None:
        return list(Color)[: wishes.people]
    if wishes.color:
        return [wishes.color]
    if stored:
        return [color for color in Color if stored[color] is None]
    if game == CLASSIC:
        return [Color.WHITE]
    question = _("Which colour do you want, white or black? White starts.")
    return [dialogue.ask(question, answers.color, _("white"))]


def _ask_size(dialogue: Dialogue) -> Game:
    question = _("What is n, the size of the board, from 1 to {highest}?")
    return dialogue.ask(question.format(highest=MAX_SIZE), answers.size, str(DEFAULT_GAME.k))


def _completed(strength: Strength, game: Game, dialogue: Dialogue) -> Strength:
    if game == CLASSIC or strength.is_complete:
        return strength.or_depth(_PERFECT_CLASSIC_DEPTH if game == CLASSIC else 0)
    if not dialogue.has_defaults:
        question = _("What depth, in replies that the computer looks at, from 0 up?")
        return dialogue.ask(question, answers.depth)
    dialogue.say(_("Levels: {levels}.").format(levels=", ".join(map(_, LEVELS))))
    return dialogue.ask(
        _("Which level, or what depth from 0 up?"), answers.depth_or_level, _("easy")
    )
