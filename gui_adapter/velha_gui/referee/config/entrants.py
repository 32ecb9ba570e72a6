"""From the settings to the entrants: their names, and what each may see in the sandbox."""

from collections.abc import Sequence
from pathlib import Path

from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Limits
from velha_gui.entrants.names import names_for
from velha_gui.referee.config.settings import EntrantSettings, EventSettings


def entrant_names(own: list[EntrantSettings]) -> list[str]:
    return names_for([each.program.command_line for each in own], [each.name for each in own])


def make_entrants(
    shared: EventSettings, own: list[EntrantSettings], private: Sequence[Path]
) -> dict[str, Entrant]:
    """The sandbox hides a folder that contains another entrant's folder or a `private` path."""
    places = [*private, *filter(None, (each.folder for each in own))] if shared.sandbox else []
    hidden = {parent for path in places for parent in path.resolve().parents}
    hidden |= {path.resolve() for path in private}
    entrants = {}
    for name, each in zip(entrant_names(own), own, strict=True):
        both, folder = shared.overridden_by(each), each.folder.absolute() if each.folder else None
        entrants[name] = Entrant(
            name=name,
            program=each.program,
            folder=folder,
            options=tuple(both.options.items()),
            limits=both.limits or Limits(movetime=1000),
            memory=both.memory,
            protocol=both.protocol,
            id=each.id,
            version=each.version,
            is_sandboxed=shared.sandbox,
            sees_folder=bool(shared.sandbox and folder and folder.resolve() not in hidden),
        )
    return entrants
