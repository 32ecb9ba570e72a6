"""What a console program says in an ordinary turn, so that we notice when it says something else.

No word means anything here. A line matters only by when it is printed, and when it is not.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from velha_gui.classroom.marking.playing.trial_game import End, TrialGame, Turn
from velha_gui.console.output import Output
from velha_gui.console.screen import BLANK, Glyph
from velha_protocol import Color

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"-?\d+")
_GROWTH = 0.4
"""A bead's mark appears at least this much more often with each turn."""


def words_in(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def pattern_of(line: str) -> str:
    """The line without what changes from move to move: its numbers, lone letters and spacing."""
    return re.sub(r"[-+]?\d+|\b[a-zA-Z](?![a-zA-Z])|\s", "", line)


def _lines_in(output: Output) -> list[str]:
    """Bytes that are not UTF-8 all read alike in the text, but the screen tells them apart."""
    if "\ufffd" not in output.whole:
        return output.whole.splitlines()
    return ["".join(glyph.text for glyph in row) for row in output.rows]


def growing_glyphs(games: Iterable[TrialGame]) -> list[Glyph]:
    """What it prints more and more of as a game goes on, the commonest first."""

    def counts(turn: Turn) -> Counter[Glyph]:
        return Counter(glyph for row in turn.output.rows for glyph in row if glyph != BLANK)

    growth, steps = Counter[Glyph](), 0
    for game in games:
        turns = [turn for turn in game.ordinary_turns() if turn.position.moves]
        if turns[1:]:
            growth.update(counts(turns[-1]))
            growth.subtract(counts(turns[0]))
            steps += len(turns) - 1
    return [glyph for glyph, count in growth.most_common() if count >= _GROWTH * steps > 0]


class Line(NamedTuple):
    """A line that no ordinary turn has."""

    words: tuple[str, ...]
    numbers: tuple[str, ...]
    text: str


class Speech:
    def __init__(self, games: Sequence[TrialGame]) -> None:
        by_color = ([each for each in games if each.terms.color is color] for color in Color)
        glyphs = (glyph for own in by_color for glyph in growing_glyphs(own))
        self.marks = {glyph.text.casefold() for glyph in glyphs}
        outputs = [turn.output for game in games for turn in game.ordinary_turns()]
        later = (t for game in games for t in game.ordinary_turns() if t.position.moves)
        lines = {line for turn in later for line in _lines_in(turn.output)}
        self._lines = set(map(self._wording, lines))
        self._characters = set("".join(lines))
        self._questions = set(map(self._question, outputs))

    def last_words(self, output: Output) -> list[Line]:
        """The lines of this output that it never prints while a game goes on."""
        return [
            Line(words_in(line) or ("".join(new),), tuple(_NUMBER.findall(line)), line.strip())
            for line in _lines_in(output)
            if (new := sorted(each for each in set(line) - self._characters if _is_sign(each)))
            or ((wording := self._wording(line)) and wording not in self._lines)
        ]

    def asks_for_a_move(self, game: TrialGame, end: End) -> bool:
        """Whether it plays on. It may instead offer another game, or begin one."""
        if end.state != "waits":
            return False
        if self._question(end.output) not in self._questions and self.last_words(end.output):
            return False
        greeting = set(filter(None, map(self._wording, game.opening))) - self._lines
        printed = set(map(self._wording, end.output.whole.splitlines()))
        return not greeting or 2 * len(greeting & printed) < len(greeting)

    def _wording(self, line: str) -> tuple[str, ...]:
        """Its words, without the marks and the labels that a board has."""
        words = (word for word in words_in(line) if word[1:] or not word.isascii())
        return tuple(word for word in words if not self.marks.issuperset(word))

    def _question(self, output: Output) -> tuple[str, ...]:
        """A prompt such as `>` says nothing, so the last line with words stands for it."""
        lines = (output.prompt, *reversed(output.standard.splitlines()))
        return next(filter(None, map(self._wording, lines)), ())


def _is_sign(character: str) -> bool:
    return not (character.isalnum() or character.isspace() or character in "-.,")
