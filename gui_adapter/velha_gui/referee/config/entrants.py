"""From the settings to the entrants: their names, and what each may see in the sandbox."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.limits import Limits
from velha_gui.entrants.names import names_for
from velha_gui.entrants.sandbox import View
from velha_gui.referee.config.settings import EntrantSettings, EventSettings


def entrant_names(own: list[EntrantSettings]) -> list[str]:
    """A byte of a command that is not UTF-8 becomes `?`, as it does in a record."""
    lines = (each.program.command_line for each in own)
    commands = [[word.encode(errors="replace").decode() for word in line] for line in lines]
    return names_for(commands, [each.name for each in own])


def make_entrants(
    shared: EventSettings, own: list[EntrantSettings], private: Sequence[Path]
) -> dict[str, Entrant]:
    """`private` holds the paths that the sandbox shows to nobody."""
    entrants = {}
    for name, each, view in zip(entrant_names(own), own, _views(own, private), strict=True):
        both = shared.overridden_by(each)
        folder = (each.folder / each.workdir).absolute() if each.folder else None
        both.check_board_options(shared.boards)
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
            view=view,
        )
    return entrants


def _views(own: list[EntrantSettings], private: Sequence[Path]) -> list[View]:
    """An entrant gets its folder, unless that contains another's folder or a `private` path.

    Of a folder that several share, it does not get the others' programs.
    """
    places = [*private, *filter(None, (each.folder for each in own))]
    closed = {parent for path in places for parent in path.resolve().parents}
    closed |= {path.resolve() for path in private}
    programs = list(map(_program_file, own))
    programs_in = defaultdict(set)
    for program in filter(None, programs):
        for parent in program.parents:
            programs_in[parent].add(program)

    def view(folder: Path | None, program: Path | None) -> View:
        if not folder or folder.resolve() in closed:
            return View()
        ours = {folder.resolve(), *folder.resolve().parents}
        ours |= {program, *program.parents} if program else set()
        theirs = (path for each in programs_in[folder.resolve()] for path in (each, *each.parents))
        return View(folder.absolute(), frozenset(theirs) - ours)

    return [view(each.folder, program) for each, program in zip(own, programs, strict=True)]


def _program_file(entrant: EntrantSettings) -> Path | None:
    """The first file or subfolder of its folder that its command names."""
    folder = (entrant.folder or Path()).resolve()
    paths = (folder / entrant.workdir / word for word in entrant.program.command)
    named = (path.resolve() for path in paths if os.path.exists(path))  # noqa: PTH110 (it raises)
    return next((path for path in named if folder in path.parents), None)
