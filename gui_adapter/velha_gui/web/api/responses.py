"""The parts that responses share. A peg is `"x,y"`, and a side is 0 or 1."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from velha_gui.coach.practice.attempt import Attempt
from velha_gui.coach.reasons.reason import Reason
from velha_gui.game import announcements
from velha_gui.game.wording import Wording
from velha_gui.web.api.call import Json
from velha_protocol import Color, Game, Move, Position
from velha_protocol.rules import Cell, after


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


def board(game: Game) -> Json:
    return asdict(game) | {"game": str(game)}


def stacks(beads: Mapping[Cell, Color]) -> dict[str, list[int]]:
    """The sides of each peg's beads, from the bottom."""
    found: dict[str, list[int]] = {}
    for (x, y, _level), color in sorted(beads.items()):
        found.setdefault(peg(Move(x, y)), []).append(side(color))
    return found


def reason(why: Reason, before: Position) -> Json:
    """What the board shows of it. `line` is the one that its play ends with, if any."""
    threat = why.threat and {"cell": why.threat.cell, "line": why.threat.line}
    return {"play": pegs(why.play), "threat": threat, "line": after(before, *why.play).winning_line}


def answer(attempt: Attempt, move: Move) -> Json:
    given = attempt.play(move)
    refutation = given.refutation and reason(given.refutation, attempt.position)
    return {"isRight": given.is_right, "messages": given.messages, "refutation": refutation}


def position(words: Wording) -> Json:
    """All that the page needs to show a position, since the page knows no rules."""
    now = words.state.position
    return {
        "board": board(now.game),
        "start": now.start_fen or "",
        "moves": pegs(now.moves),
        "fen": now.fen(),
        "line": now.winning_line,
        "verdict": announcements.result(words) if words.state.is_over else None,
    }


def game(words: Wording) -> Json:
    """A position with its players."""
    winner = words.state.winner
    return position(words) | {
        "players": [words.player(color) for color in Color],
        "people": list(map(side, words.state.people)),
        "loser": winner and side(winner.other),
        "opening": words.state.opening,
    }
