"""The command line's side of the settings: click options, and `--for`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from velha_gui.referee import settings
from velha_gui.referee.event import entrant_names
from velha_gui.referee.settings import Setting, Values
from velha_protocol.client import split_command
from velha_protocol.text import printable, quoted

Command = TypeVar("Command", bound=Callable[..., Any])

SHARED = settings.BOARD | settings.FOR_ALL | settings.EVENT
COMPLETED_AS_PATH = click.Path(readable=False)

_OTHER_OPTIONS = (
    click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set it in every engine."),
    click.option(
        "--for",
        "for_one",
        multiple=True,
        nargs=2,
        metavar="WHO KEY=VALUE",
        help="A setting for one entrant, by number or name. KEY is name, folder, memory, "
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


def setting_options(known: Mapping[str, Setting]) -> Callable[[Command], Command]:
    """An option for each setting. They arrive as text, for `given_settings` to parse."""

    def decorate(command: Command) -> Command:
        for name, setting in reversed(list(known.items())):
            kind = COMPLETED_AS_PATH if setting.metavar == "FILE" else None
            option = click.option(
                f"--{name}", type=kind, metavar=setting.metavar, help=setting.help
            )
            command = option(command)
        return command

    return decorate


def event_options(command: Command) -> Command:
    """The options that `match` and `tournament` share."""
    for option in reversed(_OTHER_OPTIONS):
        command = option(command)
    return setting_options(SHARED)(command)


def given_settings(arguments: Mapping[str, Any], known: Mapping[str, Setting]) -> Values:
    """Those of the `known` settings that are among a command's arguments."""
    texts = {name: arguments[name.replace("-", "_")] for name in known}
    with usage_errors():
        values = settings.parse_settings({k: v for k, v in texts.items() if v is not None}, known)
        return values | {"options": _engine_options(arguments.get("option", ()))}


def entrants_from(commands: Iterable[str]) -> list[Values]:
    with usage_errors():
        return [{"command": split_command(command)} for command in commands]


def with_own_settings(entrants: list[Values], for_one: Sequence[tuple[str, str]]) -> list[Values]:
    """Apply each `--for WHO KEY=VALUE`."""
    names = entrant_names(entrants)
    own: list[Values] = [{} for _ in entrants]
    for who, assignment in for_one:
        index = find_entrant(who, names, "--for")
        with usage_errors(f"--for {printable(who)}: "):
            added = _own_setting(assignment)
        options = own[index].get("options", {}) | added.get("options", {})
        own[index] |= added | {"options": options}
        names[index] = added.get("name", names[index])
    return [settings.overlay(*both) for both in zip(entrants, own, strict=True)]


def find_entrant(who: str, names: Sequence[str], flag: str) -> int:
    """The index of the entrant with this name, or else with this number."""
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for labels in names, numbers:
        if who in labels:
            return labels.index(who)
    raise click.UsageError(
        f"{flag}: no entrant is {quoted(who)}. Give a number from 1 to {len(names)}, "
        f"or one of: {printable(', '.join(names))}"
    )


def _own_setting(assignment: str) -> Values:
    key, equals, value = assignment.partition("=")
    if not equals:
        raise ValueError(f"write KEY=VALUE, as in movetime=10, not {quoted(assignment)}")
    if key.lower().startswith("option."):
        return {"options": settings.engine_option(key.partition(".")[2], value)}
    if key.lower() not in settings.FOR_ONE:
        raise settings.unknown_key(key, [*settings.FOR_ONE, "option.NAME"])
    return settings.parse_settings({key.lower(): value}, settings.FOR_ONE)


def _engine_options(assignments: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise ValueError(f"--option needs NAME=VALUE, not {quoted(assignment)}")
        options |= settings.engine_option(name, value)
    return options


@contextmanager
def usage_errors(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.UsageError(f"{prefix}{error}") from None
