"""Where the page opens, from the command line's other options."""

from pathlib import Path
from urllib.parse import urlencode

from velha_gui.game.engines import Engines, Loan
from velha_gui.game.library import add_game
from velha_gui.game.session import Session
from velha_gui.game.setup import Wishes, find_game, take_seats
from velha_gui.game.state import GameState
from velha_gui.game.storage import Autosave
from velha_gui.language import Language
from velha_protocol import Color, Position
from velha_protocol.rules import DEFAULT_GAME


def first_address(
    engines: Engines, wishes: Wishes, tr: Language, analyses: bool, solves_puzzles: bool
) -> str:
    """What follows the `#`; nothing, if the options ask for nothing."""
    board = {"game": str(wishes.game)} if wishes.game else {}
    if solves_puzzles:
        return _address("puzzles", board)
    if wishes.resume or wishes.file or wishes.start:
        origin = find_game(wishes, tr)
        state, path = origin.state, origin.resumed
        board = _place(state.position)
        if not (path or analyses or state.is_over) and state.has_players:
            path = add_game(state.record())  # a record that says who plays goes on as it was
        if path and not analyses:
            if _opponent(wishes):
                path = _reseated(engines, wishes, tr, state, path)
            return _address("play", {"id": path.stem})
        if state.is_over and not analyses:
            # An address has no room for the names, or for a resignation.
            is_a_record = bool(state.names)
            return _address(
                "review", {"id": add_game(state.record()).stem} if is_a_record else board
            )
    if analyses:
        return _address("analysis", board or {"game": str(DEFAULT_GAME)})
    choices = board | _opponent(wishes)
    return _address("new", choices) if choices else ""


def _reseated(engines: Engines, wishes: Wishes, tr: Language, state: GameState, path: Path) -> Path:
    """Save a game with the sides and the opponent that the options ask for."""
    take_seats(state, wishes)
    state.use_engine(wishes.program)
    with Loan(engines) as loan:
        Session(loan, state, tr).start_opponents()
    return Autosave(path).update(state.record())


def _place(position: Position) -> dict[str, str]:
    moves = " ".join(f"{x},{y}" for x, y in position.moves)
    return {"game": str(position.game), "fen": position.start_fen or "", "moves": moves}


def _opponent(wishes: Wishes) -> dict[str, str]:
    choices = {"color": str(wishes.color)} if isinstance(wishes.color, Color) else {}
    if wishes.people == 2:
        choices["people"] = "2"
    for strength in wishes.strengths:
        given = {"skill": strength.skill, "level": strength.level, "depth": strength.depth}
        choices |= {name: str(value) for name, value in given.items() if value is not None}
    return choices


def _address(view: str, fields: dict[str, str]) -> str:
    return f"{view}?{urlencode(fields, safe=',=/')}"
