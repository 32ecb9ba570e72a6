"""How a program talks, and how its move is found among its prompts and drawings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from velha_protocol import Move

# An accent that is not in UTF-8 reaches us as �.
_PAIR = r"\(\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*\)"
_JOINER = r"[\s,;.…=>-]{0,9}(?:(?:a|at[eé�]|e|ou|to|and|or)\s{1,9})?"
_PAIRS = re.compile(rf"{_PAIR}(?P<more>(?:{_JOINER}{_PAIR})+)?", re.IGNORECASE)
_PROMPT_END = re.compile(r"[\s)\]]*[:?>]")
_LABEL_END = re.compile(r"\s*(?:[:=\[|]|->)")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=\w)")
_WORD = re.compile(r"e\.g|[\w�]+")


@dataclass(frozen=True)
class Dialect:
    """The ways in which one such program differs from the next."""

    white: str = "brancas"
    black: str = "pretas"
    origin: int = 1
    """The number of the first row and of the first column."""
    pattern: re.Pattern[str] | None = None

    def named_move(self, output: str, typed: Move | None) -> Move | None:
        return match_move(output, self.pattern) if self.pattern else find_move(output, typed)


class _Kind(Enum):
    """What a pair is taken for."""

    MOVE = auto()
    LABEL = auto()
    """It heads what follows, as in a drawing that lists the pegs: `(1,2): B P`."""
    OPPONENTS = auto()
    EXAMPLE = auto()


# Words that say what kind of pair follows them. The nearest one before the pair decides.
_WORDS_BEFORE = {
    _Kind.MOVE: re.compile(
        r"eu|minha|jogo|joguei|escolhi|computador|m[aá�]quina|programa|ia"
        r"|i|my|me|computer|engine|program|ai|cpu|pc|bot"
    ),
    _Kind.OPPONENTS: re.compile(r"voc[eê�]|vc|sua|tua|humano?|usu[aá�]rio|you|your|user"),
    _Kind.EXAMPLE: re.compile(
        r"ex|exemplo|example|e\.g|eg|formato?|dica|hint|sugest[aã�]o"
        r"|digite|informe|insira|enter|type"
    ),
}
_RIGHT_BEFORE_AN_EXAMPLE = ("as", "like", "como", "tipo")


def find_move(output: str, typed: Move | None) -> Move | None:
    """The last pair that may be the program's own move, in the coordinates that it uses.

    A program that repeats the `typed` move does so first; if it names no other, then it has
    played on the same peg. Doubtful pairs are taken only for want of better.
    """
    lines = output.rstrip().splitlines()
    pairs = [each for row, line in enumerate(lines, 1) for each in _pairs(line, row == len(lines))]

    def of_kind(*kinds: _Kind) -> list[Move]:
        return [move for move, kind in pairs if kind in kinds]

    moves, labels = of_kind(_Kind.MOVE), of_kind(_Kind.LABEL)
    if len(labels) == 1 or (len(labels) == 2 and not moves):  # too few for a drawing
        moves = of_kind(_Kind.MOVE, _Kind.LABEL)
    moves = moves or [move for move in of_kind(_Kind.OPPONENTS) if typed and move != typed]
    return moves[-1] if moves else None


def match_move(output: str, pattern: re.Pattern[str]) -> Move | None:
    """The last match of the user's pattern: its groups `x` and `y`, or else its first two."""
    named = {"x", "y"} <= pattern.groupindex.keys()
    for match in reversed(list(pattern.finditer(output))):
        x, y = match.group("x", "y") if named else match.group(1, 2)
        try:
            return Move(int(x), int(y))
        except (TypeError, ValueError):
            continue
    return None


def _pairs(line: str, last: bool) -> Iterator[tuple[Move, _Kind]]:
    """A line's pairs, but for lists and ranges, and for one that ends the last line's prompt."""
    start = 0
    for match in _PAIRS.finditer(line):
        before, start = line[start : match.start()], match.end()
        if match["more"] or (last and _PROMPT_END.fullmatch(line, start)):
            continue
        kind = _kind_after(before)
        heads_a_row = not line[: match.start()].strip() and line[start:].strip()
        if kind is _Kind.MOVE and (heads_a_row or _LABEL_END.match(line, start)):
            kind = _Kind.LABEL
        yield Move(int(match[1]), int(match[2])), kind


def _kind_after(text: str) -> _Kind:
    words = _WORD.findall(_SENTENCE_END.split(text)[-1].lower())
    if words and words[-1] in _RIGHT_BEFORE_AN_EXAMPLE:
        return _Kind.EXAMPLE
    for word in reversed(words):
        for kind, pattern in _WORDS_BEFORE.items():
            if pattern.fullmatch(word):
                return kind
    return _Kind.MOVE
