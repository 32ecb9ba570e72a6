"""The options of `match` and `tournament`, with `--for`, which gives a setting to one entrant."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from velha_gui.cli.referee.options import SIZES, Command, assignment, setting_options, usage_errors
from velha_gui.referee.config.entrants import entrant_names
from velha_gui.referee.config.settings import LIMITS, EntrantSettings
from velha_gui.validation import refuse_unknown
from velha_protocol.text import printable, quoted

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


def event_options(command: Command) -> Command:
    """The options that `match` and `tournament` share."""
    for option in reversed(_OTHER_OPTIONS):
        command = option(command)
    return setting_options("n", "game", *_FOR_ALL, *_EVENT, "startup", "sandbox", n=SIZES)(command)


def with_own_settings(
    entrants: list[EntrantSettings], for_one: Sequence[tuple[str, str]]
) -> list[EntrantSettings]:
    """Apply each `--for WHO KEY=VALUE`."""
    names = entrant_names(entrants)
    texts: list[dict[str, Any]] = [{"options": {}} for _ in entrants]
    own = [EntrantSettings() for _ in entrants]
    for who, text in for_one:
        index = find_entrant(who, names, "--for")
        with usage_errors(f"--for {printable(who)}: "):
            key, value = assignment(text, "write KEY=VALUE, as in movetime=10")
            if key.lower().startswith("option."):
                texts[index]["options"][key.partition(".")[2]] = value
            else:
                refuse_unknown([key.lower()], [*_FOR_ONE, "option.NAME"])
                texts[index][key.lower()] = value
            own[index] = EntrantSettings.parse(texts[index])
        names[index] = own[index].name or names[index]
    return list(map(EntrantSettings.overridden_by, entrants, own))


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
