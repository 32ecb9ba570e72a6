"""One run of a program on trial, whose dialect is only a guess."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from velha_gui.console.conversation import Conversation, ProgramError
from velha_gui.console.discovery.words import Topic, plain
from velha_gui.console.terminal import Output

_SECONDS_FOR_A_SPLASH = 3.0
_LINES_KEPT = 400


@dataclass
class Subject:
    """The program, and what all its runs have shown."""

    command: Sequence[str]
    folder: Path
    n: int
    depth: int
    reply: dict[str, str] = field(default_factory=dict)
    reads_visibly: bool | None = None
    slowest: float = 0.0
    has_hung: bool = False

    @property
    def patience(self) -> float:
        """Long the first time, since it may be slow. After that, a hang is a wrong guess."""
        return max(2.0 if self.has_hung else 12.0, 3 * self.slowest)


class Run:
    def __init__(self, subject: Subject) -> None:
        """Raises `ProgramError` if the program cannot be started."""
        self.dialogue: list[str] = []
        self.printed = ""
        self.breakdown: ProgramError | None = None
        """A crash, a hang or a flood."""
        self._subject = subject
        self._talk = Conversation(subject.command, self._reply_to, self._note, subject.folder)
        self._hear_out()
        deadline = time.monotonic() + _SECONDS_FOR_A_SPLASH
        while subject.reads_visibly is not False and time.monotonic() < deadline:
            if self._talk.seen_reading or self.is_over:
                break
            self._hear_out()
        subject.reads_visibly = subject.reads_visibly or self._talk.seen_reading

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
                self._hear_out()

    def last_words(self) -> str:
        self._talk.show()
        return "\n".join(self.dialogue[-14:])

    def _hear_out(self) -> None:
        started, patience = time.monotonic(), self._subject.patience

        def keep_time() -> None:
            if time.monotonic() > started + patience:
                self._subject.has_hung = True
                raise self._talk.error(f"asked nothing for {patience:.0f} s")

        try:
            self._talk.hear_out(keep_time)
        except ProgramError as error:
            self.breakdown = error
            return
        self._subject.slowest = max(self._subject.slowest, time.monotonic() - started)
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
        self._subject.reply[max(re.split(r"[\d{}^$]+", prompt), key=len).strip(" .,:()[]")] = line
        return line

    def _note(self, line: str) -> None:
        self.dialogue = [*self.dialogue[-_LINES_KEPT:], line]
