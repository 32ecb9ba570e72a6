"""Calls that play a game. A game is identified by the name of its file in the library."""

import zlib
from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, field

from velha_gui.game import announcements
from velha_gui.game.library import SavedGame
from velha_gui.game.retrograde import with_moves
from velha_gui.game.session import Session
from velha_gui.game.state import Computer, GameState
from velha_gui.game.storage import Autosave, find_saved
from velha_gui.game.strength import MAX_DEPTH, Strength
from velha_gui.language import Refusal
from velha_gui.web.api import responses
from velha_gui.web.api.call import Call, Json
from velha_gui.web.api.forms import LongText, NameForm, PositionForm, ShortText
from velha_gui.web.api.responses import PageWording
from velha_protocol import Color, Move
from velha_protocol.text import system_cause


class NewGame(PositionForm):
    color: Literal["white", "black", "both"] = "white"
    skill: int | None = None
    preset: ShortText | None = field(default=None, name="level")
    depth: Annotated[int, Meta(ge=0, le=MAX_DEPTH)] | None = None


class Change(NameForm):
    """The game as the page shows it. If the saved game differs, nothing is changed."""

    moves: LongText
    over: bool = False


class MoveForm(Change, kw_only=True):
    move: ShortText


class Rematch(NameForm):
    skill: int | None = None


def _session(call: Call, state: GameState, autosave: Autosave, name: str = "") -> Session:
    """A game's name seeds its engine, so that a repeated call gets the same move."""
    options = call.server.options
    state.use_engine(options.program)  # never run a command that comes from a file
    seed = 1 + zlib.crc32(name.encode(errors="replace")) if options.seed is None else options.seed
    return Session(call.lease, state, seed, autosave)


def _load(call: Call, name: str) -> Session:
    path = find_saved(name)
    return _session(call, SavedGame.of(path).state(), Autosave(path), name)


def _response(call: Call, session: Session) -> Json:
    if session.save_error:
        error = session.save_error
        cause = system_cause(error) if isinstance(error, OSError) else error
        raise Refusal("Not saved: {cause}", cause=cause)
    words, path = PageWording(session.state, call.tr), session.autosave and session.autosave.path
    return responses.game(words) | {
        "name": path and path.stem,
        "nextSkill": session.state.next_skill,
        "nextStep": announcements.next_skill(words),
    }


def new_game(call: Call, form: NewGame) -> Json:
    position = with_moves(form.position())
    state = GameState(position, opening=len(position.moves))
    state.require_unfinished()
    if position.start_fen:
        raise Refusal("No order of moves was found that leads to this position.")
    if form.color != "both":
        if [form.skill, form.preset, form.depth].count(None) != 2:
            raise Refusal("Choose one of a skill, a level and a depth.")
        strength = Strength(form.preset, depth=form.depth, skill=form.skill)
        state.seats[Color(form.color).other] = Computer(strength=strength)
    return _begin(call, state)


def rematch(call: Call, form: Rematch) -> Json:
    return _begin(call, _load(call, form.name).state.rematch(form.skill))


def _begin(call: Call, state: GameState) -> Json:
    session = _session(call, state, Autosave())
    session.start_opponents()
    session.save()
    return _response(call, session)


def game(call: Call, form: NameForm) -> Json:
    with call.server.library_lock:
        return _response(call, _load(call, form.name))


def move(call: Call, form: MoveForm) -> Json:
    def play(session: Session) -> None:
        if session.state.position.turn not in session.state.people:
            raise Refusal("It is the computer's turn.")
        session.play(Move.parse(form.move))

    return _apply(call, form, play)


def undo(call: Call, form: Change) -> Json:
    return _apply(call, form, Session.undo)


def resign(call: Call, form: Change) -> Json:
    def give_up(session: Session) -> None:
        if not session.state.is_over:  # the computer may have just won
            session.resign()

    return _apply(call, form, give_up)


def _apply(call: Call, form: Change, change: Callable[[Session], None]) -> Json:
    """A repeated call, or one from an outdated tab, changes nothing and gets the current game."""
    with call.server.library_lock:
        session = _load(call, form.name)
        if not _is_as_shown(session.state, form):
            return _response(call, session) | {"wasBehind": True}
        change(session)
        return _response(call, session)


def _is_as_shown(state: GameState, form: Change) -> bool:
    """The page may not show the computer's reply yet. Then it can undo or resign, but not move."""
    moves, shown = responses.pegs(state.position.moves), form.moves.split()
    if moves == shown:
        return state.is_over == form.over
    has_replied = moves[:-1] == shown and state.position.turn.other not in state.people
    return has_replied and not (state.loser or isinstance(form, MoveForm))


def reply(call: Call, form: NameForm) -> Json:
    """Have the computer move, if it is its turn."""
    with call.server.library_lock:
        session = _load(call, form.name)
    if not (search := session.computer_search()):
        return _response(call, session)
    call.report({})  # tells a page that had lost the server that it is back
    call.server.searches[form.name] = search
    try:
        result = search.run()
    finally:
        call.server.searches.pop(form.name, None)
    call.raise_if_cancelled()
    with call.server.library_lock:
        now = _load(call, form.name)
        if now.state.is_over or now.state.position.moves != session.state.position.moves:
            return _response(call, now)
        session.play_result(result)
        return _response(call, session)


def move_now(call: Call, form: NameForm) -> Json:
    if search := call.server.searches.get(form.name):
        search.stop()
    return {}


CALLS = (new_game, rematch, game, move, undo, resign, reply, move_now)
