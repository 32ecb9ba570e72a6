"""`enter --teach`: the teacher plays the first moves of a program by hand, and we take notes."""

import shlex
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import click

from velha_gui.console.discovery.run import ProgramOnTrial, Run
from velha_gui.console.discovery.setups.answer import Answer
from velha_gui.console.lesson import Lesson, Step
from velha_gui.console.screen import Row
from velha_gui.language import Language
from velha_protocol.text import printable

_ROWS_SHOWN = 120
_MAX_STEPS = 200
_COLORS = {name: name for name in ("black", "red", "green", "blue", "magenta", "cyan", "white")}
_COLORS["brown"] = "yellow"


class Teacher(NamedTuple):
    student: str
    """The id or name of the student whose program is to be taught."""
    tr: Language
    read: Callable[[], str | None]
    """Returns the next line that the teacher types, or None at the end of the input."""

    def play(self, name: str, program: ProgramOnTrial, has_others: bool) -> list[Lesson]:
        """One lesson for each time that the program is started. No lesson if it is passed over."""
        tr = self.tr
        click.echo(
            printable(
                tr(
                    "This is {program}. Start a game against the computer, and play three moves.",
                    program=name,
                )
            )
        )
        click.echo(tr("Then type :done. To start it again, as for the other colour, type :again."))
        click.echo(tr("If it needs command-line arguments, type them after :again."))
        if has_others:
            click.echo(tr("For another of this student's programs, type :next."))
        program = replace(program, is_patient=True)
        lessons: list[Lesson] = []
        arguments: list[str] | None = []
        while arguments is not None:
            click.echo()
            lesson, command = self._lesson(program, arguments)
            if command.startswith(":next"):
                return []
            lessons += [lesson] * bool(lesson.steps)
            arguments = (
                _words(command.removeprefix(":again")) if command.startswith(":again") else None
            )
        if lessons:
            click.echo("\n" + tr("Now Velha plays whole games, to confirm what it has learned."))
        return lessons

    def _lesson(self, program: ProgramOnTrial, arguments: list[str]) -> tuple[Lesson, str]:
        """Also returns the command that has ended it."""
        steps: list[Step] = []
        setup = tuple(Answer.exactly(word, is_argument=True) for word in arguments)
        with closing(Run(program, setup, None)) as run:
            self._show(run)
            while (line := self.read()) is not None and len(steps) < _MAX_STEPS:
                if (command := line.strip()).lower().startswith((":done", ":again", ":next")):
                    return Lesson(tuple(arguments), tuple(steps)), command[:6].lower() + command[6:]
                if not run.is_over:
                    steps.append(Step.after(run.output, line))
                    run.answer(line)
                    self._show(run)
        return Lesson(tuple(arguments), tuple(steps)), ""

    def _show(self, run: Run) -> None:
        """From the emulator's screen, so that no escape code of the program's reaches ours."""
        click.echo("\n".join(map(_painted, run.output.rows[-_ROWS_SHOWN:])), nl=False)
        if run.breakdown:
            click.echo(f"\n[{run.breakdown.what}]", nl=False)
        if run.is_over:
            click.echo("\n" + self.tr("The program has ended. Type :again or :done."))
        elif run.output.rows and run.output.rows[-1]:
            click.echo(" ", nl=False)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:  # a lone quotation mark
        return text.split()


def _painted(row: Row) -> str:
    pieces = []
    for color, glyphs in groupby(row, lambda glyph: glyph.color):
        ink, _, paper = f" {color}".partition(" on ")
        text = "".join(glyph.text if glyph.text.isprintable() else " " for glyph in glyphs)
        pieces.append(click.style(text, _color(ink.strip()), _color(paper)))
    return "".join(pieces)


def _color(name: str) -> str | tuple[int, int, int] | None:
    """From pyte's name for a colour, or its six hexadecimal digits, to click's."""
    if len(name) == 6 and all(digit in "0123456789abcdef" for digit in name):
        red, green, blue = bytes.fromhex(name)
        return red, green, blue
    return _COLORS.get(name.removeprefix("bright"))
