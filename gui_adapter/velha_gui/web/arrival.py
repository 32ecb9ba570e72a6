"""Where the page opens, from the command line's other options."""

from urllib.parse import urlencode

from velha_gui.game.setup import Wishes, find_game
from velha_gui.language import Language
from velha_protocol import Color, Position


def first_address(wishes: Wishes, tr: Language, analyses: bool, solves_puzzles: bool) -> str:
    """What follows the `#`; nothing, if the options ask for nothing."""
    board = {"game": str(wishes.game)} if wishes.game else {}
    if solves_puzzles:
        return _address("puzzles", board)
    if wishes.resume or wishes.file or wishes.start:
        origin = find_game(wishes, tr)
        if origin.resumed and not analyses:
            return _address("play", {"id": origin.resumed.stem})
        board = _place(origin.state.position)
        if analyses or origin.state.is_over:
            return _address("analysis" if analyses else "review", board)
    choices = board | _opponent(wishes)
    return _address("new", choices) if choices else ""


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
