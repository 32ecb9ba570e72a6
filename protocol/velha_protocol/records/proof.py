"""The file that `velha-engine prove` writes and `velha-referee verify` checks.

    velha proof 1 RESULT SETTINGS moves MOVE...
    BOARD MOVE
    BOARD MOVE leaf

It is the winner's strategy, or in a draw both sides'. After a move that is marked `leaf`, a solver
is to find the rest again. Reading a proof checks only its form.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from velha_protocol.files import read_text
from velha_protocol.rules import Position, mirrored_fens
from velha_protocol.rules.notation import Color, Move, format_moves, leading_moves, not_a_move
from velha_protocol.text import quoted

FORMAT = "1"
MAX_PROOF_BYTES = 256 << 20
WINNERS = {"1-0": Color.WHITE, "0-1": Color.BLACK, "1/2-1/2": None}

_HEADING = re.compile(r"velha proof ([0-9]+)\b ?(.*)")
_CLAIM = re.compile(r"(\S+) (.+?) moves\b(.*)")


class Step(NamedTuple):
    move: Move
    leaf: bool
    line_number: int = 0
    """Where it stands in the file that it was read from."""


@dataclass
class Proof:
    start: Position
    winner: Color | None
    steps: dict[str, Step] = field(default_factory=dict)
    """By board. Of boards that mirror each other, one is enough."""

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `OSError`, or a `ValueError` that names the line. A title may come first."""
        proof = None
        for number, row in enumerate(io.StringIO(read_text(path, MAX_PROOF_BYTES)), 1):
            line = " ".join(row.lower().split())
            try:
                if proof is not None and line:
                    proof._add(line, number)
                elif heading := _HEADING.fullmatch(line):
                    proof = cls(*_claim(*heading.groups()))
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
        if proof is None:
            raise ValueError(f"it has no heading `velha proof {FORMAT} RESULT SETTINGS moves ...`")
        return proof

    def _add(self, line: str, number: int) -> None:
        board, _, rest = line.partition(" ")
        moves, mark = leading_moves(rest)
        if rest and not moves:
            raise not_a_move(rest)
        if len(moves) != 1 or mark not in ("", "leaf"):
            raise ValueError(f"{quoted(line)} is not `BOARD MOVE` or `BOARD MOVE leaf`")
        if board in self.steps:
            raise ValueError(f"its board is on line {self.steps[board].line_number} already")
        self.steps[board] = Step(moves[0], bool(mark), number)

    def lines(self) -> Iterator[str]:
        result = next(text for text, winner in WINNERS.items() if winner is self.winner)
        claim = f"{result} {self.start.game} moves {format_moves(self.start.moves)}"
        yield f"velha proof {FORMAT} {claim.rstrip()}\n"
        for board, step in self.steps.items():
            yield f"{board} {step.move}{' leaf' * step.leaf}\n"

    @property
    def provers(self) -> list[Color]:
        """The sides whose strategy it gives."""
        return [self.winner] if self.winner else list(Color)

    @property
    def claim(self) -> str:
        return f"{self.winner.value.title()} wins" if self.winner else "It is a draw"

    def find(self, position: Position) -> Step | None:
        """The step for this board or a mirror image, with its move turned to fit this one."""
        for board, mirror in mirrored_fens(position.game, position.fen()):
            if step := self.steps.get(board):
                return step._replace(move=mirror.get(step.move, step.move))
        return None


def _claim(version: str, text: str) -> tuple[Position, Color | None]:
    if version != FORMAT:
        raise ValueError(f"it is in format {quoted(version)}, and this Velha reads {FORMAT}")
    claim = _CLAIM.fullmatch(text)
    if not claim or claim[1] not in WINNERS:
        raise ValueError(f"the heading needs one of {', '.join(WINNERS)}, the settings and `moves`")
    return Position(claim[2], claim[3]), WINNERS[claim[1]]
