"""One run of a program on trial, whose dialect is only a guess."""

import re
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from velha_gui.console import SANDBOX_FAILED
from velha_gui.console.conversation import Conversation, ProgramError
from velha_gui.console.discovery.words import Topic, plain
from velha_protocol import Game

_SECONDS_FOR_A_SPLASH = 3.0
_LINES_QUOTED = 14


class SandboxError(Exception):
    """The sandbox did not start, so the run says nothing about the program."""


@dataclass
class ProgramOnTrial:
    """The program, and what all its runs have shown."""

    command: Sequence[str]
    folder: Path
    game: Game
    depth: int
    is_sandboxed: bool = False
    reply: dict[str, str] = field(default_factory=dict)
    reads_visibly: bool | None = None
    slowest: float = 0.0
    has_hung: bool = False

    @property
    def timeout(self) -> float:
        """Generous until it first hangs. After that, a hang most likely means a wrong guess."""
        return max(2.0 if self.has_hung else 12.0, 3 * self.slowest)


class Run(Conversation):
    def __init__(self, program: ProgramOnTrial) -> None:
        """Raises `ProgramError` if the program cannot be started."""
        self._dialogue: deque[str] = deque(maxlen=_LINES_QUOTED)
        self.printed = ""
        self.breakdown: ProgramError | None = None
        """A crash, a hang or a flood."""
        self._program = program
        super().__init__(program.command, self._learn_reply, self._dialogue.append, program.folder)
        self._wait()
        deadline = time.monotonic() + _SECONDS_FOR_A_SPLASH
        while program.reads_visibly is not False and time.monotonic() < deadline:
            if self.seen_reading or self.is_over:
                break
            self._wait()
        program.reads_visibly = program.reads_visibly or self.seen_reading

    @property
    def is_over(self) -> bool:
        return self.breakdown is not None or self.has_exited

    def answer(self, *lines: str) -> None:
        for line in lines:
            if not self.is_over:
                self.type(line)
                self._wait()

    def last_lines(self) -> str:
        """The end of the dialogue. A crash or a hang may print nothing, so it is named."""
        self.show()
        ending = [f"[{self.breakdown.what}]"] if self.breakdown else []
        return "\n".join([*self._dialogue, *ending])

    def _wait(self) -> None:
        started, timeout = time.monotonic(), self._program.timeout

        def keep_time() -> None:
            if time.monotonic() > started + timeout:
                self._program.has_hung = True
                raise self.error(f"asked nothing for {timeout:.0f} s")

        try:
            self.wait_for_prompt(keep_time)
        except ProgramError as error:
            self.breakdown = error
            return
        self._program.slowest = max(self._program.slowest, time.monotonic() - started)
        self.printed = f"{self.printed}\n{self.output.whole}"[:20_000]
        if self.terminal.exit_status:
            self.breakdown = self.exit_error()
            if self._program.is_sandboxed and self.terminal.exit_status == SANDBOX_FAILED:
                raise SandboxError(self.output.whole.strip())

    def _learn_reply(self, prompt: str) -> str | None:
        """Answer a pause or a confirmation, which can come at any time, and remember the reply."""
        pause = Topic.PAUSE.is_in(prompt) and not Topic.YES_OR_NO.is_in(prompt)
        if pause and not re.search(r"[,(]\s*[xy\d]|digite|type|padrao|default", plain(prompt)):
            line = ""
        elif Topic.CONFIRM.is_in(prompt) and (yes := Topic.YES_OR_NO.search(prompt)):
            line = yes[1]
        else:
            return None
        self._program.reply[max(re.split(r"[\d{}^$]+", prompt), key=len).strip(" .,:()[]")] = line
        return line
