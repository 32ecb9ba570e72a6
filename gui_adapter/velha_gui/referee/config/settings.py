"""The settings of an event, described once for the command line and for the class file."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta

from velha_gui.entrants.limits import Limits, TimeControl, Timeouts
from velha_gui.entrants.names import LONGEST_NAME
from velha_gui.entrants.programs import EngineProgram, Program
from velha_gui.errors import InputError
from velha_gui.results.tally import MAX_BOARDS
from velha_gui.validation import Parse, field_values
from velha_protocol import Game
from velha_protocol.client import Protocol
from velha_protocol.text import quoted

LIMITS = ("depth", "nodes", "movetime", "tc")
_ALTERNATIVES = (("n", "game"), ("openings", "opening_plies"))
_DAY = 86_400
_TRUTH = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "f", "no", "n", "off", "0"), False)


def flag(name: str) -> str:
    """A setting's name as an option spells it: `Opening_Plies` becomes `opening-plies`."""
    return name.strip().lower().replace("_", "-").replace(" ", "-")


def _number(text: str) -> object:
    """Text that is not a number stays as it is, so that the check of its type refuses it."""
    with suppress(ValueError):
        return int(re.sub(r"\.0+$", "", text))
    with suppress(ValueError):
        return float(text)
    return text


def _name(key: str, text: str) -> str:
    text = " ".join(text.replace("\u200d", "").split())  # it joins emoji, and is unprintable
    if not 0 < len(text) <= LONGEST_NAME or not text.isprintable():
        raise ValueError(f"{key} needs 1 to {LONGEST_NAME} printable characters: {quoted(text)}")
    return text


def _games(text: str) -> tuple[Game, ...]:
    """Read a list of boards, such as `classic; connect4`."""
    texts = text.split(";")
    if len(texts) > MAX_BOARDS:
        raise ValueError(f"an event has at most {MAX_BOARDS} boards, not {len(texts)}")
    return tuple(dict.fromkeys(map(Game.parse, texts)))


def _sizes(text: str) -> tuple[Game, ...]:
    """Read a list of board sizes, such as `4,5`."""
    return _games(";".join(f"n={size}" for size in re.split(r"\s*[,;\s]\s*", text.strip())))


def _path(key: str, text: str) -> Path:
    if not text.strip() or "\0" in text:
        raise ValueError(f"{key} needs a path, not {quoted(text)}")
    try:
        return Path(text.strip()).expanduser()
    except RuntimeError:  # it starts with a tilde, but names nobody's home
        return Path(text.strip())


def _subfolder(text: str) -> Path:
    path = Path(text)
    if path.anchor or ".." in path.parts or "\0" in text:
        raise ValueError(f"workdir needs a path inside the entrant's folder, not {quoted(text)}")
    return path


def _options(options: dict[str, str]) -> dict[str, str]:
    """Each option must be printable, because it is sent as one line of the protocol."""
    for name, value in options.items():
        if not name.strip() or not f"{name}{value}".isprintable():
            raise ValueError(f"{quoted(f'{name}={value}')} is not an option: write NAME=VALUE")
    return {name.strip(): value.strip() for name, value in options.items()}


_NUMBER, _WORD = Parse(_number), Parse(flag)
_Seconds = Annotated[
    float, Meta(gt=0, le=_DAY, extra={"needs": f"seconds, above 0 and at most {_DAY}"}), _NUMBER
]


