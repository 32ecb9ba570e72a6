"""Which options to tune: what the user asked for, completed from what the engine declares."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from msgspec import Struct

from velha_gui.validation import refuse_unknown
from velha_protocol.text import printable, quoted

_LARGEST = 10**15
"""A float holds every whole number up to this."""
_NUMBER = r"[-+]?\d{1,30}"
_KEYS = ("start", "step", "min", "max")
_BOARD_OPTION = "n"

Request = tuple[str, dict[str, float]]
"""An option's name or a pattern, and the `_KEYS` that the user gave for it."""


class Variable(Struct, frozen=True):
    """An option that is tuned. The two sides of a game lie a `step` above and below its value."""

    name: str
    start: float
    step: float
    min: int
    max: int

    def clamped(self, value: float) -> float:
        return max(self.min, min(value, self.max))


def parse_requests(texts: Iterable[str]) -> list[Request]:
    """Read words such as `a`, `a,b`, `a=30` and `a,start=30,step=5`."""
    requests: list[Request] = []
    for text in texts:
        for index, part in enumerate(filter(str.strip, text.split(","))):
            key, equals, value = map(str.strip, part.partition("="))
            if equals and index and key.lower() in _KEYS:
                requests[-1][1][key.lower()] = _number(key.lower(), value)
            else:
                requests.append((key, {"start": _number("start", value)} if equals else {}))
    if not requests:
        raise ValueError("name at least one option")
    return requests


def _number(key: str, text: str) -> float:
    if key == "step" and re.fullmatch(r"\d{0,15}\.?\d{1,15}", text) and float(text):
        return float(text)
    if key != "step" and re.fullmatch(_NUMBER, text):
        return int(text)
    kind = "a number above 0" if key == "step" else "a whole number"
    raise ValueError(f"{key} needs {kind}, not {quoted(text)}")


def variables(
    requests: Iterable[Request], declared: Mapping[str, str], options: Mapping[str, str]
) -> list[Variable]:
    """`declared` is from the engine's handshake. An option among `options` starts at that value."""
    given: dict[str, dict[str, float]] = {}
    for pattern, numbers in requests:
        for name in _matching(pattern, declared):
            given.setdefault(name, {}).update(numbers)
    starts = {name.lower(): value for name, value in options.items()}
    for name, numbers in given.items():
        if name.lower() in starts:
            numbers.setdefault("start", _number(name, starts[name.lower()]))
    return [_variable(name, declared[name], given[name]) for name in declared if name in given]


def _matching(pattern: str, declared: Mapping[str, str]) -> list[str]:
    """A pattern passes over the options that cannot be tuned, but a name must not be one."""
    named = [name for name in declared if name.lower() == pattern.lower()]
    spins = [name for name, kind in declared.items() if kind.lower().startswith("type spin")]
    tunable = [name for name in spins if name.lower() != _BOARD_OPTION]
    matches = named or [name for name in tunable if fnmatchcase(name.lower(), pattern.lower())]
    if not matches and not tunable:
        raise ValueError("the engine declares no option of type spin, so there is nothing to tune")
    if not matches:
        refuse_unknown([pattern], tunable, "option")
    if matches[0] not in spins:
        kind = " ".join(declared[matches[0]].split()[:2])
        raise ValueError(f"{matches[0]} is of {kind}: only a number, of type spin, can be tuned")
    if matches[0] not in tunable:
        raise ValueError(f"{matches[0]} chooses the board, so it cannot be tuned")
    return matches


def _variable(name: str, declaration: str, given: Mapping[str, float]) -> Variable:
    found = re.findall(rf"\b(default|min|max) ({_NUMBER})(?!\S)", declaration.lower())
    own = {key.replace("default", "start"): int(number) for key, number in found}
    numbers = {**own, **given}
    if missing := [key for key in ("start", "min", "max") if key not in numbers]:
        raise ValueError(f"{name} is {printable(declaration)}: write {name},{missing[0]}=N")
    lowest, highest = int(numbers["min"]), int(numbers["max"])
    if lowest < own.get("min", lowest) or highest > own.get("max", highest):
        raise ValueError(f"min and max must lie within what {name} declares: {declaration}")
    lowest, highest = max(lowest, -_LARGEST), min(highest, _LARGEST)
    if lowest >= highest:
        raise ValueError(f"{name} needs a min below its max, not {lowest} and {highest}")
    start = given.get("start", max(lowest, min(numbers["start"], highest)))
    if not lowest <= start <= highest:
        raise ValueError(f"{name} must start from {lowest} to {highest}, not at {start}")
    # A very wide range says only what is allowed, and nothing about the useful values.
    step = max(0.5, min((highest - lowest) / 10, max(abs(start), 100)))
    return Variable(name, start, given.get("step", step), lowest, highest)
