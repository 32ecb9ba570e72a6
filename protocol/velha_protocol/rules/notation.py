"""Colours and moves, and how they are written."""

import enum
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from velha_protocol.text import Cause, quoted

_NUMBER = r"([+-]?[0-9]{1,30})"
_MOVE = re.compile(rf"(\(\s*)?{_NUMBER}\s*,\s*{_NUMBER}(?(1)\s*\)|(?!\S))\s*")
_TYPED_MOVE = re.compile(rf"(\(\s*)?{_NUMBER}(?:\s*[,;]\s*|[.-]|\s+){_NUMBER}(?(1)\s*\))")


class Color(enum.Enum):
    """A side. White moves first."""

    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Color":
        """The opponent."""
        return Color.BLACK if self is Color.WHITE else Color.WHITE

    def __str__(self) -> str:
        return self.value


class Move(NamedTuple):
    """A peg, counted from 1: `x` from the left, `y` from the top row as drawn."""

    x: int
    y: int

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read `(2,3)`, `( 2 , 3 )` or `2,3`. Whether that peg exists is for a position to say."""
        return _whole_move(_MOVE, text)

    def __str__(self) -> str:
        return f"({self.x},{self.y})"


def as_move(move: str | Iterable[float]) -> Move:
    """The API takes a move as text, or as any pair of whole numbers."""
    if isinstance(move, str):
        return Move.parse(move)
    x, y = move
    if isinstance(x, str) or isinstance(y, str) or x % 1 or y % 1:
        raise not_a_move(f"({x!r},{y!r})")
    return Move(int(x), int(y))


def as_moves(moves: str | Iterable[str | Iterable[float]]) -> tuple[Move, ...]:
    return tuple(parse_moves(moves) if isinstance(moves, str) else map(as_move, moves))


def parse_typed_move(text: str) -> Move:
    """Read a move as a person types it at a prompt: also `2 3`, `2;3`, `2.3` and `2-3`."""
    return _whole_move(_TYPED_MOVE, unicodedata.normalize("NFKC", text))


def _whole_move(pattern: re.Pattern[str], text: str) -> Move:
    match = pattern.fullmatch(text.strip())
    if not match:
        raise not_a_move(text)
    return Move(int(match[2]), int(match[3]))


def not_a_move(text: str) -> ValueError:
    """The error for text that stands where a move should."""
    return ValueError(
        Cause("{text} is not a move: write (x,y), as in (2,3)", text=quoted(text.strip()))
    )


def leading_moves(text: str) -> tuple[list[Move], str]:
    """The moves that `text` starts with, and whatever follows them."""
    moves, text, start = [], text.lstrip(), 0
    while match := _MOVE.match(text, start):
        moves.append(Move(int(match[2]), int(match[3])))
        start = match.end()
    return moves, text[start:]


_parse_word = lru_cache(maxsize=256)(Move.parse)


def parse_moves(text: str) -> list[Move]:
    """Read a list of moves, and nothing else."""
    with suppress(ValueError):  # usually each word is a move, and one that was read before
        return list(map(_parse_word, text.split()))
    moves, rest = leading_moves(text)
    if rest:
        raise not_a_move(rest.split(maxsplit=1)[0])
    return moves


def format_moves(moves: Iterable[Move]) -> str:
    """Write moves as the protocol does."""
    return " ".join(map(move_text, moves))


@lru_cache(maxsize=256)
def move_text(move: Move) -> str:
    """`str(move)`. The cache saves a referee 5% of a move's cost."""
    return f"({move[0]},{move[1]})"
