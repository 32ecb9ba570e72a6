"""An entrant's command line: the console program behind `velha-adapter`, and the sandbox."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from velha_gui.entrants import sandbox

_TRUSTED = ("velha-engine", "velha-play")


def is_adapted(command: Sequence[str]) -> bool:
    return bool(command) and PurePath(command[0]).name == "velha-adapter"


def adapted_program(command: Sequence[str]) -> Sequence[str]:
    """The command that the adapter is to run; empty for any other entrant."""
    if not is_adapted(command):
        return ()
    from velha_gui.cli.adapter.command import main  # most events have no console program

    program = main.make_context("", [*command[1:]], resilient_parsing=True).params["command"]
    return tuple(program or ())


def in_sandbox(command: Sequence[str], folder: Path | None, sees_folder: bool) -> Sequence[str]:
    """Our own commands stay outside it, and so does the adapter around a console program."""
    program = adapted_program(command) or command
    if program[0] in _TRUSTED:
        return command
    adapter = command[: len(command) - len(program)]
    return [*adapter, *sandbox.wrapped(program, folder or Path(), sees_folder)]
