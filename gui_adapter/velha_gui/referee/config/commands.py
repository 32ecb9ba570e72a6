"""What an entrant's command line says of a console program behind `velha-adapter`."""

from collections.abc import Sequence
from pathlib import PurePath


def is_adapted(command: Sequence[str]) -> bool:
    return PurePath(command[0]).name == "velha-adapter"


def adapted_program(command: Sequence[str]) -> Sequence[str]:
    """The command that the adapter is to run; empty for any other entrant."""
    return command[command.index("--") + 1 :] if is_adapted(command) and "--" in command else ()
