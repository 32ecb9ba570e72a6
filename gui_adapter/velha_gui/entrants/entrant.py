"""An entrant: a program, and the name and settings under which it plays."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, structs

from velha_gui.console import DIALOGUE_OPTION
from velha_gui.entrants import sandbox
from velha_gui.entrants.limits import Limits
from velha_gui.entrants.memory import with_heap_size
from velha_gui.entrants.presence import require_present
from velha_gui.entrants.programs import EngineProgram, Program
from velha_protocol import Engine, EngineProtocolError, EngineStartError
from velha_protocol.client import Protocol
from velha_protocol.text import printable, quoted

_OUTSIDE_THE_SANDBOX = (("velha-engine",), ("velha-play",))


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
    """The student's id, for the marks and the feedback."""
    version: str | None = None
    """When it changes, the entrant's games are played again."""
    is_sandboxed: bool = False
    view: sandbox.View = sandbox.View()
    """The files that are its own. The sandbox shows it no others."""

    @property
    def is_in_sandbox(self) -> bool:
        return self.is_sandboxed and self.program.command[:1] not in _OUTSIDE_THE_SANDBOX

    @property
    def has_withdrawn(self) -> bool:
        return not self.program.command

    def start(self, timeout: float, log: Callable[[str, str], None]) -> Engine:
        """Start its process on this machine. The caller can kill it even during `handshake`."""
        if self.has_withdrawn:
            raise EngineStartError("not started: it has withdrawn")
        program = structs.replace(self.program, command=self.launch())  # the adapter stays outside
        environment = with_heap_size(os.environ, self.memory)
        return Engine(
            program.command_line, cwd=self.folder, timeout=timeout, log=log, environment=environment
        )

    def launch(self) -> tuple[str, ...]:
        """The command that starts the program itself, in the sandbox if that is on."""
        command = self.program.command
        require_present(command, self.folder, self.is_in_sandbox)
        if not self.is_in_sandbox:
            return command
        return tuple(sandbox.wrapped(command, self.folder or Path(), self.view, self.memory))

    def handshake(self, engine: Engine) -> None:
        """Do the protocol's handshake with the engine that `start` returned."""
        engine.handshake(self.protocol)
        engine.take_any_legal_move()

    def configure(self, engine: Engine) -> None:
        """Set its options, and ask an adapter to report the console program's dialogue."""
        dialogue = {DIALOGUE_OPTION: "true"} if DIALOGUE_OPTION in engine.options else {}
        engine.configure(dialogue | dict(self.options))
        # An engine may ignore an unknown option in silence, and a match would then test nothing.
        declared = {name.lower() for name in engine.options}
        for name, _ in self.options if declared else ():
            if name.lower() not in declared:
                known = printable(", ".join(engine.options), 200)
                raise EngineProtocolError(f"it has no option {quoted(name)}, only {known}")
