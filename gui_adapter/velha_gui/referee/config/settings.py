"""The settings of an event, described once for the command line and for the class file."""

import difflib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
)

from velha_gui.entrants.limits import Limits, Patience, TimeControl
from velha_gui.entrants.names import LONGEST_NAME
from velha_gui.errors import Mistake
from velha_gui.results.tally import MOST_BOARDS
from velha_protocol import Game
from velha_protocol.client import Protocol
from velha_protocol.text import printable, quoted

LIMITS = ("depth", "nodes", "movetime", "tc")
_RIVALS = (("n", "game"), ("openings", "opening_plies"))
_DAY = 86_400


def flag(name: str) -> str:
    """`Opening_Plies` is `opening-plies`."""
    return name.strip().lower().replace("_", "-").replace(" ", "-")


def _name(text: str, info: ValidationInfo) -> str:
    text = " ".join(text.replace("\u200d", "").split())  # emoji are joined by an unprintable
    if not 0 < len(text) <= LONGEST_NAME or not text.isprintable():
        needs = f"{info.field_name} needs 1 to {LONGEST_NAME} printable characters"
        raise ValueError(f"{needs}: {quoted(text)}")
    return text


def _boards(text: str, info: ValidationInfo) -> tuple[Game, ...]:
    """`4,5` for `n`, and `classic; connect4` for `game`."""
    if info.field_name == "n":
        texts = [f"n={size}" for size in re.split(r"\s*[,;\s]\s*", text.strip())]
    else:
        texts = text.split(";")
    if len(texts) > MOST_BOARDS:
        raise ValueError(f"an event has at most {MOST_BOARDS} boards, not {len(texts)}")
    return tuple(dict.fromkeys(map(Game.parse, texts)))


def _path(text: str, info: ValidationInfo) -> Path:
    if not text.strip() or "\0" in text:
        raise ValueError(f"{info.field_name} needs a path, not {quoted(text)}")
    try:
        return Path(text.strip()).expanduser()
    except RuntimeError:  # it starts with a tilde, but names nobody's home
        return Path(text.strip())


def _options(options: dict[str, str]) -> dict[str, str]:
    """Each must travel as one line of the protocol."""
    for name, value in options.items():
        if not name.strip() or not f"{name}{value}".isprintable():
            raise ValueError(f"{quoted(f'{name}={value}')} is not an option: write NAME=VALUE")
    return {name.strip(): value.strip() for name, value in options.items()}


def _setting(default: object, metavar: str, about: str, *bounds: int) -> Any:
    lowest, highest = bounds or (None, None)
    return Field(default, title=metavar, description=about, ge=lowest, le=highest)


_Path = Annotated[Path | None, PlainValidator(_path)]
_Seconds = Annotated[float, Field(gt=0, le=_DAY, allow_inf_nan=False)]
_Boards = Annotated[tuple[Game, ...], PlainValidator(_boards)]
_Name = Annotated[str | None, PlainValidator(_name)]
_Format = Annotated[Literal["round-robin", "gauntlet", "swiss"], BeforeValidator(flag)]


