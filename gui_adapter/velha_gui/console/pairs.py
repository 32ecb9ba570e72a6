"""Finds a program's move among the pairs `(x,y)` that it prints, if its dialect gives no hint."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from velha_protocol import Move

# An accent that is not in UTF-8 reaches us as �.
_PAIR = r"\(\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*\)"
_JOINER = r"[\s,;.…=>-]{0,9}(?:(?:a|at[eé�]|e|ou|to|and|or)\s{1,9})?"
_PAIRS = re.compile(rf"{_PAIR}(?P<more>(?:{_JOINER}{_PAIR})+)?", re.IGNORECASE)
_PROMPT_END = re.compile(r"[\s)\]]*[:?>]")
_LABEL_END = re.compile(r"\s*(?:[:=\[|]|->)")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=\w)")
_WORD = re.compile(r"e\.g|[\w�]+")


class _Kind(Enum):
    """What a pair is taken for."""

    OWN = auto()
    MOVE = auto()
    """A move, but the words around it do not say whose."""
    LABEL = auto()
    """A heading, as in a drawing that lists the pegs: `(1,2): B P`."""
    OPPONENTS = auto()
    EXAMPLE = auto()


# Words that say what kind of pair follows them. The nearest one before the pair decides.
_WORDS_BEFORE = {
    _Kind.OWN: re.compile(
        r"eu|minha|jogo|joguei|escolhi|respondo|computador|m[aá�]quina|programa|ia"
        r"|i|my|me|playing|computer|engine|program|ai|cpu|pc|bot"
    ),
    _Kind.OPPONENTS: re.compile(
        r"voc[eê�]|vc|sua|tua|humano?|usu[aá�]rio|advers[aá�]rio|oponente|you|your|user|opponent"
    ),
    _Kind.EXAMPLE: re.compile(
        r"ex|exemplo|example|e\.g|eg|formato?|dica|hint|sugest[aã�]o"
        r"|digite|informe|insira|enter|type"
    ),
}
_PLAYING = re.compile(r"jog(o|a|uei|ou|ada)|escolh\w+|respond\w+|play\w*|move[sd]?|cho\w+")
_RIGHT_BEFORE_AN_EXAMPLE = ("as", "like", "como", "tipo")


class _Pair(NamedTuple):
    move: Move
    kind: _Kind
    row: int


def possible_moves(output: str, typed: Move | None) -> list[Move]:
    """The pairs that may be the program's own move, in order, and in the coordinates that it uses.

    If it names only the move that we `typed`, it has played on the same peg. Labels, and pairs
    that it calls ours, are used only if there is nothing better.
    """
    lines = output.rstrip().splitlines()
    pairs = [pair for row, line in enumerate(lines, 1) for pair in _pairs(line, row, len(lines))]

    def of_kind(*kinds: _Kind) -> list[_Pair]:
        return [pair for pair in pairs if pair.kind in kinds]

    named, labels = of_kind(_Kind.OWN, _Kind.MOVE), of_kind(_Kind.LABEL)
    if len(labels) == 1 or (len(labels) == 2 and not named):  # too few for a drawing
        named = of_kind(_Kind.OWN, _Kind.MOVE, _Kind.LABEL)
    named = named or [pair for pair in of_kind(_Kind.OPPONENTS) if typed and pair.move != typed]
    return [pair.move for pair in _most_credible(named, typed)]


def _most_credible(named: list[_Pair], typed: Move | None) -> list[_Pair]:
    """Drop a pair only if the program's words, or the move that we typed, explain it."""
    own = [pair for pair in named if pair.kind is _Kind.OWN]
    new = [pair for pair in named if pair.move != typed]
    if own:
        is_plain = all(pair in new for pair in own) and (own == new or own[-1] is named[-1])
        return own if is_plain else named
    if new and new == named[1:] and named[0].row < new[0].row:  # it first repeated our move
        return new
    return [pair for pair in named if pair.kind is not _Kind.LABEL] or named


def _pairs(line: str, row: int, last_row: int) -> Iterator[_Pair]:
    """A line's pairs. Lists, ranges and an example at the end of the prompt are skipped."""
    start = 0
    for match in _PAIRS.finditer(line):
        before, start = line[start : match.start()], match.end()
        if match["more"] or (row == last_row and _PROMPT_END.fullmatch(line, start)):
            continue
        kind = _kind_after(before)
        heads_a_row = not line[: match.start()].strip() and line[start:].strip()
        if kind in (_Kind.OWN, _Kind.MOVE) and (heads_a_row or _LABEL_END.match(line, start)):
            kind = _Kind.LABEL
        yield _Pair(Move(int(match[1]), int(match[2])), kind, row)


def _kind_after(text: str) -> _Kind:
    words = _WORD.findall(_SENTENCE_END.split(text)[-1].lower())
    if words and words[-1] in _RIGHT_BEFORE_AN_EXAMPLE:
        return _Kind.EXAMPLE
    for word in reversed(words):
        for kind, pattern in _WORDS_BEFORE.items():
            if pattern.fullmatch(word):
                plays = word == words[-1] or any(map(_PLAYING.fullmatch, words))
                return _Kind.MOVE if kind is _Kind.OWN and not plays else kind
    return _Kind.MOVE