class EngineSettings(msgspec.Struct, frozen=True, kw_only=True, rename="kebab"):
    """What can be set for everybody, or for one entrant. None is "not set"."""

    depth: Annotated[int | None, Meta(ge=0, le=4096), _NUMBER] = None
    nodes: Annotated[int | None, Meta(ge=1, le=10**18), _NUMBER] = None
    movetime: Annotated[int | None, Meta(ge=1, le=_DAY * 1000), _NUMBER] = None
    tc: Annotated[TimeControl | None, Parse(TimeControl.parse)] = None
    memory: Annotated[int, Meta(ge=0, le=10**7), _NUMBER] = 2048
    protocol: Annotated[Protocol, _WORD] = "auto"
    options: Annotated[dict[str, str], Parse(_options)] = {}
    given: frozenset[str] = frozenset()
    """The names of the fields that the user set."""

    @classmethod
    def keys(cls) -> list[str]:
        """The keys that `parse` accepts."""
        return [key for key in cls.__struct_encode_fields__ if key not in ("given", "program")]

    @classmethod
    def parse(cls, texts: Mapping[str, object]) -> Self:
        """Read settings that were given together, as text. `ValueError` names the first error."""
        values = field_values(cls, texts)
        for one, other in _ALTERNATIVES:
            if one in values and other in values:
                raise ValueError(f"give {one} or {flag(other)}, not both")
        return cls(**values, given=frozenset(values))

    @property
    def limits(self) -> Limits | None:
        limits = Limits(self.depth, self.nodes, self.movetime, self.tc)
        return None if limits == Limits() else limits

    def check_board_options(self, boards: Iterable[Game]) -> None:
        """Refuse an engine's option `n` or `Game` that each new game would undo."""
        for name, value in self.options.items():
            text = {"n": f"n={value}", "game": value}.get(name.lower())
            with suppress(ValueError):  # it may mean something else to this engine
                if text and (others := set(boards) - {Game.parse(text)}):
                    cause = f"the option {name}={value} is not the board {others.pop()}"
                    raise InputError(f"{cause}: choose the board with --n or --game")

    def overridden_by(self, other: "EngineSettings") -> Self:
        """Ours, with what `other` sets. The limits, board and openings each change as a whole."""
        groups = (group for group in (LIMITS, *_ALTERNATIVES) if other.given.intersection(group))
        default = type(self)()
        changes = {name: getattr(default, name) for group in groups for name in group}
        changes |= {name: getattr(other, name) for name in other.given if hasattr(self, name)}
        changes |= {"options": self.options | other.options, "given": self.given | other.given}
        return msgspec.structs.replace(self, **changes)


class EntrantSettings(EngineSettings, frozen=True, kw_only=True):
    program: Program = EngineProgram()
    name: Annotated[str | None, Parse(partial(_name, "name"))] = None
    id: Annotated[str | None, Parse(partial(_name, "id"))] = None
    version: Annotated[str | None, Parse(partial(_name, "version"))] = None
    folder: Annotated[Path | None, Parse(partial(_path, "folder"))] = None
    workdir: Annotated[Path, Parse(_subfolder)] = Path()
    """The part of `folder` in which it runs."""


class EventSettings(EngineSettings, frozen=True, kw_only=True):
    n: Annotated[tuple[Game, ...], Parse(_sizes)] = ()
    game: Annotated[tuple[Game, ...], Parse(_games)] = ()
    games: Annotated[int | None, Meta(ge=1, le=10**7), _NUMBER] = None
    openings: Annotated[Path | None, Parse(partial(_path, "openings"))] = None
    opening_plies: Annotated[int | None, Meta(ge=0, le=64), _NUMBER] = None
    seed: Annotated[int, Meta(ge=0), _NUMBER] = 0
    concurrency: Annotated[int | None, Meta(ge=1, le=4096), _NUMBER] = None
    margin: Annotated[int, Meta(ge=0, le=10**6), _NUMBER] = 250
    move_cap: _Seconds = 60.0
    startup: _Seconds = 10.0
    format: Annotated[Literal["round-robin", "gauntlet", "swiss"], _WORD] = "round-robin"
    rounds: Annotated[int | None, Meta(ge=1, le=1000), _NUMBER] = None
    sandbox: Annotated[bool, Parse(lambda text: _TRUTH.get(flag(str(text)), text))] = False

    @property
    def boards(self) -> tuple[Game, ...]:
        return self.n or self.game or (Game(),)

    @property
    def board(self) -> Game:
        if self.boards[1:]:
            raise InputError("this command takes one board at a time")
        return self.boards[0]

    @property
    def timeouts(self) -> Timeouts:
        return Timeouts(self.margin, self.move_cap, self.startup)
