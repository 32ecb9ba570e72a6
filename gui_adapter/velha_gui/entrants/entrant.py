"""An entrant: a program, and the name and settings under which it plays."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, structs

from velha_gui.console import DIALOGUE_OPTION
from velha_gui.entrants import sandbox
from velha_gui.entrants.limits import Limits
from velha_gui.entrants.programs import EngineProgram, Program
from velha_protocol import Engine, EngineStartError
from velha_protocol.client import Protocol

_OUTSIDE_THE_SANDBOX = ("velha-engine", "velha-play")


class Entrant(Struct, frozen=True):
    name: str
    program: Program = EngineProgram()
    """It has no command if the entrant withdrew after a Swiss round had paired it."""
    folder: Path | None = None
    options: tuple[tuple[str, str], ...] = ()
    limits: Limits = Limits()
    memory: int = 0
    """Megabytes for the engine and all its children together; 0 for no cap."""
    protocol: Protocol = "auto"
    id: str | None = None
    """The student's id, for the grades."""
    version: str | None = None
    """When it changes, the entrant's games are played again."""
    is_sandboxed: bool = False
    sees_folder: bool = False
    """Whether the sandbox shows its whole folder, or only the files that its command names."""

    @property
    def has_withdrawn(self) -> bool:
        return not self.program.command

    def start(self, timeout: float, log: Callable[[str, str], None]) -> Engine:
        """Start its process on this machine. The caller can kill it even during `handshake`."""
        if self.has_withdrawn:
            raise EngineStartError("not started: it has withdrawn")
        program = self.program
        if self.is_sandboxed and program.command[0] not in _OUTSIDE_THE_SANDBOX:
            inside = sandbox.wrapped(program.command, self.folder or Path(), self.sees_folder)
            program = structs.replace(program, command=tuple(inside))  # the adapter stays outside
        return Engine(program.command_line, cwd=self.folder, timeout=timeout, log=log)

    def handshake(self, engine: Engine) -> None:
        """Do the protocol's handshake with the engine that `start` returned."""
        engine.handshake(self.protocol)
        engine.take_any_legal_move()

    def configure(self, engine: Engine) -> None:
        """Set its options, and ask an adapter to report the console program's dialogue."""
        dialogue = {DIALOGUE_OPTION: "true"} if DIALOGUE_OPTION in engine.options else {}
        engine.configure(dialogue | dict(self.options))
