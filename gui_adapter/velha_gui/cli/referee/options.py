"""The command line's side of the settings: click options, and `--for`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from velha_gui.language import LANGUAGES, Language
from velha_gui.referee.config.event import entrant_names
from velha_gui.referee.config.settings import (
    LIMITS,
    EntrantSettings,
    EventSettings,
    flag,
    unknown_key,
)
from velha_protocol.client import split_command
from velha_protocol.text import printable, quoted

Command = TypeVar("Command", bound=Callable[..., Any])
Item = TypeVar("Item")

COMPLETED_AS_PATH = click.Path(readable=False)

SIZES = "N×N pegs of N beads; 4,5 for two boards [4]."

_FOR_ALL = (*LIMITS, "memory", "protocol")
_FOR_ONE = (*_FOR_ALL, "name", "id", "folder")
_EVENT = ("games", "openings", "opening_plies", "seed", "concurrency", "margin", "move_cap")
_OTHER_OPTIONS = (
    click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in every engine."),
    click.option(
        "--for",
        "for_one",
        multiple=True,
        nargs=2,
        metavar="WHO KEY=VALUE",
        help="A setting for one entrant, by number or name. KEY is name, id, folder, memory, "
        "protocol, option.NAME, or a limit: its own limits replace the shared ones.",
    ),
    click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Folder for the games; run again to resume [a new one].",
    ),
    click.option(
        "--replay", multiple=True, metavar="WHO", help="Set its games aside and play them again."
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
    click.option("--log", is_flag=True, help="Keep each game's whole dialogue in DIR/logs."),
    click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
)


def setting_options(*names: str, **reworded: str) -> Callable[[Command], Command]:
    """An option for each of these settings. They arrive as text, for `given_settings` to parse."""

    def decorate(command: Command) -> Command:
        for name in reversed([*names, *(name for name in reworded if name not in names)]):
            field = EventSettings.model_fields[name]
            kind = COMPLETED_AS_PATH if field.title == "FILE" else None
            about = reworded.get(name, field.description)
            option = click.option(f"--{flag(name)}", type=kind, metavar=field.title, help=about)
            if field.annotation is bool:
                option = click.option(f"--{name}/--no-{name}", default=None, help=about)
            command = option(command)
        return command

    return decorate


def event_options(command: Command) -> Command:
    """The options that `match` and `tournament` share."""
    for option in reversed(_OTHER_OPTIONS):
        command = option(command)
    return setting_options("n", "game", *_FOR_ALL, *_EVENT, "startup", "sandbox", n=SIZES)(command)


def language_option(command: Command) -> Command:
    """The command gets a `Language`, as `tr`."""
    return click.option(
        "--lang",
        "tr",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default="en",
        callback=lambda _context, _option, code: Language(code),
        help="The language [en].",
    )(command)


def steering_option(seconds: float) -> Callable[[Command], Command]:
    return click.option(
        "--steer",
        type=click.IntRange(0, 3600),
        default=round(seconds),
        metavar="S",
        help=f"Seconds to steer a console program's games to each direction [{seconds:g}].",
    )


def progress(items: Iterable[Item], count: int) -> AbstractContextManager[Iterable[Item]]:
    """A bar on the terminal, if there is one."""
    hidden = not count or not sys.stderr.isatty()
    return click.progressbar(items, count, show_pos=True, file=sys.stderr, hidden=hidden)


def given_settings(option: Iterable[str] = (), **texts: str | bool | None) -> EventSettings:
    with usage_errors():
        options = dict(_assignment(each, "--option needs NAME=VALUE") for each in option)
        given = {flag(name): text for name, text in texts.items() if text is not None}
        return EventSettings.parse({**given, "options": options})


def entrant_from(command: str) -> EntrantSettings:
    with usage_errors():
        return EntrantSettings(command=tuple(split_command(command)))


def with_own_settings(
    entrants: list[EntrantSettings], for_one: Sequence[tuple[str, str]]
) -> list[EntrantSettings]:
    """Apply each `--for WHO KEY=VALUE`."""
    names = entrant_names(entrants)
    texts: list[dict[str, Any]] = [{"options": {}} for _ in entrants]
    own = [EntrantSettings() for _ in entrants]
    for who, assignment in for_one:
        index = find_entrant(who, names, "--for")
        with usage_errors(f"--for {printable(who)}: "):
            key, value = _assignment(assignment, "write KEY=VALUE, as in movetime=10")
            if key.lower().startswith("option."):
                texts[index]["options"][key.partition(".")[2]] = value
            elif key.lower() in _FOR_ONE:
                texts[index][key.lower()] = value
            else:
                raise unknown_key(key, [*_FOR_ONE, "option.NAME"])
            own[index] = EntrantSettings.parse(texts[index])
        names[index] = own[index].name or names[index]
    return list(map(EntrantSettings.under, entrants, own))


def find_entrant(who: str, names: Sequence[str], option: str) -> int:
    """The index of the entrant with this name, or else with this number."""
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for labels in names, numbers:
        if who in labels:
            return labels.index(who)
    raise click.UsageError(
        f"{option}: no entrant is {quoted(who)}. Give a number from 1 to {len(names)}, "
        f"or one of: {printable(', '.join(names))}"
    )


def _assignment(text: str, advice: str) -> tuple[str, str]:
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
