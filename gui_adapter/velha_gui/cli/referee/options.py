"""The options that several of the referee's commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeVar

import click

from velha_gui.entrants.programs import parse_program
from velha_gui.language import LANGUAGES, Language
from velha_gui.referee.config.settings import EntrantSettings, EventSettings, flag
from velha_protocol.client import split_command
from velha_protocol.text import quoted

Command = TypeVar("Command", bound=Callable[..., Any])
Item = TypeVar("Item")

COMPLETED_AS_PATH = click.Path(readable=False)

SIZES = "N×N pegs of N beads; 4,5 for two boards [4]."

_SETTINGS = {
    "depth": ("D", "Replies to look at: 2D+1 plies."),
    "nodes": ("N", "Nodes a move."),
    "movetime": ("MS", "Milliseconds a move [1000 if no limit is given]."),
    "tc": ("S+S", "A clock and its increment, as in 10+0.1."),
    "memory": ("MB", "Memory cap for each engine, 0 for none [2048]."),
    "protocol": ("NAME", "What engines speak: velha, ugi or auto [auto]."),
    "n": ("N", "N×N pegs of N beads [4]."),
    "game": ("SETTINGS", "Another board: classic, connect4, or 'width=5 length=5 height=1 k=4'."),
    "games": ("N", "Games for each pairing [match: 100; tournament: 2; SPRT: 100000]."),
    "openings": ("FILE", "Openings to play, one list of moves a line."),
    "opening_plies": ("N", "Length of the random openings; 0 is the empty board [up to 4]."),
    "seed": ("N", "Seed of the openings and of Swiss lots [0]."),
    "concurrency": ("N", "Games at a time [1, or all a cluster's threads]."),
    "margin": ("MS", "How late a timed move may be [250]."),
    "move_cap": ("S", "Seconds for a move under a depth or node limit [60]."),
    "startup": ("S", "Seconds for an engine to get ready [10]."),
    "format": ("FORMAT", "round-robin [default], gauntlet (the first meets the rest) or swiss."),
    "rounds": ("N", "Rounds of a Swiss tournament [by its size]."),
    "sandbox": ("", "Give each entrant its own folder only, and no network [on for a class file]."),
}
"""The fields of `EventSettings`, each with its metavar (empty for a switch) and its help."""


def setting_options(*names: str, **reworded: str) -> Callable[[Command], Command]:
    """An option for each of these settings. They arrive as text, for `given_settings` to parse."""

    def decorate(command: Command) -> Command:
        for name in reversed([*names, *(name for name in reworded if name not in names)]):
            metavar, about = _SETTINGS[name][0], reworded.get(name, _SETTINGS[name][1])
            kind = COMPLETED_AS_PATH if metavar == "FILE" else None
            option = click.option(f"--{flag(name)}", type=kind, metavar=metavar, help=about)
            if not metavar:
                option = click.option(f"--{name}/--no-{name}", default=None, help=about)
            command = option(command)
        return command

    return decorate


language_option = click.option(
    "--lang",
    "tr",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    callback=lambda _context, _option, code: Language(code),
    help="The language [en].",
)
"""The command gets a `Language`, as `tr`."""


def steering_option(seconds: float) -> Callable[[Command], Command]:
    return click.option(
        "--steer",
        type=click.IntRange(0, 3600),
        default=round(seconds),
        metavar="S",
        help=f"Seconds to steer a console program's games to each direction [{seconds:g}].",
    )


def progress(items: Iterable[Item], count: int) -> AbstractContextManager[Iterable[Item]]:
    """A bar on the terminal. Without a terminal, a line for each item."""
    if count and sys.stderr.isatty():
        return click.progressbar(items, count, show_pos=True, file=sys.stderr)

    def counted() -> Iterator[Item]:
        for number, item in enumerate(items, start=1):
            yield item
            click.echo(f"[{number}/{count}]", err=True)

    return nullcontext(counted())


def prompter() -> Callable[[str], str] | None:
    """What asks the user a question, if there is a terminal."""

    def prompt(question: str) -> str:
        return str(click.prompt(question, "", show_default=False, prompt_suffix=" ", err=True))

    return prompt if sys.stdin.isatty() and sys.stderr.isatty() else None


def given_settings(option: Iterable[str] = (), **texts: str | bool | None) -> EventSettings:
    with usage_errors():
        options = dict(assignment(each, "--option needs NAME=VALUE") for each in option)
        given = {flag(name): text for name, text in texts.items() if text is not None}
        return EventSettings.parse({**given, "options": options})


def entrant_from(command: str) -> EntrantSettings:
    with usage_errors():
        return EntrantSettings(program=parse_program(split_command(command)))


def assignment(text: str, advice: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"{advice}, not {quoted(text)}")
    return key, value


@contextmanager
def usage_errors(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.UsageError(f"{prefix}{error}") from None
