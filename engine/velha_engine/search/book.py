"""The opening book for Score Four: a text file with a position on each line.

    velha book 1
    BOARD SCORE MOVE...

Its moves are equally good, and the score is the best one's. Of positions that mirror each other
only one is listed.
"""

import functools
from pathlib import Path
from typing import NamedTuple

from velha_protocol import Game, Move, Position
from velha_protocol.rules import format_moves, parse_moves, pegs, symmetries

SCORE_FOUR = Game(4, 4, 4, 4)
HEADER = "velha book 1"
MAX_BEADS = 12
SHIPPED = Path(__file__).parent.parent / "data" / "score-four.book"


class Entry(NamedTuple):
    score: int
    moves: list[Move]


class Book:
    def __init__(self, text: str = HEADER) -> None:
        header, *lines = [line.split(None, 1) for line in text.lower().splitlines() if line.strip()]
        if " ".join(header).split() != HEADER.split():
            raise ValueError(f"a book starts with the line {HEADER!r}")
        self._entries = {line[0]: line[-1] for line in lines}

    def __str__(self) -> str:
        return "\n".join([HEADER, *(" ".join(item) for item in self._entries.items()), ""])

    def add(self, position: Position, entry: Entry) -> None:
        self._entries[position.fen()] = f"{entry.score} {format_moves(entry.moves)}"

    def find(self, position: Position) -> Entry | None:
        if position.game != SCORE_FOUR or len(position.beads) > MAX_BEADS:
            return None
        beads = dict(
            zip(pegs(SCORE_FOUR), position.fen().replace("/", ",").split(","), strict=True)
        )
        for mirror in symmetries(SCORE_FOUR):
            image = [beads[mirror[peg]] for peg in beads]
            fen = "/".join(",".join(image[row : row + 4]) for row in range(0, 16, 4))
            if fen in self._entries:
                score, _, moves = self._entries[fen].partition(" ")
                return Entry(int(score), [mirror[move] for move in parse_moves(moves)])
        return None


@functools.cache
def shipped_book() -> Book:
    return Book(SHIPPED.read_text("utf-8"))
