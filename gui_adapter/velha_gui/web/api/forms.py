"""The parts that requests share. A request is checked against its form before a call sees it."""

from typing import Annotated

from msgspec import Meta, Struct

from velha_gui.game.retrograde import with_moves
from velha_protocol import Position
from velha_protocol.rules import after, parse_moves

ShortText = Annotated[str, Meta(max_length=100)]
LongText = Annotated[str, Meta(max_length=100_000)]
Count = Annotated[int, Meta(ge=0)]


class Form(Struct, forbid_unknown_fields=True):
    """By itself, a request without fields."""


class NameForm(Form):
    """The name of a saved game."""

    name: ShortText


class PositionForm(Form):
    """Some moves from the empty board, or from a fen."""

    game: ShortText = "n=4"
    fen: LongText = ""
    moves: LongText = ""

    def position(self) -> Position:
        start = Position.from_fen(self.game, self.fen) if self.fen else Position(self.game)
        with_moves(start)  # refuses a board that no game reaches
        return after(start, *parse_moves(self.moves))
