"""One run of a program on trial, whose dialect is only a guess."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from velha_gui.console.conversation import Conversation, ProgramError
from velha_gui.console.discovery.words import Topic, plain
from velha_gui.console.output import Output
from velha_protocol import Game

_SECONDS_FOR_A_SPLASH = 3.0
_LINES_KEPT = 400


@dataclass
class ProgramOnTrial:
    """The program, and what all its runs have shown."""

    command: Sequence[str]
    folder: Path
    game: Game
    depth: int
    reply: dict[str, str] = field(default_factory=dict)
    reads_visibly: bool | None = None
    slowest: float = 0.0
    has_hung: bool = False

    @property
    def timeout(self) -> float:
        """Long the first time, since it may be slow. After that, a hang is a wrong guess."""
        return max(2.0 if self.has_hung else 12.0, 3 * self.slowest)


class Run:
    def __init__(self, program: ProgramOnTrial) -> None:
        """Raises `ProgramError` if the program cannot be started."""
        self.dialogue: list[str] = []
        self.printed = ""
        self.breakdown: ProgramError | None = None
        """A crash, a hang or a flood."""
        self._program = program
        self._talk = Conversation(program.command, self._reply_to, self._note, program.folder)
        self._wait_for_prompt()
        deadline = time.monotonic() + _SECONDS_FOR_A_SPLASH
        while program.reads_visibly is not False and time.monotonic() < deadline:
            if self._talk.seen_reading or self.is_over:
                break
            self._wait_for_prompt()
        program.reads_visibly = program.reads_visibly or self._talk.seen_reading

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._talk.close()

    @property
    def output(self) -> Output:
        return self._talk.output

    @property
    def is_over(self) -> bool:
        return self.breakdown is not None or self._talk.has_exited

    def type(self, *lines: str) -> None:
        for line in lines:
            if not self.is_over:
                self._talk.type(line)
                self._wait_for_prompt()

    def last_words(self) -> str:
        self._talk.show()
        return "\n".join(self.dialogue[-14:])

    def _wait_for_prompt(self) -> None:
        started, timeout = time.monotonic(), self._program.timeout

        def keep_time() -> None:
            if time.monotonic() > started + timeout:
                self._program.has_hung = True
                raise self._talk.error(f"asked nothing for {timeout:.0f} s")

        try:
            self._talk.wait_for_prompt(keep_time)
        except ProgramError as error:
            self.breakdown = error
            return
        self._program.slowest = max(self._program.slowest, time.monotonic() - started)
        self.printed = f"{self.printed}\n{self.output.whole}"[:20_000]
        if self._talk.terminal.exit_status:
            self.breakdown = self._talk.exit_error()

    def _reply_to(self, prompt: str) -> str | None:
        """Pauses and confirmations can come anywhere, so they are learnt as they come."""
        pause = Topic.PAUSE.is_in(prompt) and not Topic.YES_OR_NO.is_in(prompt)
        if pause and not re.search(r"[,(]\s*[xy\d]|digite|type|padrao|default", plain(prompt)):
            line = ""
        elif Topic.CONFIRM.is_in(prompt) and (
            yes := re.search(Topic.YES_OR_NO.value, plain(prompt))
        ):
            line = yes[1]
        else:
            return None
        self._program.reply[max(re.split(r"[\d{}^$]+", prompt), key=len).strip(" .,:()[]")] = line
        return line

    def _note(self, line: str) -> None:
        self.dialogue = [*self.dialogue[-_LINES_KEPT:], line]
