"""The parts that responses share. A peg is `"x,y"`, and a side is 0 or 1."""

from collections.abc import Iterable
from dataclasses import asdict

from velha_gui.game import announcements
from velha_gui.game.wording import Wording
from velha_gui.web.api.call import Json
from velha_protocol import Color, Move


class PageWording(Wording):
    """On the page, tic-tac-toe has beads and pegs like any other board."""

    @property
    def is_classic(self) -> bool:
        return False


def peg(move: Move) -> str:
    return f"{move.x},{move.y}"


def pegs(moves: Iterable[Move]) -> list[str]:
    return list(map(peg, moves))


def side(color: Color) -> int:
    return list(Color).index(color)


def position(words: Wording) -> Json:
    """All that the page needs to show a position, since the page knows no rules."""
    now = words.state.position
    return {
        "board": asdict(now.game) | {"game": str(now.game)},
        "start": now.start_fen or "",
        "moves": pegs(now.moves),
        "fen": now.fen(),
        "line": now.winning_line,
        "verdict": announcements.result(words) if words.state.is_over else None,
    }


def game(words: Wording) -> Json:
    """A position with its players."""
    return position(words) | {
        "players": [words.player(color) for color in Color],
        "people": list(map(side, words.state.people)),
        "opening": words.state.opening,
    }
