"""An entrant's running engine, and what is remembered of it in case it fails."""

import shlex
from collections import deque
from pathlib import Path
from time import monotonic

from velha_gui.referee.config.event import Entrant
from velha_gui.referee.games.transcript import Dialogue, Transcript
from velha_gui.referee.games.usage import Family
from velha_protocol import Engine, EngineError, Game
from velha_protocol.client import describe_exit
from velha_protocol.text import printable

LAST_LINES = 10
LONGEST_LINE = 300


class Player:
    """It has no engine until `start`, and may then play one game after another."""

    def __init__(self, entrant: Entrant, run: str) -> None:
        self.entrant = entrant
        self.run = run
        self.engine: Engine | None = None
        self.family: Family | None = None
        self.transcript: Transcript | None = None
        self.complaint: str | None = None
        """Why the referee killed the engine, if it did."""
        self.shook_hands = False
        self.games = self._strays = 0
        self.idle_since = monotonic()
        self.last_move_ms = float("inf")
        self._greeting: list[str] = []
        self._sent: list[str] = []
        self._heard: deque[str] = deque(maxlen=LAST_LINES)
        self._dialogue = Dialogue()

    def start(self, timeout: float) -> Engine:
        """Start the process. It can be killed from now on, even during `greet`."""
        entrant = self.entrant
        self.complaint, self.games, self._greeting, self._sent = None, 0, [], []
        self._heard.clear()
        self._dialogue = Dialogue()
        self.shook_hands, self._strays = False, 0
        self.engine = Engine(entrant.launch(), cwd=entrant.folder, timeout=timeout, log=self._note)
        self.family = Family(self.engine.pid)
        return self.engine

    def greet(self) -> None:
        assert self.engine
        self.engine.handshake(self.entrant.protocol)
        self.engine.take_any_legal_move()
        self.shook_hands = True
        self.family = Family(self.engine.pid)  # a UGI engine may have had to start again
        self.engine.configure(Dialogue.options_for(self.engine) | dict(self.entrant.options))
        self._greeting, self._sent = self._sent, []

    def new_game(self, game: Game) -> Engine:
        assert self.engine
        self._sent, self._dialogue = [], Dialogue()
        self.games += 1
        self.engine.new_game(game)
        return self.engine

    def take_stray_moves(self) -> int:
        """How many have come since this was last asked."""
        before, self._strays = (
            self._strays,
            self.engine.stray_moves if self.engine else self._strays,
        )
        return self._strays - before

    def enforce_memory_cap(self) -> None:
        """Called from the watching thread."""
        cap, family = self.entrant.memory, self.family
        if cap and family and not self.complaint and (used := family.megabytes()) > cap:
            self.complaint = f"killed at {used:.0f} MB, above the memory cap of {cap} MB"
            self.kill()

    def kill(self) -> None:
        """Safe from any thread."""
        if engine := self.engine:
            engine.kill()

    def close(self) -> None:
        engine = self.engine
        if engine:
            engine.close()
        self.engine = self.family = None

    def post_mortem(self, error: EngineError) -> list[str]:
        """What its author needs in order to see the fault again."""
        status = error.exit_status
        ending = "none, it did not exit by itself"
        if status is not None:
            ending = f"{status} (it {describe_exit(status)})"
        return [
            f"Exit status: {ending}",
            f"Earlier games in the same process: {max(0, self.games - 1)}",
            "",
            "Last lines of its standard output:",
            *(f"    {printable(line)}" for line in self._heard),
            "",
            "End of its standard error:",
            *(f"    {printable(line)}" for line in error.stderr.splitlines()),
            "",
            *self._console_dialogue(),
            f"To reproduce it{', outside the sandbox' * self.entrant.is_sandboxed}:",
            "",
            f"cd {shlex.quote(str(self.entrant.folder or Path.cwd()))}",
            f"{shlex.join(self.entrant.command)} <<'END'",
            *self._greeting,
            *self._sent,
            "END",
        ]

    def _console_dialogue(self) -> list[str]:
        lines = [f"    {line}" for line in self._dialogue.lines]
        return (
            ["End of its console dialogue, with what we typed after >:", *lines, ""]
            if lines
            else []
        )

    def _note(self, direction: str, line: str) -> None:
        if direction == ">":
            self._sent.append(line)
        elif not self._dialogue.takes(line):
            self._heard.append(line[:LONGEST_LINE])
        if self.transcript:
            self.transcript.note(self.entrant.name, direction, line)
