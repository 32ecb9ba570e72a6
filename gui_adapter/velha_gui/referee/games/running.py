"""An entrant's running engine, and what is remembered of it in case it fails."""

import shlex
from collections import deque
from collections.abc import Iterable, Mapping
from pathlib import Path
from time import monotonic

from velha_gui.entrants.console_log import ConsoleLog
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.faults import Fault, diagnose
from velha_gui.referee.games.resources import ProcessTree
from velha_gui.referee.games.transcript import Transcript
from velha_protocol import Engine, EngineError, Game
from velha_protocol.client import describe_exit
from velha_protocol.text import printable

LAST_LINES = 10
LONGEST_LINE = 300


class RunningEntrant:
    """It has no engine until `start`, and may then play one game after another."""

    def __init__(self, entrant: Entrant, run: str) -> None:
        self.entrant = entrant
        self.run = run
        self.engine: Engine | None = None
        self.tree: ProcessTree | None = None
        self.transcript: Transcript | None = None
        self.over_memory: str | None = None
        """The forfeit's detail, if the engine was killed for using too much memory."""
        self.shook_hands = False
        self.games = self._strays = 0
        self.idle_since = monotonic()
        self.last_move_ms = float("inf")
        self._setup_lines: list[str] = []
        self._sent: list[str] = []
        self._received: deque[str] = deque(maxlen=LAST_LINES)
        self._console = ConsoleLog()

    def start(self, timeout: float) -> Engine:
        """Start the process. It can be killed from now on, even during `handshake`."""
        self.over_memory, self.games, self._setup_lines, self._sent = None, 0, [], []
        self._received.clear()
        self._console = ConsoleLog()
        self.shook_hands, self._strays = False, 0
        self.engine = self.entrant.start(timeout, self._note)
        self.tree = ProcessTree(self.engine.pid, self.entrant.program.is_console)
        return self.engine

    def handshake(self, engine: Engine) -> None:
        self.entrant.handshake(engine)
        self.shook_hands = True
        # A UGI engine may have had to start again.
        self.tree = ProcessTree(engine.pid, self.entrant.program.is_console)
        self.entrant.configure(engine)
        self._setup_lines, self._sent = self._sent, []

    def new_game(self, game: Game, options: Mapping[str, int]) -> Engine:
        assert self.engine
        self._sent, self._console = [], ConsoleLog()
        self.games += 1
        self.engine.configure(options)
        self.engine.new_game(game)
        return self.engine

    def take_stray_moves(self) -> int:
        """The number of extra `bestmove` lines since the last call."""
        before = self._strays
        self._strays = self.engine.stray_moves if self.engine else before
        return self._strays - before

    def enforce_memory_cap(self) -> None:
        """Called from the pool's monitoring thread."""
        cap, tree = self.entrant.memory, self.tree
        if cap and tree and not self.over_memory and (used := tree.megabytes_above(cap)):
            self.over_memory = f"killed at {used:.0f} MB, above the memory cap of {cap} MB"
            self.kill()

    def kill(self) -> None:
        """Safe from any thread."""
        if engine := self.engine:
            engine.kill()

    def close(self) -> None:
        if engine := self.engine:
            engine.close()
        self.engine = self.tree = None

    def diagnose(self, error: EngineError, game: Game) -> Fault:
        if self.over_memory:
            return Fault.MEMORY
        return diagnose(error, self.entrant, game, self._console.fault)

    def fault_report(self, error: EngineError) -> list[str]:
        """What its author needs in order to see the fault again."""
        status, dialogue = error.exit_status, self._console.lines
        ending = "none, it did not exit by itself"
        if status is not None:
            ending = f"{status} (it {describe_exit(status)})"
        typed = _section("End of its console dialogue, with what we typed after >:", dialogue)
        return [
            f"Exit status: {ending}",
            f"Earlier games in the same process: {max(0, self.games - 1)}",
            *([str(self.entrant.view)] if self.entrant.is_in_sandbox else []),
            "",
            *_section("Last lines of its standard output:", self._received),
            *_section("End of its standard error:", error.stderr.splitlines()),
            *(typed if dialogue else []),
            f"To reproduce it{', outside the sandbox' * self.entrant.is_sandboxed}:",
            "",
            f"cd {shlex.quote(str(self.entrant.folder or Path.cwd()))}",
            f"{shlex.join(self.entrant.program.command_line)} <<'END'",
            *self._setup_lines,
            *self._sent,
            "END",
        ]

    def _note(self, direction: str, line: str) -> None:
        if direction == ">":
            self._sent.append(line)
        elif not self._console.takes(line):
            self._received.append(line[:LONGEST_LINE])
        if self.transcript:
            self.transcript.note(self.entrant.name, direction, line)


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    return [heading, *(f"    {printable(line)}" for line in lines), ""]
