"""A list of moves in whatever notation a person chose.

`1,1,1` could be a peg and its level, or a move's number and a peg. So every reading is tried
against the rules, and the list is taken only if the readings that work all give the same game.
"""

import math
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from velha_protocol.records.record import at_line
from velha_protocol.rules import CLASSIC, Game, Position, pegs
from velha_protocol.rules.notation import Move, format_moves, not_a_move
from velha_protocol.text import Cause, printable, quoted

MAX_CHARACTERS = 100_000

# `pegs` is "(1,2)", `numbering` "3.", `run` "1,2,3,4", `lone` "1 2 3", and `word` anything else.
_TOKENS = r"""
      (?P<pegs> [(\[] [\s+]*+ \d++ (?: [\s,;.+-]++ \d++ ){1,2} \s*+ [)\]] | %s )
    | (?P<numbering> \d++ (?: \.++ | [):] ) ) | [\s,;]++
    | (?P<run> \d++ (?P<mark>[,;-]) \d++ (?: (?P=mark) \d++ )*+ (?![^\s,;(]) )
    | (?P<lone> (?: \d++ (?! [,;]\d | [^\s,;(] ) [\s,;]*+ )++ )
    | (?P<word> \( [^()]*+ \) | \S++ )
"""
_DOTS = (r"(?!)", r"\d++ \. \d++ (?: \. \d++ )? (?![^\s,;])")
"""Two ways to fill the `%s` above: `1.4` is a move number and then a 4, or else the peg (1,4)."""


class _Reading(NamedTuple):
    """One way to interpret the text."""

    plies_per_number: int
    """A move number with no dot stands before every ply (1), every second ply (2), or none (0)."""
    move_size: int
    """How many numbers make a move, where no bracket shows it: a peg (1), x y (2), x y z (3)."""
    tokens: re.Pattern[str]


def read_moves(text: str, game: Game, first_row: int = 1) -> Position:
    """The position after them. A `ValueError` names the row, and quotes the token at fault."""
    if len(text) - text.count(" ") - text.count("\n") > MAX_CHARACTERS:
        raise ValueError(Cause("a game is longer than the limit of 100,000 characters"))
    sizes = (1, 2) if game == CLASSIC or game.length == 1 else (2, 3)
    patterns = [re.compile(_TOKENS % dots, re.VERBOSE) for dots in _DOTS[: 1 + ("." in text)]]
    games: dict[str, Position] = {}
    errors: list[tuple[int, ValueError]] = []
    for reading in map(_Reading._make, product((0, 2, 1), sizes, patterns)):
        position = Position(game)
        try:
            # A leading 1 is more likely part of a move than the only move number in the text.
            if _play(text, position, reading, first_row) != 1 or not games:
                games.setdefault(format_moves(position.moves), position)
        except ValueError as error:
            errors.append((0 if reading.plies_per_number else len(position.moves), error))
    if not games:  # report the error of the reading that played the most moves
        raise max(errors, key=lambda error: error[0])[1]
    if len(games) > 1:
        one, other, *_ = (printable(moves, 60) for moves in games)
        raise ValueError(
            Cause(
                "{text} is ambiguous: it could be {one}, or {other}. Write each move as (x,y)",
                text=quoted(" ".join(text.split())),
                one=one,
                other=other,
            )
        )
    return games.popitem()[1]


def _play(text: str, position: Position, reading: _Reading, first_row: int) -> int:
    """Play the text's moves, and return how many numbers with no dot were move numbers."""
    step, counted, expects_move = reading.plies_per_number, 0, False
    for row in re.finditer(r"\S.*", text):
        try:
            for token in reading.tokens.finditer(row[0]):
                if token["word"] or (expects_move and token["numbering"]):
                    raise _not_a_move(token["word"] or row[0], position.game)
                if token.lastgroup:  # it is not just a separator
                    expects_move = bool(token["numbering"])
                if token.lastgroup in (None, "numbering"):
                    continue
                numbers = re.findall(r"\d+", token[0])
                if step and len(position.moves) == counted * step:
                    if token["pegs"] or numbers.pop(0) != str(counted + 1):
                        raise not_a_move(token[0])
                    counted += 1
                for move in _moves(token, numbers, position.game, reading):
                    _push(position, move, token[0].strip(" ,;"))
        except ValueError as error:
            number = first_row + text.count("\n", 0, row.start())
            raise at_line(number, error) from None
    if step and counted != math.ceil(len(position.moves) / step):
        raise not_a_move(text)
    return counted


def _moves(
    token: re.Match[str], numbers: list[str], game: Game, reading: _Reading
) -> Iterator[list[str]]:
    size = reading.move_size
    if token["pegs"] or (token["run"] and len(numbers) in (2, 3) and size > 1):
        size = len(numbers)
    elif size == 1 and len(pegs(game)) < 10:
        numbers = list("".join(numbers))  # as in Connect Four's 4453
    elif size == 2 and token["lone"] and (game == CLASSIC or game.length == 1):
        raise not_a_move(token[0])
    elif size == 3 and re.search(r"(^|[,;]) *+\d++ ++\d++ *+[,;]", token[0]):
        size = 2  # as in 1 3, 1 2, 1 1
    if len(numbers) % size:
        raise _not_a_move(token[0].strip(" ,;"), game)
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _push(position: Position, numbers: list[str], token: str) -> None:
    x, *rest = (int(number[:9]) for number in numbers)
    board = pegs(position.game)
    if not rest and not 1 <= x <= len(board):
        raise ValueError(
            Cause(
                "{text} is not a move: the pegs are numbered 1 to {count}",
                text=quoted(token),
                count=len(board),
            )
        )
    move = Move(x, rest[0]) if rest else board[x - 1]
    if move not in board and re.fullmatch(r"[\d ]+", token):
        why = _not_a_move(token, position.game)
        raise ValueError(Cause("move {move} is off the board, or {why}", move=move, why=why))
    if rest[1:] and (level := position.landing(move)[2]) != rest[1]:
        raise ValueError(
            Cause(
                "{text} gives level {given}, but {move} lands on {level}",
                text=quoted(token),
                given=rest[1],
                move=move,
                level=level,
            )
        )
    position.push(move)


def _not_a_move(token: str, game: Game) -> ValueError:
    """Names for pegs are refused, because programs differ in where they start counting."""
    if re.fullmatch(r"[1-7]{3,}", token):
        return ValueError(
            Cause(
                "{text} is not a move at {game}: Connect Four's columns need game=connect4",
                text=quoted(token),
                game=game,
            )
        )
    if re.fullmatch(r"[\d ]+|[a-pA-P]\d\d?[,;]?", token):
        return ValueError(
            Cause(
                "{text} is not a move: it is ambiguous where a count of pegs or rows starts. "
                "Write (x,y), as in (2,3)",
                text=quoted(token),
            )
        )
    return not_a_move(token)
