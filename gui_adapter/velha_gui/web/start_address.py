"""The view that the page opens on, which the options of `velha-play --web` decide."""

from urllib.parse import urlencode

from velha_gui.game.engines import EnginePool, Lease
from velha_gui.game.library import add_game
from velha_gui.game.session import Session
from velha_gui.game.setup import PlayOptions, StartingPoint, assign_players, find_game
from velha_gui.game.storage import Autosave
from velha_gui.language import Language
from velha_protocol import Position
from velha_protocol.rules import DEFAULT_GAME


def start_address(engines: EnginePool, options: PlayOptions, tr: Language) -> str:
    """The part of the address after `#`, or "" if the options ask for no view."""
    board = {"game": str(options.game)} if options.game else {}
    if options.mode in ("lessons", "puzzles"):
        return _address(options.mode, board | ({"theme": options.theme} if options.theme else {}))
    if options.resume or options.file or options.start:
        start = find_game(options, tr)
        if options.mode == "play" and (address := _game_address(engines, options, start)):
            return address
        board = _position_fields(start.state.position)
    if options.mode == "analyse":
        return _address("analysis", board or {"game": str(DEFAULT_GAME)})
    choices = board | _opponent_fields(options)
    return _address("new", choices) if choices else ""


def _game_address(engines: EnginePool, options: PlayOptions, start: StartingPoint) -> str | None:
    """Where a loaded game is continued or reviewed. None if its players are still to be chosen."""
    state, path = start.state, start.resumed
    if not path and state.is_over:
        if state.names:  # it is a record, and an address cannot hold names or a resignation
            return _address("review", {"id": add_game(state.record()).stem})
        return _address("review", _position_fields(state.position))
    if not (path or state.has_players):
        return None
    path = path or add_game(state.record())
    if _opponent_fields(options):  # they replace the saved game's players
        assign_players(state, options)
        state.use_engine(options.program)
        with Lease(engines) as lease:  # to check the engine, and learn its name
            Session(lease, state, seed=None, autosave=None).start_opponents()
        path = Autosave(path).update(state.record())
    return _address("play", {"id": path.stem})


def _position_fields(position: Position) -> dict[str, str]:
    moves = " ".join(f"{x},{y}" for x, y in position.moves)
    return {"game": str(position.game), "fen": position.start_fen or "", "moves": moves}


def _opponent_fields(options: PlayOptions) -> dict[str, str]:
    choices = {"color": str(options.color)} if options.color else {}
    if options.people == 2:
        choices["people"] = "2"
    for strength in options.strengths:
        given = {"skill": strength.skill, "level": strength.preset, "depth": strength.depth}
        choices |= {name: str(value) for name, value in given.items() if value is not None}
    return choices


def _address(view: str, fields: dict[str, str]) -> str:
    return f"{view}?{urlencode(fields, safe=',=/')}"
