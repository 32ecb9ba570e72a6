"""The kinds of program that can take part: an engine, or a console program behind the adapter."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Self

from msgspec import Struct

from velha_gui.console.arguments import ADAPTER, options_for, parse_arguments
from velha_gui.console.dialect import Dialect
from velha_protocol import Color, Game


class EngineProgram(Struct, frozen=True):
    """A program that speaks the protocol itself."""

    is_console = False
    command: tuple[str, ...] = ()
    colors: tuple[Color, ...] = tuple(Color)
    """The colours that it can play."""

    @property
    def command_line(self) -> tuple[str, ...]:
        """The command that starts it as an engine. Stored files identify a program by it."""
        return self.command

    def plays(self, game: Game) -> bool:
        """An engine does not list its boards. It refuses `newgame` for one that it cannot play."""
        return True


class ConsoleProgram(Struct, frozen=True):
    """A program that plays against a person. `velha-adapter` speaks the protocol for it."""

    is_console = True
    command: tuple[str, ...]
    dialect: Dialect
    adapter: tuple[str, ...]
    """The words that go before `command`, to start the adapter with this dialect."""

    @classmethod
    def speaking(cls, dialect: Dialect, command: Sequence[str]) -> Self:
        return cls(tuple(command), dialect, (ADAPTER, *options_for(dialect), "--"))

    @property
    def colors(self) -> tuple[Color, ...]:
        return self.dialect.colors

    @property
    def command_line(self) -> tuple[str, ...]:
        return *self.adapter, *self.command

    def plays(self, game: Game) -> bool:
        return self.dialect.why_not(game) is None


Program = EngineProgram | ConsoleProgram


def parse_program(words: Sequence[str]) -> Program:
    """The program of a command line that a user typed, or that a stored file holds."""
    if words and PurePath(words[0]).name == ADAPTER:
        command, dialect = parse_arguments(words[1:])
        if not command and "--" in words:  # an option is wrong, which the adapter will report
            command = tuple(words[words.index("--") + 1 :])
        if command:
            return ConsoleProgram(command, dialect, tuple(words[: -len(command)]))
    return EngineProgram(tuple(words))
