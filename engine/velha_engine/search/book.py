"""A board's opening book: a text file with a position on each line.

    velha book 1
    BOARD SCORE MOVE...

Its moves are equally good, and the score is the best one's. Of positions that mirror each other
only one is listed.
"""

from typing import NamedTuple

from velha_engine.evaluation.registry import shipped
from velha_protocol import Game, Move, Position
from velha_protocol.rules import format_moves, parse_moves, pegs, symmetries

HEADER = "velha book 1"
MAX_BEADS = 12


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
        if not self._entries or len(position.beads) > MAX_BEADS:
            return None
        game, width = position.game, position.game.width
        beads = dict(zip(pegs(game), position.fen().replace("/", ",").split(","), strict=True))
        for mirror in symmetries(game):
            image = [beads[mirror[peg]] for peg in beads]
            fen = "/".join(",".join(image[i : i + width]) for i in range(0, len(image), width))
            if fen in self._entries:
                score, _, moves = self._entries[fen].partition(" ")
                return Entry(int(score), [mirror[move] for move in parse_moves(moves)])
        return None


def shipped_book(game: Game) -> Book:
    """An empty one, for a board that has none."""
    path = shipped(game).book
    return Book(path.read_text("utf-8")) if path else Book()
