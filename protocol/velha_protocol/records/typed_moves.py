"""A list of moves in whatever notation a person chose.

`1,1,1` could be a peg and its level, or a move's number and a peg. So every reading is tried
against the rules, and the list is taken only if the readings that work all give the same game.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from velha_protocol.rules.geometry import pegs
from velha_protocol.rules.notation import Move, format_moves, not_a_move
from velha_protocol.rules.position import Position
from velha_protocol.rules.settings import CLASSIC, Game
from velha_protocol.text import printable, quoted

MOST_CHARACTERS = 100_000

_ITEMS = r"""
      (?P<pegs> [(\[] [\s+]*+ \d++ (?: [\s,;.+-]++ \d++ ){1,2} \s*+ [)\]] | %s )
    | (?P<numbering> \d++ (?: \.++ | [):] ) ) | [\s,;]++
    | (?P<run> \d++ (?P<mark>[,;-]) \d++ (?: (?P=mark) \d++ )*+ (?![^\s,;(]) )
    | (?P<lone> (?: \d++ (?! [,;]\d | [^\s,;(] ) [\s,;]*+ )++ )
    | (?P<word> \( [^()]*+ \) | \S++ )
"""
_DOTS = (r"(?!)", r"\d++ \. \d++ (?: \. \d++ )? (?![^\s,;])")
"""`1.4` is a move's number and the start of a move, or else a peg."""


class _Reading(NamedTuple):
    numbered: int
    """A bare number counts the moves before every ply (1), every second ply (2), or none (0)."""
    size: int
    """The numbers in a move that nothing sets apart from the next."""
    items: re.Pattern[str]


def read_moves(text: str, game: Game, first_row: int = 1) -> Position:
    """The position after them. A `ValueError` names the row, and quotes the item at fault."""
    if len(text) - text.count(" ") - text.count("\n") > MOST_CHARACTERS:
        raise ValueError(f"a game is longer than the limit of {MOST_CHARACTERS:,} characters")
    sizes = (1, 2) if game == CLASSIC or game.length == 1 else (2, 3)
    patterns = [re.compile(_ITEMS % dots, re.VERBOSE) for dots in _DOTS[: 1 + ("." in text)]]
    games: dict[str, Position] = {}
    faults: list[tuple[int, str]] = []
    for reading in map(_Reading._make, product((0, 2, 1), sizes, patterns)):
        position = Position(game)
        try:
            # A game may well begin with 1, so a single move number is a last resort.
            if _play(text, position, reading, first_row) != 1 or not games:
                games.setdefault(format_moves(position.moves), position)
        except ValueError as error:
            faults.append((0 if reading.numbered else len(position.moves), str(error)))
    if not games:
        raise ValueError(max(faults, key=lambda fault: fault[0])[1])
    if len(games) > 1:
        one, other, *_ = (printable(moves, 60) for moves in games)
        raise ValueError(
            f"{quoted(' '.join(text.split()))} is ambiguous: it could be {one}, or {other}. "
            "Write each move as (x,y)"
        )
    return games.popitem()[1]


def _play(text: str, position: Position, reading: _Reading, first_row: int) -> int:
    """Return how many bare numbers were taken for the numbers of moves."""
    counted, is_due = 0, False
    for row in re.finditer(r"\S.*", text):
        try:
            for item in reading.items.finditer(row[0]):
                if item["word"] or (is_due and item["numbering"]):
                    raise ValueError(_no_move(item["word"] or row[0], position.game))
                is_due = bool(item["numbering"]) if item.lastgroup else is_due
                if item.lastgroup in (None, "numbering"):
                    continue
                numbers = re.findall(r"\d+", item[0])
                if reading.numbered and len(position.moves) == counted * reading.numbered:
                    if item["pegs"] or numbers.pop(0) != str(counted + 1):
                        raise not_a_move(item[0])
                    counted += 1
                for move in _moves(item, numbers, position.game, reading):
                    _push(position, move, item[0].strip(" ,;"))
        except ValueError as error:
            number = first_row + text.count("\n", 0, row.start())
            raise ValueError(f"line {number}: {error}") from None
    if reading.numbered and counted != -(-len(position.moves) // reading.numbered):
        raise not_a_move(text)
    return counted


def _moves(
    item: re.Match[str], numbers: list[str], game: Game, reading: _Reading
) -> Iterator[list[str]]:
    size = reading.size
    if item["pegs"] or (item["run"] and len(numbers) in (2, 3) and size > 1):
        size = len(numbers)
    elif size == 1 and len(pegs(game)) < 10:
        numbers = list("".join(numbers))  # as in Connect Four's 4453
    elif size == 2 and item["lone"] and (game == CLASSIC or game.length == 1):
        raise not_a_move(item[0])
    elif size == 3 and re.search(r"(^|[,;]) *+\d++ ++\d++ *+[,;]", item[0]):
        size = 2  # as in 1 3, 1 2, 1 1
    if len(numbers) % size:
        raise ValueError(_no_move(item[0].strip(" ,;"), game))
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _push(position: Position, numbers: list[str], item: str) -> None:
    x, *rest = (int(number[:9]) for number in numbers)
    board = pegs(position.game)
    if not rest and not 1 <= x <= len(board):
        raise ValueError(f"{quoted(item)} is not a move: the pegs are numbered 1 to {len(board)}")
    move = Move(x, rest[0]) if rest else board[x - 1]
    if move not in board and re.fullmatch(r"[\d ]+", item):
        raise ValueError(f"move {move} is off the board, or {_no_move(item, position.game)}")
    if rest[1:] and (level := position.landing(move)[2]) != rest[1]:
        raise ValueError(f"{quoted(item)} gives level {rest[1]}, but {move} lands on {level}")
    position.push(move)


def _no_move(item: str, game: Game) -> str:
    """Names for pegs are refused, because programs differ in where they start counting."""
    if re.fullmatch(r"[1-7]{3,}", item):
        return f"{quoted(item)} is not a move at {game}: Connect Four's columns need game=connect4"
    if re.fullmatch(r"[\d ]+|[a-pA-P]\d\d?[,;]?", item):
        doubt = "it is ambiguous where a count of pegs or rows starts"
        return f"{quoted(item)} is not a move: {doubt}. Write (x,y), as in (2,3)"
    return str(not_a_move(item))
