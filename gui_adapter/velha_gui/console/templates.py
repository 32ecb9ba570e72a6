"""Text with fields, such as `Jogada: {x} {y}`: how a program wants a move, or names its own."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from velha_protocol import Game, Move
from velha_protocol.rules import CONNECT4, Cell
from velha_protocol.text import quoted

_MOVE_FIELDS = ("x", "y", "z", "peg", "peg-by-column", "cell")
_FIRST_ROWS = ("", "0", "1", "a", "A")
_PIECE = re.compile(r"\n|\w+|\S")
_ACCENTED = re.compile("[\u00c0-\u024f]")
_GAP = r"[^\S\n]*+"


class Field(NamedTuple):
    name: str
    first: str
    """What stands for the first row: `0`, `1`, `a` or `A`. Or all the names, as in `q/w/e`."""

    def write(self, number: int) -> str:
        if "/" in self.first:
            return "".join(self.first.split("/")[number - 1 : number])
        if self.first.isalpha():
            return chr(ord(self.first) + number - 1)
        return str(int(self.first) + number - 1)

    def read(self, text: str) -> int:
        if self.first.isalpha():
            return ord(text) - ord(self.first) + 1
        return int(text) - int(self.first) + 1


def parts(template: str, origin: int = 1) -> Iterator[str | Field]:
    try:
        pieces = list(Formatter().parse(template))
    except ValueError:
        raise ValueError(f"{quoted(template)} has a lone brace: write it twice") from None
    for literal, name, first, _ in pieces:
        if literal:
            yield literal
        if name is not None:
            yield Field(name, first or str(origin))


def check_move(lines: Sequence[str], *, printed: bool) -> None:
    """Refuse a move's template that has an unknown field, or none that could name a peg."""
    for line in lines:
        for field in (part for part in parts(line) if isinstance(part, Field)):
            if field.name not in _MOVE_FIELDS and (field.name or not printed):
                known = ", ".join(f"{{{name}}}" for name in _MOVE_FIELDS)
                raise ValueError(f"{quoted(line)} has an unknown field: there are {known}")
            if field.first not in _FIRST_ROWS and (printed or "/" not in field.first):
                raise ValueError(f"{quoted(line)}: after a field's colon comes 0, 1, a or A")
    if not names_a_peg(lines, CONNECT4):
        raise ValueError(f"{quoted(' '.join(lines))} needs {{x}} and {{y}}, or {{peg}}")


def names_a_peg(lines: Sequence[str], game: Game) -> bool:
    """`{x}` alone is enough on a board with one row of pegs."""
    names = {part.name for line in lines for part in parts(line) if isinstance(part, Field)}
    return bool(names & {"peg", "peg-by-column", "cell"}) or names >= {
        "x",
        "y" if game.length > 1 else "x",
    }


def write_move(template: str, cell: Cell, game: Game, origin: int) -> str:
    x, y, z = cell
    numbers = {
        "x": x,
        "y": y,
        "z": z,
        "peg": (y - 1) * game.width + x,
        "cell": ((z - 1) * game.length + y - 1) * game.width + x,
        "peg-by-column": (x - 1) * game.length + y,
    }
    return "".join(
        part.write(numbers[part.name]) if isinstance(part, Field) else part
        for part in parts(template, origin)
    )


def read_moves(template: str, output: str, game: Game, origin: int) -> list[Move]:
    """The move that each match of the template names. It may be off the board."""
    pattern, fields = _compiled(template, origin)
    return [
        _move({f.name: f.read(text) for f, text in zip(fields, match.groups(), strict=True)}, game)
        for match in pattern.finditer(output)
    ]


def occurs(template: str, output: str) -> bool:
    return _compiled(template, 1)[0].search(output) is not None


def _move(numbers: Mapping[str, int], game: Game) -> Move:
    if "x" in numbers and ("y" in numbers or numbers.keys() <= {"x", "z"}):
        return Move(numbers["x"], numbers.get("y", 1))
    if "peg" in numbers:
        y, x = divmod(numbers["peg"] - 1, game.width)
    elif "cell" in numbers:
        y, x = divmod((numbers["cell"] - 1) % (game.width * game.length), game.width)
    else:
        x, y = divmod(numbers["peg-by-column"] - 1, game.length)
    return Move(x + 1, y + 1)


@lru_cache(maxsize=4096)  # a trial tries hundreds of templates on the same games
def _compiled(template: str, origin: int) -> tuple[re.Pattern[str], list[Field]]:
    """The template as a regular expression that ignores spacing, case and how accents are coded."""
    template = unicodedata.normalize("NFC", template)
    pieces = list(parts(template.removeprefix("^").removesuffix("$"), origin))
    digits = [isinstance(piece, Field) and piece.first.isdigit() for piece in pieces] + [False]
    patterns = [
        _field(piece, digits[index - 1], digits[index + 1])
        if isinstance(piece, Field)
        else _GAP.join(map(_word, _PIECE.findall(piece)))
        for index, piece in enumerate(pieces)
    ]
    patterns = ["^"] * template.startswith("^") + patterns + ["$"] * template.endswith("$")
    fields = [piece for piece in pieces if isinstance(piece, Field) and piece.name]
    return re.compile(_GAP.join(patterns), re.IGNORECASE | re.MULTILINE), fields


def _field(field: Field, after_digits: bool, before_digits: bool) -> str:
    """Two numbers with nothing between them have a digit each."""
    if not field.name:
        return r"[-+]?\d+(?:[.,]\d+)?"
    if field.first.isalpha():
        letters = "a-z" if field.first == "a" else "A-Z"
        return rf"(?<![^\W\d_])((?-i:[{letters}]))(?![^\W\d_])"
    number = "([0-9])" if after_digits or before_digits else "(-?[0-9]{1,9})"
    return r"(?<!\d)" * (not after_digits) + number + r"(?!\d)" * (not before_digits)


def _word(word: str) -> str:
    if word == "\n":
        return r"\s*+"
    pattern = "".join(r"\S{1,3}?" if _ACCENTED.match(each) else re.escape(each) for each in word)
    return rf"(?<![^\W\d]){pattern}" if word[0].isascii() and word[0].isalpha() else pattern
