"""One run of a program on trial, whose dialect is only a guess."""

import math
import re
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from velha_gui.console import SANDBOX_FAILED
from velha_gui.console.conversation import Conversation, ProgramError
from velha_gui.console.dialect import Dialect
from velha_gui.console.discovery.setups.answer import Answer, Setup
from velha_gui.console.discovery.setups.question import Question
from velha_gui.console.discovery.words import Topic
from velha_protocol import Color, Game

_LINES_QUOTED = 40
_RUNS_OF_A_SLEEPER = 4
_CHANCE = re.compile(r"rand|shuffle|secrets|mt19937|time|clock", re.IGNORECASE)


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
    move_cap: float = 20.0
    source: str = ""
    """Its code, if we have it. Like the words of a prompt, it only suggests what to try."""
    pauses: dict[str, str | None] = field(default_factory=dict)
    """The reply to each prompt that looks like a pause; None once it has proved to be no pause."""
    slowest: float = 0.0
    hangs: int = 0
    timeouts: int = 0
    """Those of the hangs that lasted as long as a move may take."""
    is_patient: bool = False
    seconds_in_runs: float = 0.0
    waited: float = 0.0
    """The seconds for which we have waited for its answers."""
    slept: float = 0.0
    """Those of them in which it has not worked."""

    @property
    def runs_at_once(self) -> int:
        """A program that mostly sleeps, as in an animation, can play several games at no cost."""
        return _RUNS_OF_A_SLEEPER if self.slept > max(1, self.waited / 2) else 1

    @property
    def timeout(self) -> float:
        """In CPU seconds. While we only guess, a long silence most likely means a wrong guess."""
        return min(self.move_cap, math.inf if self.is_patient else max(4.0, 3 * self.slowest))

    @property
    def may_draw_lots(self) -> bool:
        return not self.source or _CHANCE.search(self.source) is not None

    @property
    def mistakes(self) -> int:
        """How many prompts we have wrongly taken for a pause."""
        return list(self.pauses.values()).count(None)

    @property
    def cpu_seconds(self) -> float:
        """A clock of our own work and the program's. It does not count the time that it sleeps."""
        return time.process_time() + self.seconds_in_runs

    def lines_of(self, answers: Sequence[Answer]) -> list[str]:
        dialect = Dialect(start=tuple(answer.chosen() for answer in answers))
        return dialect.answers(self.game, Color.BLACK, self.depth)


class Run(Conversation):
    def __init__(
        self, program: ProgramOnTrial, setup: Setup, reply: Mapping[str, str] | None
    ) -> None:
        """Start it with the arguments of `setup`. Raises `ProgramError` if it cannot start.

        If `reply` is None, we reply to nothing by ourselves, not even to a pause.
        """
        self._dialogue: deque[str] = deque(maxlen=_LINES_QUOTED)
        self.printed = ""
        self.breakdown: ProgramError | None = None
        """A crash, a hang or a flood."""
        self.has_hung = False
        arguments = program.lines_of([each for each in setup if each.is_argument])
        self.timeout = program.timeout if arguments else program.move_cap
        self.seconds = 0.0
        """The CPU time that it has used."""
        self._program, self._replies, self._tried_pause = program, reply, ""
        command = [*program.command, *arguments]
        super().__init__(command, self._reply_line, self._dialogue.append, program.folder)
        self._wait()  # nothing that we have typed can be at fault yet
        self.timeout = program.timeout

    @property
    def is_over(self) -> bool:
        return self.breakdown is not None or self.has_exited

    def answer(self, *lines: str) -> None:
        for line in lines:
            if not self.is_over:
                self.type(line)
                self._wait()

    def give(self, *answers: Answer) -> None:
        self.answer(*self._program.lines_of([each for each in answers if not each.is_argument]))

    def last_lines(self) -> str:
        """The end of the dialogue. A crash or a hang may print nothing, so it is named."""
        self.show()
        ending = [f"[{self.breakdown.what}]"] if self.breakdown else []
        return "\n".join([*filter(str.strip, self._dialogue), *ending])

    def close(self) -> None:
        super().close()
        self._program.seconds_in_runs += self.terminal.cpu_seconds
        self.terminal.cpu_seconds = 0

    def _wait(self) -> None:
        deadline = deadline_in(max(self._program.move_cap, 3 * self.timeout))
        started, slept = time.monotonic(), self.terminal.seconds_asleep

        def keep_time() -> None:
            if (
                self.terminal.cpu_seconds > self.seconds + self.timeout
                or time.monotonic() > deadline
            ):
                self.has_hung = True
                self._program.hangs += 1
                self._program.timeouts += self.timeout >= self._program.move_cap
                raise self.error(f"asked nothing for {self.timeout:.0f} s or more")
            if self._is_stuck_on_text():
                raise self.error("repeats its prompt without end", "endless-prompt")

        try:
            self.wait_for_prompt(keep_time)
        except ProgramError as error:
            self.breakdown = error
        spent = max(0, self.terminal.cpu_seconds - self.seconds)
        self.seconds += spent
        self._program.waited += time.monotonic() - started
        self._program.slept += self.terminal.seconds_asleep - slept
        if self._tried_pause and self.is_over:
            self._program.pauses[self._tried_pause] = None
        self._tried_pause = ""
        if self.breakdown:
            return
        self._program.slowest = max(self._program.slowest, spent)
        self.printed = f"{self.printed}\n{self.terminal.latest_output.whole}"[:20_000]
        if self.terminal.exit_status:
            self.breakdown = self.exit_error()
            if self._program.is_sandboxed and self.terminal.exit_status == SANDBOX_FAILED:
                raise SandboxError(self.output.whole.strip())

    def _is_stuck_on_text(self) -> bool:
        """`scanf` fails for ever on what is not a number. A few lines then repeat without end."""
        is_text = re.search(r"[^\d ]", self._typed or "")
        if self._program.is_patient or not (is_text and self.terminal.is_cut):
            return False
        return len({*self.terminal.latest_output.whole.splitlines()[1:-1]}) < 5

    def _reply_line(self, prompt: str) -> str | None:
        """A pause or a confirmation can come at any time. We keep a reply if it works."""
        if self._replies is None:
            return None
        pauses, key = self._program.pauses, reply_key(prompt)
        if (line := Dialect(reply=tuple(self._replies.items())).reply_to(prompt)) is not None:
            return line
        if key and key == self._tried_pause:  # it asks again
            pauses[key] = None
        if key and key not in pauses:
            options = list(Question.at_end_of(self.terminal.latest_output).options)
            if Topic.CONFIRM.is_in(prompt) and options:
                pauses[key], self._tried_pause = options[0], key
            elif Topic.PAUSE.is_in(prompt) and not re.search(r"\d|\w ?/ ?\w|\b\w, ?\w\b", prompt):
                pauses[key], self._tried_pause = "", key
        return pauses.get(key)


def deadline_in(seconds: float) -> float:
    """It is later on a busy machine, so that no program is blamed for waiting for a core."""
    load = psutil.getloadavg()[0] / (psutil.cpu_count() or 1)
    return time.monotonic() + seconds * max(1, load)


def reply_key(prompt: str) -> str:
    """The words by which a dialect's `reply` knows this prompt."""
    return max(re.split(r"[\d{}^$\n]+", prompt), key=len).strip(" .,:()[]>")
