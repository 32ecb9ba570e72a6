"""The ways to mistype a move in a program's own dialect, and to go on after its refusal."""

from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_letters, digits
from typing import Literal, NamedTuple

from velha_gui.console import templates
from velha_gui.console.dialect import Dialect
from velha_protocol import Move, Position
from velha_protocol.rules import Cell, pegs

Input = Literal["word", "taken", "out-of-range"]

_WORD = "xyz"
_FAR = 99

Mistake = Callable[[Position, Move], list[str] | None]
"""The lines to type in place of this legal move, or None if the position does not allow it."""


class Recovery(NamedTuple):
    """What a right program may want after a bad line. We cannot know which, so we try each."""

    stops_at_once: bool = False
    """It refuses before it asks for the rest of the move."""
    keeps_earlier_lines: bool = False
    """It asks again only for the bad line."""
    extra: Literal["nothing", "enter", "same"] = "nothing"
    """It waits for Enter after its refusal; or for a second word before it."""

    def lines(self, bad: list[str], good: list[str], times: int) -> list[str]:
        at = first_difference(bad, good)
        first = at if self.keeps_earlier_lines else 0
        attempt = bad[first : at + 1 if self.stops_at_once else None]
        attempt += {"nothing": [], "enter": [""], "same": attempt[-1:]}[self.extra]
        return good[:first] + attempt * times + good[first:]


RECOVERIES = [
    Recovery(at_once, keeps, extra)
    for extra in ("nothing", "enter", "same")
    for at_once, keeps in ((False, False), (True, False), (True, True))
]


def first_difference(bad: list[str], good: list[str]) -> int:
    return next((at for at, line in enumerate(bad) if line != good[at]), 0)


def mistakes(kind: Input, dialect: Dialect, position: Position) -> Iterator[Mistake]:
    """`position` is the empty board."""
    game = position.game
    if kind == "word":
        for at, line in enumerate(dialect.move):
            fields = [isinstance(part, templates.Field) for part in templates.parts(line)]
            filled = "".join(
                part if isinstance(part, str) else _WORD for part in templates.parts(line)
            )
            for text in dict.fromkeys([_WORD, filled]) if any(fields) else ():
                yield partial(with_line, dialect, at, text)
    elif kind == "taken":
        for is_ours in (True, False) if game.height == 1 else [None]:
            yield partial(_on_a_full_peg, dialect, is_ours)
    else:
        width, length = game.width, game.length
        places = [(width + 1, None), (None, length + 1), (0, None), (None, 0), (_FAR, None)]
        if any("{peg" in line for line in dialect.move):
            places = [
                (width + 1, length),
                (width, length + 1),
                (0, 1),
                (1, 0),
                (-1, 1),
                (_FAR, _FAR),
            ]
        found = (partial(_off_the_board, dialect, x, y) for x, y in places)
        possible: list[Mistake] = [each for each in found if each(position, pegs(game)[0])]
        # A dialect that lists the names of the pegs has none for a peg off the board.
        yield from possible or [partial(with_line, dialect, len(dialect.move) - 1, str(_FAR))]


def with_line(dialect: Dialect, at: int, text: str, position: Position, move: Move) -> list[str]:
    lines = _lines(dialect, position, position.landing(move))
    lines[at] = text
    return lines


def _on_a_full_peg(
    dialect: Dialect, is_ours: bool | None, position: Position, move: Move
) -> list[str] | None:
    height = position.game.height
    for cell, color in position.beads.items():
        if cell[2] == height and is_ours in (None, color is position.turn):
            return _lines(dialect, position, cell)
    return None


def _off_the_board(
    dialect: Dialect, x: int | None, y: int | None, position: Position, move: Move
) -> list[str] | None:
    """None if this dialect writes a peg of the board in the same way, or has no letter for it."""
    level = position.landing(move)[2]
    lines = _lines(
        dialect, position, (move.x if x is None else x, move.y if y is None else y, level)
    )
    on_board = [_lines(dialect, position, (*peg, level)) for peg in pegs(position.game)]
    is_well_formed = {*"".join(lines)} <= {*"".join(on_board[0]), *ascii_letters, *digits, "-"}
    return lines if all(lines) and is_well_formed and lines not in on_board else None


def _lines(dialect: Dialect, position: Position, cell: Cell) -> list[str]:
    return [
        templates.write_move(line, cell, position.game, dialect.origin) for line in dialect.move
    ]
