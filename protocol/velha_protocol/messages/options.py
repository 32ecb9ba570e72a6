"""An engine's options: how each is declared in the handshake, read, and applied."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from velha_protocol.text import check_range, quoted, whole_number


class Option(NamedTuple):
    """`apply` takes the value as text. It raises `ValueError` if it refuses, changing nothing."""

    name: str
    declaration: str
    apply: Callable[[str], object]


def spin(
    name: str, default: int, lowest: int, highest: int, use: Callable[[int], object]
) -> Option:
    """A whole number."""
    return Option(
        name,
        f"type spin default {default} min {lowest} max {highest}",
        lambda text: use(check_range(name, whole_number(text, name), lowest, highest)),
    )


def combo(name: str, default: str, choices: Sequence[str], use: Callable[[str], object]) -> Option:
    """One of a few words."""
    declaration = f"type combo default {default} var {' var '.join(choices)}"
    return Option(name, declaration, lambda text: use(_choice(name, text, choices)))


def check(name: str, default: bool, use: Callable[[bool], object]) -> Option:
    """`true` or `false`."""
    return Option(
        name,
        f"type check default {str(default).lower()}",
        lambda text: use(_choice(name, text, ("true", "false")) == "true"),
    )


def string(name: str, default: str, use: Callable[[str], object]) -> Option:
    """Any text."""
    return Option(name, f"type string default {default}", use)


def _choice(name: str, text: str, choices: Sequence[str]) -> str:
    if text.lower() not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {quoted(text)}")
    return text.lower()
