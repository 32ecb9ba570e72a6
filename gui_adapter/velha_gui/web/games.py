"""Calls that play a game. A game goes by the name of its file in the library."""

import zlib
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from velha_gui.game import announcements
from velha_gui.game.library import Entry
from velha_gui.game.retrograde import with_moves
from velha_gui.game.session import Session
from velha_gui.game.state import GameState, Machine
from velha_gui.game.storage import Autosave, find_saved
from velha_gui.game.strength import MAX_DEPTH, Strength
from velha_gui.language import Refusal
from velha_gui.web import forms
from velha_gui.web.calls import Call, Json
from velha_gui.web.forms import Form, LongText, PageWording, Place, Word
from velha_protocol import Color, Move


class NewGame(Place):
    color: Literal["white", "black", "both"] = "white"
    skill: int | None = None
    level: Word | None = None
    depth: Annotated[int, Field(ge=0, le=MAX_DEPTH)] | None = None


class Named(Form):
    name: Word


class Change(Named):
    """With the game as the page shows it. If that is not how it stands, nothing is changed."""

    moves: LongText
    over: bool = False


class Moved(Change):
    move: Word


class Rematch(Named):
    skill: int | None = None


class _Table:
    """A game that has been read from the library, and that is saved when it changes."""

    def __init__(self, call: Call, state: GameState, autosave: Autosave, name: str) -> None:
        self.state, self._call, self._autosave = state, call, autosave
        state.use_engine(call.site.wishes.program)  # never the one that the file names
        seed = call.site.seed
        seed = 1 + zlib.crc32(name.encode(errors="replace")) if seed is None else seed
        self.session = Session(call.loan, state, call.tr, seed, autosave)

    @classmethod
    def saved(cls, call: Call, name: str) -> "_Table":
        path = find_saved(name)
        return cls(call, Entry.of(path).state(), Autosave(path), name)

    def view(self) -> Json:
        if error := self.session.save_error:
            raise Refusal("Not saved: {cause}", cause=error)
        state, words = self.state, PageWording(self.state, self._call.tr)
        return forms.facts(words) | {
            "name": self._autosave.path and self._autosave.path.stem,
            "players": [words.player(color) for color in Color],
            "people": list(map(forms.side, state.people)),
            "opening": state.opening,
            "nextSkill": state.next_skill,
            "nextStep": announcements.next_skill(words),
        }


def new_game(call: Call, asked: NewGame) -> Json:
    position = with_moves(asked.position())
    if position.is_over:
        raise Refusal("The game is over.")
    if position.start_fen:
        raise Refusal("No order of moves was found that leads to this position.")
    state = GameState(position, dict.fromkeys(Color), opening=len(position.moves))
    if asked.color != "both":
        if [asked.skill, asked.level, asked.depth].count(None) != 2:
            raise Refusal("Choose one of a skill, a level and a depth.")
        strength = Strength(asked.level, depth=asked.depth, skill=asked.skill)
        state.seats[Color(asked.color).other] = Machine(strength=strength)
    return _begun(call, state)


def rematch(call: Call, asked: Rematch) -> Json:
    return _begun(call, _Table.saved(call, asked.name).state.rematch(asked.skill))


def _begun(call: Call, state: GameState) -> Json:
    table = _Table(call, state, Autosave(), "")
    table.session.start_opponents()
    table.session.save()
    return table.view()


def game(call: Call, asked: Named) -> Json:
    with call.site.library_lock:
        return _Table.saved(call, asked.name).view()


def move(call: Call, asked: Moved) -> Json:
    def play(session: Session) -> None:
        if session.state.position.turn not in session.state.people:
            raise Refusal("It is the computer's turn.")
        session.play(Move.parse(asked.move))

    return _changed(call, asked, play)


def undo(call: Call, asked: Change) -> Json:
    return _changed(call, asked, Session.undo)


def resign(call: Call, asked: Change) -> Json:
    def give_up(session: Session) -> None:
        if not session.state.is_over:  # the computer may have just won
            session.resign()

    return _changed(call, asked, give_up)


def _changed(call: Call, asked: Change, change: Callable[[Session], None]) -> Json:
    """A call that is repeated, or that comes from a tab that is behind, only gets the news."""
    with call.site.library_lock:
        table = _Table.saved(call, asked.name)
        if not _is_as_shown(table.state, asked):
            return table.view() | {"wasBehind": True}
        change(table.session)
        return table.view()


def _is_as_shown(state: GameState, asked: Change) -> bool:
    """The computer's reply may be saved and not yet shown, which matters only to a move."""
    moves, shown = forms.pegs(state.position.moves), asked.moves.split()
    if moves == shown:
        return state.is_over == asked.over
    has_replied = moves[:-1] == shown and state.position.turn.other not in state.people
    return has_replied and not (state.loser or isinstance(asked, Moved))


def reply(call: Call, asked: Named) -> Json:
    """Have the computer move, if it is its turn."""
    with call.site.library_lock:
        table = _Table.saved(call, asked.name)
    if not (search := table.session.computer_search()):
        return table.view()
    call.report({})  # or a page that had lost the server would not know that it is back
    call.site.thinking[asked.name] = search
    try:
        answer = search.run()
    finally:
        call.site.thinking.pop(asked.name, None)
    call.require_listener()
    with call.site.library_lock:
        now = _Table.saved(call, asked.name)
        if now.state.is_over or now.state.position.moves != table.state.position.moves:
            return now.view()
        table.session.play_answer(answer)
        return table.view()


def hurry(call: Call, asked: Named) -> Json:
    if search := call.site.thinking.get(asked.name):
        search.hurry()
    return {}


CALLS = (new_game, rematch, game, move, undo, resign, reply, hurry)
