"""`spsa.json`: what a run tunes, and how far it has come."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from velha_gui.authoring.spsa.variables import Variable
from velha_gui.errors import InputError
from velha_gui.files import read_stored
from velha_gui.referee.config.event import Event
from velha_gui.referee.storage.versions import Version
from velha_protocol.rules import format_moves

FORMAT = 1
DEFAULT_GAMES = 10_000

_Count = Annotated[int, Meta(ge=0)]


class State(Struct, kw_only=True):
    format: Literal[1]
    settings: dict[str, object]
    """All that must be the same when the run is resumed, apart from the variables."""
    variables: list[Variable]
    games: Annotated[int, Meta(ge=1)] = DEFAULT_GAMES
    rate: float | None = None
    versions: dict[str, Version] = {}
    """The engine's files, as they were when it played."""
    played: _Count = 0
    """The games of finished pairs."""
    forfeits: _Count = 0
    values: dict[str, float]
    history: list[tuple[int, dict[str, float]]] = []
    """Some earlier `played` and `values`, which show whether the values have settled."""

    def __post_init__(self) -> None:
        if self.values.keys() != {each.name for each in self.variables}:
            raise ValueError("each variable needs a value")

    @property
    def options(self) -> dict[str, int]:
        return {name: round(value) for name, value in self.values.items()}


def continued(path: Path, event: Event, variables: list[Variable]) -> State:
    """The state in this file, which must be of the same run; or else a new one."""
    values = {each.name: each.start for each in variables}
    new = State(format=1, settings=_settings(event), variables=variables, values=values)
    if not path.exists():
        return new
    stored = read_stored(path, FORMAT, State, "Choose another --out.")
    changed = [key for key, value in new.settings.items() if stored.settings.get(key) != value]
    changed += ["--vary"] * (stored.variables != variables)
    if changed:
        raise InputError(
            f"{path} is of a run that differs in {', '.join(changed)}. "
            "Repeat its command, or choose another --out"
        )
    return stored


def _settings(event: Event) -> dict[str, object]:
    [(game, openings)], entrant = event.boards.items(), next(iter(event.entrants.values()))
    return {
        "engine": list(entrant.program.command_line),
        "options": dict(entrant.options),
        "limits": str(entrant.limits),
        "board": str(game),
        "openings": list(map(format_moves, openings.listed)) or openings.plies,
        "seed": event.seed,
    }
