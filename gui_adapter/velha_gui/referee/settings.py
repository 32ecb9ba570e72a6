"""The settings of an event, described once for the command line and for the TOML file."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from velha_gui.referee.limits import TimeControl
from velha_gui.referee.names import LONGEST_NAME
from velha_protocol import Game
from velha_protocol.text import check_range, quoted, whole_number

Values = dict[str, Any]
"""Settings by name, already parsed. `options` holds the engine's options, by name too."""

LIMITS = ("depth", "nodes", "movetime", "tc")
DEFAULTS: Values = {
    "game": Game(),
    "movetime": 1000,
    "memory": 2048,
    "protocol": "auto",
    "seed": 0,
    "margin": 250,
    "move-cap": 60.0,
    "startup": 10.0,
    "format": "round-robin",
}
DAY_SECONDS = 86_400


@dataclass(frozen=True)
class Setting:
    """`parse` takes the text and the setting's name, and raises ValueError with the cause."""

    metavar: str
    parse: Callable[[str, str], object]
    help: str


def _whole(lowest: int, highest: int) -> Callable[[str, str], int]:
    return lambda text, name: check_range(name, whole_number(text, name), lowest, highest)


def _seconds(text: str, name: str) -> float:
    try:
        if 0 < float(text) <= DAY_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"{name} needs seconds, above 0 and at most {DAY_SECONDS}, not {quoted(text)}")


def _one_of(*choices: str) -> Callable[[str, str], str]:
    def parse(text: str, name: str) -> str:
        chosen = text.lower().replace("_", "-").replace(" ", "-")
        if chosen not in choices:
            raise ValueError(f"{name} is one of {', '.join(choices)}, not {quoted(text)}")
        return chosen

    return parse


def _name(text: str, name: str) -> str:
    text = " ".join(text.replace("\u200d", "").split())  # emoji are joined by an unprintable
    if not 0 < len(text) <= LONGEST_NAME or not text.isprintable():
        raise ValueError(f"{name} needs 1 to {LONGEST_NAME} printable characters: {quoted(text)}")
    return text


def _path(text: str, name: str) -> Path:
    if not text or "\0" in text:
        raise ValueError(f"{name} needs a path, not {quoted(text)}")
    try:
        return Path(text).expanduser()
    except RuntimeError:  # it starts with a tilde, but names nobody's home
        return Path(text)


BOARD = {
    "n": Setting("N", lambda text, _: Game.parse(f"n={text}"), "N×N pegs of N beads [4]."),
    "game": Setting(
        "SETTINGS",
        lambda text, _: Game.parse(text),
        "Another board: classic, connect4, or 'width=5 length=5 height=1 k=4'.",
    ),
}
FOR_ALL = {
    "depth": Setting("D", _whole(0, 4096), "Replies to look at: 2D+1 plies."),
    "nodes": Setting("N", _whole(1, 10**18), "Nodes a move."),
    "movetime": Setting(
        "MS", _whole(1, DAY_SECONDS * 1000), "Milliseconds a move [1000 if no limit is given]."
    ),
    "tc": Setting(
        "S+S", lambda text, _: TimeControl.parse(text), "A clock and its increment, as in 10+0.1."
    ),
    "memory": Setting("MB", _whole(0, 10**7), "Memory cap for each engine, 0 for none [2048]."),
    "protocol": Setting(
        "NAME", _one_of("auto", "velha", "ugi"), "What engines speak: velha, ugi or auto [auto]."
    ),
}
EVENT = {
    "games": Setting(
        "N", _whole(1, 10**7), "Games for each pairing [match: 100; tournament: 2; SPRT: 100000]."
    ),
    "openings": Setting("FILE", _path, "Openings to play, one list of moves a line."),
    "opening-plies": Setting(
        "N", _whole(0, 64), "Length of the random openings; 0 is the empty board [up to 4]."
    ),
    "seed": Setting("N", _whole(0, 2**64), "Seed of the openings and of Swiss lots [0]."),
    "concurrency": Setting(
        "N", _whole(1, 4096), "Games at a time [1, or all a cluster's threads]."
    ),
    "margin": Setting("MS", _whole(0, 10**6), "How late a timed move may be [250]."),
    "move-cap": Setting("S", _seconds, "Seconds for a move under a depth or node limit [60]."),
    "startup": Setting("S", _seconds, "Seconds for an engine to get ready [10]."),
}
TOURNAMENT = {
    "format": Setting(
        "FORMAT",
        _one_of("round-robin", "gauntlet", "swiss"),
        "round-robin [default], gauntlet (the first meets the rest) or swiss.",
    ),
    "rounds": Setting("N", _whole(1, 1000), "Rounds of a Swiss tournament [by its size]."),
}
FOR_ONE = FOR_ALL | {
    "name": Setting("NAME", _name, "What the standings call it."),
    "folder": Setting("DIR", _path, "Where it runs."),
}


def parse_settings(texts: Mapping[str, str], known: Mapping[str, Setting]) -> Values:
    """Parse settings that were given together, and refuse those that contradict each other."""
    values = {}
    for name, text in texts.items():
        if name not in known:
            raise unknown_key(name, known)
        values[name] = known[name].parse(text.strip(), name)
    for one, other in ("n", "game"), ("openings", "opening-plies"):
        if one in values and other in values:
            raise ValueError(f"give {one} or {other}, not both")
    if "n" in values:
        values["game"] = values.pop("n")
    return values


def unknown_key(name: str, known: Iterable[str]) -> ValueError:
    names = list(known)
    close = difflib.get_close_matches(name, names, n=1)
    advice = f"did you mean {close[0]}?" if close else f"there are {', '.join(names)}"
    return ValueError(f"unknown setting {quoted(name)}: {advice}")


def engine_option(name: str, value: str) -> dict[str, str]:
    """One option for an engine, if it can travel as one line of the protocol."""
    if not name.strip() or not f"{name}{value}".isprintable():
        raise ValueError(f"{quoted(f'{name}={value}')} is not an option: write NAME=VALUE")
    return {name.strip(): value.strip()}


def overlay(general: Values, particular: Values) -> Values:
    """`particular` wins. Its limits replace all the general ones, and so do its openings."""
    replaced = {
        name
        for group in (LIMITS, ("openings", "opening-plies"))
        if not particular.keys().isdisjoint(group)
        for name in group
    }
    kept = {name: value for name, value in general.items() if name not in replaced}
    options = general.get("options", {}) | particular.get("options", {})
    return kept | particular | {"options": options}
