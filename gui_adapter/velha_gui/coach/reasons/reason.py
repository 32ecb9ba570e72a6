"""A reason: a few sentences about one threat, and the variation that shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from velha_gui.coach.counting import Count
from velha_gui.coach.themes import Theme
from velha_gui.coach.threats import Threat
from velha_gui.game.wording import Wording
from velha_protocol import Color, Move
from velha_protocol.rules import Cell

Field = Move | Cell | Color | int


class Sentence(NamedTuple):
    """An untranslated message, and the things on the board that it names."""

    message: str
    fields: Mapping[str, Field]

    def text(self, words: Wording) -> str:
        return words.tr(self.message, **{k: _name(v, words) for k, v in self.fields.items()})


@dataclass(frozen=True)
class Reason:
    theme: Theme | None
    """None if no threat explains the mistake."""
    sentences: tuple[Sentence, ...]
    play: tuple[Move, ...]
    """The variation that shows it, from the position before the mistake."""
    threat: Threat | None = None
    count: Count | None = None
    """The count of safe moves, if it tells for the threat's side."""
    counted_after: Move | None = None
    """Without this move, the count is from the moment when the threat is made."""

    def text(self, words: Wording) -> str:
        count = [self.count.later_text(words, self.counted_after)] if self.count else []
        return " ".join([*(sentence.text(words) for sentence in self.sentences), *count])


def says(message: str, **fields: Field) -> Sentence:
    return Sentence(message, fields)


def _name(field: Field, words: Wording) -> str:
    match field:
        case Move():
            return words.move(field)
        case Color():
            return words.side(field)
        case int():
            return str(field)
    return words.cell(field)
