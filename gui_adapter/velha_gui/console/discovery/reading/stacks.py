"""Drawings that list each peg's beads, as in `|XO||X|`. Their cells have no fixed place."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from velha_gui.console.drawing import Drawing
from velha_protocol import Game

_ENDS = "|])}>;,"
_MOST_MARKS = 10
_MOST_BEADS = 6
"""Of one colour, in all the drawings of the first turn."""


def stacked_drawings(output: str, game: Game) -> Iterator[Drawing]:
    """The ways in which the answer to our first move could be such a drawing."""
    for end in _ENDS:
        rows = [line for line in output.splitlines()[-150:] if line.count(end) >= game.width]
        if len(rows) < game.length or game.height == 1:
            continue
        counts = Counter("".join(row.rpartition(end)[0] for row in rows))
        rare = [mark for mark, count in counts.items() if count <= _MOST_BEADS]
        marks = sorted(filter(str.strip, rare), key=str.isdigit)[:_MOST_MARKS]  # digits are labels
        for (one, other), axes in product(combinations(marks, 2), _orders(game)):
            yield Drawing(axes, end, one, other)


def _orders(game: Game) -> list[str]:
    """Of the pegs in a drawing."""
    if game.length == 1:
        return ["y x", "y -x"]
    return [
        f"{outer_sign}{outer} {inner_sign}{inner}"
        for outer, inner in ("yx", "xy")
        for outer_sign, inner_sign in product(("", "-"), repeat=2)
    ]