class EngineSettings(BaseModel, extra="forbid", alias_generator=flag):
    """What can be set for everybody, or for one entrant."""

    depth: int | None = _setting(None, "D", "Replies to look at: 2D+1 plies.", 0, 4096)
    nodes: int | None = _setting(None, "N", "Nodes a move.", 1, 10**18)
    movetime: int | None = _setting(
        None, "MS", "Milliseconds a move [1000 if no limit is given].", 1, _DAY * 1000
    )
    tc: Annotated[TimeControl | None, PlainValidator(TimeControl.parse)] = _setting(
        None, "S+S", "A clock and its increment, as in 10+0.1."
    )
    memory: int = _setting(2048, "MB", "Memory cap for each engine, 0 for none [2048].", 0, 10**7)
    protocol: Annotated[Protocol, BeforeValidator(flag)] = _setting(
        "auto", "NAME", "What engines speak: velha, ugi or auto [auto]."
    )
    options: Annotated[dict[str, str], AfterValidator(_options)] = Field(default_factory=dict)

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """Read settings that were given together, as text. `ValueError` names the first fault."""
        try:
            settings = cls.model_validate(given)
        except ValidationError as error:
            raise cls._first_fault(error) from None
        for one, other in _RIVALS:
            if {one, other} <= settings.model_fields_set:
                raise ValueError(f"give {one} or {flag(other)}, not both")
        return settings

    @property
    def limits(self) -> Limits | None:
        limits = Limits(self.depth, self.nodes, self.movetime, self.tc)
        return None if limits == Limits() else limits

    def under(self, particular: "EngineSettings") -> Self:
        """`particular` wins. Its limits replace all of these, and so do its board and openings."""
        given = {name: getattr(particular, name) for name in particular.model_fields_set}
        groups = (group for group in (LIMITS, *_RIVALS) if given.keys() & group)
        replaced = {name for group in groups for name in group}
        kept = {name: getattr(self, name) for name in self.model_fields_set - replaced}
        options = self.options | particular.options
        return self.model_construct(None, **kept | given | {"options": options})

    @classmethod
    def _first_fault(cls, error: ValidationError) -> ValueError:
        fault = error.errors()[0]
        key, text, context = str(fault["loc"][0]), str(fault["input"]), fault.get("ctx", {})
        if fault["type"] == "value_error":
            return ValueError(context["error"])
        if fault["type"] == "literal_error":
            choices = context["expected"].replace("'", "").replace(" or", ",")
            return ValueError(f"{key} is one of {choices}, not {quoted(text)}")
        field = cls.model_fields[key.replace("-", "_")]
        if field.annotation is bool:
            return ValueError(f"{key} is true or false, not {quoted(text)}")
        if field.annotation is float:
            return ValueError(
                f"{key} needs seconds, above 0 and at most {_DAY}, not {quoted(text)}"
            )
        if context:
            lowest, highest = field.metadata
            return ValueError(
                f"{key} must be from {lowest.ge} to {highest.le}, not {printable(text, 60)}"
            )
        return ValueError(f"{key} needs a whole number, not {quoted(text)}")


class EntrantSettings(EngineSettings):
    command: tuple[str, ...] = ()
    name: _Name = None
    id: _Name = None
    version: _Name = None
    folder: _Path = None


class EventSettings(EngineSettings):
    n: _Boards = _setting((), "N", "N×N pegs of N beads [4].")
    game: _Boards = _setting(
        (), "SETTINGS", "Another board: classic, connect4, or 'width=5 length=5 height=1 k=4'."
    )
    games: int | None = _setting(
        None, "N", "Games for each pairing [match: 100; tournament: 2; SPRT: 100000].", 1, 10**7
    )
    openings: _Path = _setting(None, "FILE", "Openings to play, one list of moves a line.")
    opening_plies: int | None = _setting(
        None, "N", "Length of the random openings; 0 is the empty board [up to 4].", 0, 64
    )
    seed: int = _setting(0, "N", "Seed of the openings and of Swiss lots [0].", 0, 2**64)
    concurrency: int | None = _setting(
        None, "N", "Games at a time [1, or all a cluster's threads].", 1, 4096
    )
    margin: int = _setting(250, "MS", "How late a timed move may be [250].", 0, 10**6)
    move_cap: _Seconds = _setting(60.0, "S", "Seconds for a move under a depth or node limit [60].")
    startup: _Seconds = _setting(10.0, "S", "Seconds for an engine to get ready [10].")
    format: _Format = _setting(
        "round-robin",
        "FORMAT",
        "round-robin [default], gauntlet (the first meets the rest) or swiss.",
    )
    rounds: int | None = _setting(None, "N", "Rounds of a Swiss tournament [by its size].", 1, 1000)
    sandbox: bool = _setting(False, "", "Give each entrant its own folder only, and no network.")

    @property
    def boards(self) -> tuple[Game, ...]:
        return self.n or self.game or (Game(),)

    @property
    def board(self) -> Game:
        if self.boards[1:]:
            raise Mistake("this command takes one board at a time")
        return self.boards[0]

    @property
    def patience(self) -> Patience:
        return Patience(self.margin, self.move_cap, self.startup)


def unknown_key(name: str, known: Iterable[str]) -> ValueError:
    names = list(known)
    close = difflib.get_close_matches(name, names, n=1)
    advice = f"did you mean {close[0]}?" if close else f"there are {', '.join(names)}"
    return ValueError(f"unknown setting {quoted(name)}: {advice}")
