"""Finding a program's move among its prompts, its drawings and its other talk."""

import re
from collections.abc import Iterator

from velha_protocol import Move

_PAIR = r"\(\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*\)"
_JOINER = r"[\s,;.…=>-]{0,9}(?:(?:a|at[eé]|e|ou|to|and|or)\s{1,9})?"
_PAIRS = re.compile(rf"{_PAIR}(?P<more>(?:{_JOINER}{_PAIR})+)?", re.IGNORECASE)
_PROMPT_END = re.compile(r"[\s)\]]*[:?>]")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=\w)")
_WORD = re.compile(r"e\.g|\w+")

# Words that say whose pair follows them. The nearest one before the pair decides.
_NOT_ITS_OWN = re.compile(
    r"ex|exemplo|example|e\.g|eg|formato?|dica|hint|sugest[aã]o|digite|informe|insira|enter|type"
    r"|voc[eê]|vc|sua|tua|humano?|usu[aá]rio|you|your|user"
)
_ITS_OWN = re.compile(
    r"eu|minha|jogo|joguei|escolhi|computador|m[aá]quina|programa|ia"
    r"|i|my|me|computer|engine|program|ai|cpu|pc|bot"
)
_RIGHT_BEFORE_AN_EXAMPLE = ("as", "like", "como", "tipo")


def find_move(output: str, typed: Move | None) -> Move | None:
    """The last pair that may be the program's own move, in the coordinates that it uses.

    A program that repeats the `typed` move does so first; if it names no other, then it has
    played on the same peg.
    """
    lines = output.rstrip().splitlines()
    pairs = [pair for line in lines[:-1] for pair in _own_pairs(line, last=False)]
    pairs += [pair for line in lines[-1:] for pair in _own_pairs(line, last=True)]
    if len(pairs) > 1 and pairs[0] == typed:
        del pairs[0]
    return pairs[-1] if pairs else None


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


def _own_pairs(line: str, *, last: bool) -> Iterator[Move]:
    """A line's pairs, but for lists and ranges, examples, prompts and the opponent's moves."""
    start = 0
    for match in _PAIRS.finditer(line):
        before, start = line[start : match.start()], match.end()
        asks = last and _PROMPT_END.fullmatch(line, start)
        if not (match["more"] or asks or _disowns(before)):
            yield Move(int(match[1]), int(match[2]))


def _disowns(text: str) -> bool:
    words = _WORD.findall(_SENTENCE_END.split(text)[-1].lower())
    if words and words[-1] in _RIGHT_BEFORE_AN_EXAMPLE:
        return True
    for word in reversed(words):
        if _ITS_OWN.fullmatch(word):
            return False
        if _NOT_ITS_OWN.fullmatch(word):
            return True
    return False
