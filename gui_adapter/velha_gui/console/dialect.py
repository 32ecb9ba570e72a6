"""How a program talks: what it is told at the start, how it takes a move, and how it gives one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from velha_gui.console import templates
from velha_gui.console.drawing import Drawing
from velha_gui.console.pairs import possible_moves
from velha_gui.console.terminal import Output
from velha_protocol import Color, Move
from velha_protocol.text import quoted


@dataclass(frozen=True)
class Dialect:
    """The ways in which one such program differs from the next. The defaults are the assignment's.

    Each field is an option of `velha-adapter`, and a key of a class file's table `dialect`.
    """

    start: tuple[str, ...] = ("{n}", "{color}", "{depth}")
    colors: tuple[str, str] = ("brancas", "pretas")
    depth: int = 2
    only_n: int | None = None
    reply: tuple[tuple[str, str], ...] = ()
    move: tuple[str, ...] = ("({x},{y})",)
    says: tuple[str, ...] = ()
    pattern: str | None = None
    draws: Drawing | None = None
    echoes: bool = False
    last: bool = False
    from_zero: bool = False

    def check(self) -> None:
        """Raise a `ValueError` that names the first field which makes no sense."""
        if sum(map(bool, (self.says, self.pattern, self.draws))) > 1:
            raise ValueError("give one of says, pattern and draws")
        with _blaming("start"):
            self.answers(1, Color.WHITE, 0)
        with _blaming("move"):
            templates.check_move(self.move, printed=False)
        with _blaming("says"):
            for text in self.says:
                templates.check_move([text], printed=True)
        with _blaming("reply"):
            for prompt, _ in self.reply:
                templates.occurs(prompt, "")
        with _blaming("pattern"):
            self._check_pattern()
        with _blaming("draws"):
            if self.draws:
                self.draws.check()

    @property
    def origin(self) -> int:
        return 0 if self.from_zero else 1

    def answers(self, n: int, own: Color, depth: int) -> list[str]:
        """The lines to type at the start. The program asks which colour its *opponent* wants."""
        values = {"n": str(n), "depth": str(depth), "color": self.colors[own is Color.WHITE]}

        def filled(part: str | templates.Field) -> str:
            if isinstance(part, str):
                return part
            if part.name.count("|") == 1:
                return part.name.split("|")[own is Color.WHITE]
            if part.name not in values:
                known = "{n}, {color}, {depth} and {WHITE|BLACK}"
                raise ValueError(f"there is no field {quoted(part.name)}, only {known}")
            return values[part.name]

        texts = ("".join(map(filled, templates.parts(line))) for line in self.start)
        return [line for text in texts for line in text.split("\n")]

    def lines_for(self, n: int, played: Sequence[Move]) -> list[str]:
        """The lines to type for the last of these moves."""
        cell = (*played[-1], played.count(played[-1]))
        return [templates.write_move(line, cell, n, self.origin) for line in self.move]

    def reply_to(self, prompt: str) -> str | None:
        return next((line for text, line in self.reply if templates.occurs(text, prompt)), None)

    def named_moves(self, output: Output, n: int, played: Sequence[Move]) -> list[Move]:
        """The different moves that the output could mean, after these. They may be illegal."""
        moves = self._mentioned(output, n, played)
        if self.echoes and played and played[-1] in moves:
            moves.remove(played[-1])
        return moves[-1:] if self.last or self.pattern else list(dict.fromkeys(moves))

    def _mentioned(self, output: Output, n: int, played: Sequence[Move]) -> list[Move]:
        if self.draws:
            return self.draws.new_moves(output.whole, n, played)
        if self.says:
            found = (templates.read_moves(text, output.whole, n, self.origin) for text in self.says)
            return next(filter(None, found), [])
        shift = 1 - self.origin
        if self.pattern:
            moves = list(_matches(re.compile(self.pattern, re.MULTILINE), output.standard))
        else:
            typed = Move(played[-1].x - shift, played[-1].y - shift) if played else None
            moves = possible_moves(output.standard, typed)
        return [Move(x + shift, y + shift) for x, y in moves]

    def _check_pattern(self) -> None:
        try:
            if self.pattern is not None and re.compile(self.pattern).groups < 2:
                raise ValueError(r"it needs a group for x and one for y, as in 'jogo (\d+) (\d+)'")
        except (re.error, OverflowError) as error:
            raise ValueError(f"not a regular expression: {error}") from None


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{field}: {error}") from None


def _matches(pattern: re.Pattern[str], output: str) -> Iterator[Move]:
    """Its groups `x` and `y`, or else its first two."""
    named = {"x", "y"} <= pattern.groupindex.keys()
    for match in pattern.finditer(output):
        x, y = match.group("x", "y") if named else match.group(1, 2)
        try:
            yield Move(int(x), int(y))
        except (TypeError, ValueError):
            continue
