"""Reads a drawing by its marks alone. Unlike a picture, this works on a board of any size."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from velha_gui.console.picture import beads_after, cells_in_order
from velha_protocol import Game, Move
from velha_protocol.text import quoted

_WORD = re.compile(r"[^\W\d]{2,}|\b[A-Za-z]\d+")


class Drawing(NamedTuple):
    axes: str
    """The order of its cells, as in `-z y x`: levels from the top, each row by row."""
    empty: str
    """Without a `z`, each peg shows only its beads, the lowest first, and this mark ends it."""
    bead: str
    other_bead: str
    """Which of the two is whose does not matter, since we know where ours are."""

    def check(self) -> None:
        names = "".join(sorted(axis.removeprefix("-") for axis in self.axes.split()))
        if names not in ("xyz", "xy") or len(names) != len(self.axes.split()):
            raise ValueError(f"{quoted(self.axes)} needs x, y and z once each, as in '-z y x'")
        if not all(self[1:]) or "\0" in "".join(self) or self.empty in self[2:]:
            raise ValueError("it needs a mark for an empty cell, and others for the beads")

    def new_moves(self, output: str, game: Game, played: Sequence[Move]) -> list[Move]:
        """Each move that turns our board into one that is drawn."""
        is_stacked = "z" not in self.axes
        cells = cells_in_order(self.axes + " z" * is_stacked, game)
        movers = beads_after(played)
        found = []
        for marks in ((self.bead, self.other_bead), (self.other_bead, self.bead)):
            known = [marks[movers[cell]] if cell in movers else self.empty for cell in cells]
            for drawn in _boards(output, self[1:], game, is_stacked):
                new = [index for index, mark in enumerate(drawn) if mark != known[index]]
                if len(new) == 1 and drawn[new[0]] == marks[len(played) % 2]:
                    x, y, level = cells[new[0]]
                    found += [Move(x, y)] * (level == played.count(Move(x, y)) + 1)
        return found


def _boards(output: str, marks: tuple[str, ...], game: Game, is_stacked: bool) -> list[list[str]]:
    """The marks of each board drawn. Stray rows may stand before them or after."""
    drawn = [mark for row in _rows(output, marks, game, is_stacked) for mark in row]
    count, spare = divmod(len(drawn), game.cells)
    starts = {first + board * game.cells for first in (0, spare) for board in range(count)}
    return [drawn[start : start + game.cells] for start in sorted(starts)]


def _rows(output: str, marks: tuple[str, ...], game: Game, is_stacked: bool) -> Iterator[list[str]]:
    """The marks in each row. Words are skipped, and extra marks at its start count as a label."""
    letters = set("".join(marks))
    pattern = re.compile("|".join(map(re.escape, sorted(marks, key=len, reverse=True))))
    for line in output.splitlines():
        line = _WORD.sub(lambda word: word[0] * letters.issuperset(word[0]), line)
        if is_stacked:
            stacks = [pattern.findall(peg) for peg in line.split(marks[0])[:-1]][-game.width :]
            if len(stacks) == game.width:
                padded = [(beads + [marks[0]] * game.height)[: game.height] for beads in stacks]
                yield [mark for peg in padded for mark in peg]
        elif len(row := pattern.findall(f" {line} ")) >= game.width:
            yield row[len(row) % game.width :]
