"""Every line to and from the engines in one game, for `--log`."""

from collections import Counter
from time import monotonic

from velha_protocol.text import printable

MAX_CHARACTERS = 1_000_000
LONGEST_LINE = 2000
LONGEST_ANSWER = 200


class Transcript:
    """After `MAX_CHARACTERS` from an engine, only its last line before each command is kept."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._started = monotonic()
        self._characters: Counter[str] = Counter()
        self._held_back: tuple[str, str, float] | None = None

    def note(self, name: str, direction: str, line: str) -> None:
        """`direction` is `>` for a line sent to the engine, and `<` for one from it."""
        now = monotonic()
        if direction == ">":
            self._add_held_back()
            self._add(now, name, direction, line)
        elif self._characters[name] < MAX_CHARACTERS:
            self._characters[name] += self._add(now, name, direction, printable(line, LONGEST_LINE))
            if self._characters[name] >= MAX_CHARACTERS:
                self._add(now, name, "!", "it has printed 1 MB: from here on, only its answers")
        else:
            self._held_back = name, line, now

    def text(self, stderr_of: dict[str, str]) -> str:
        self._add_held_back()
        for name, stderr in stderr_of.items():
            if stderr:
                self.lines += ["", f"End of the standard error of {name}:"]
                self.lines += [f"    {printable(line)}" for line in stderr.splitlines()]
        return "".join(f"{line}\n" for line in self.lines)

    def _add_held_back(self) -> None:
        if self._held_back:
            name, line, when = self._held_back
            self._add(when, name, "<", printable(line, LONGEST_ANSWER))
            self._held_back = None

    def _add(self, when: float, name: str, direction: str, line: str) -> int:
        self.lines.append(f"{when - self._started:9.3f} {name} {direction} {line}")
        return len(self.lines[-1])
