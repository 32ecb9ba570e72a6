"""Finds everything in a turn's output that could be a move, and makes a template to match it."""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations, product
from typing import NamedTuple

from velha_gui.console.discovery.words import Topic
from velha_protocol import Game

_NUMBER = re.compile(r"\d+")
_LETTER = re.compile(r"(?<![^\W\d_])(?<!\ufffd)[A-Za-z](?![^\W\d_]|\ufffd)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LONGEST_GAP = 24
_MAX_LINES = 150
_LONGEST_LINE = 400


class Mention(NamedTuple):
    template: str
    core: str
    """The part of the template from its first field to its last, such as `{x},{y}`."""
    cost: float
    """Of templates that find the same moves, the cheapest is the likeliest to go on working."""


def mentions(output: str, game: Game) -> set[Mention]:
    lines = [line[-_LONGEST_LINE:] for line in output.splitlines() if _is_message(line)]
    text = "\n".join(lines[: _MAX_LINES // 3] + lines[_MAX_LINES // 3 :][-_MAX_LINES:])
    found: dict[tuple[str, str], float] = {}
    for start, end, core, cost in _cores(text, game):
        before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
        for template, more in _in_context(before, core, after):
            found[template, core] = min(cost + more, found.get((template, core), cost + more))
    return {Mention(*key, cost) for key, cost in found.items()}


def _is_message(line: str) -> bool:
    """Many numbers without a word are a row of a drawing."""
    has_words = any(len({*word}) > 2 for word in _WORD.findall(line))
    return bool(line.strip()) and (has_words or len(_NUMBER.findall(line)) < 4)


def _cores(text: str, game: Game) -> Iterator[tuple[int, int, str, float]]:
    """The start, end, core and cost of each way in which a part of the text may name a peg."""
    side, peg_count = max(game.width, game.length), game.width * game.length
    numbers = list(_NUMBER.finditer(text))
    letters = [
        each for each in _LETTER.finditer(text) if ord(each[0].lower()) < ord("a") + peg_count
    ]
    small = [each for each in letters if ord(each[0].lower()) < ord("a") + side]
    both = sorted(numbers + small, key=re.Match.start)
    for one, other in {*pairwise(numbers), *pairwise(both)} if game.length > 1 else ():
        gap = text[one.end() : other.start()]
        if len(gap) <= _LONGEST_GAP and gap.count("\n") <= any(map(str.isalpha, gap)):
            for zero, (first, second) in product((False, True), permutations("xy")):
                fields = [_field(first, one[0], zero, side), _field(second, other[0], zero, side)]
                if all(fields) and not (one[0] + other[0]).isalpha():
                    cost = 0.1 * zero + 0.05 * (first == "y") + 0.5 * ("\n" in gap)
                    yield one.start(), other.end(), literal(gap).join(fields), cost
    for each, zero in product(numbers + letters, (False, True)):
        for name in ("peg", "peg-by-column") if game.length > 1 else ("x",):
            if field := _field(name, each[0], zero, peg_count):
                yield *each.span(), field, 1 + 0.1 * zero + 0.05 * (name == "peg-by-column")
        for order in ("xy", "yx") if len(each[0]) == 2 and game.length > 1 else ():
            fields = [_field(*named, zero, side) for named in zip(order, each[0], strict=True)]
            if all(fields):
                yield *each.span(), "".join(fields), 1 + 0.1 * zero + 0.05 * (order == "yx")


def _field(name: str, text: str, zero: bool, count: int) -> str:
    """The field that would print this text, or nothing if its number is not among `count`."""
    if text.isalpha():
        return f"{{{name}:{'A' if text.isupper() else 'a'}}}"
    if len(text) > 3 or not 1 <= int(text) + zero <= count:
        return ""
    return f"{{{name}:0}}" if zero else f"{{{name}}}"


def _in_context(before: str, core: str, after: str) -> Iterator[tuple[str, float]]:
    """Templates of the core with some words around it. Words such as `I play` cost the least."""
    opening = re.search(r"[(\[{<#]?\s*$", before)
    closing = re.match(r"\s*[)\]}>]", after)
    starts = [word.start() for word in re.finditer(r"[^\W\d_]+", before)][:-5:-1]
    heads = {literal(before[start:]): 0.02 * i for i, start in enumerate(starts)}
    heads[f"^{literal(before.lstrip())}"] = 0.3 + 0.1 * len(before.split())
    heads[literal(opening[0].lstrip()) if opening else ""] = 0.4
    tails = {literal(after[: word.end()]): 0.15 for word in list(_WORD.finditer(after))[:2]}
    tails[f"{literal(after.rstrip())}$"] = 0.2 + 0.1 * len(after.split())
    tails[literal(closing[0]) if closing else ""] = 0.1 * (not closing and "(" in before[-3:])
    for (head, head_cost), (tail, tail_cost) in product(heads.items(), tails.items()):
        if len(head) + len(tail) < 100:
            claimed = Topic.OWN_MOVE.is_in(head)
            yield head + core + tail, head_cost + tail_cost - 0.3 * claimed


def literal(text: str) -> str:
    """A template that matches this text, with any numbers in place of its own."""
    text = text.replace("{", "{{").replace("}", "}}")
    return re.sub(r"[^\S\n]+", " ", re.sub(r"(?<![\w)])-\d+(\.\d+)?|\d+(\.\d+)?", "{}", text))
