"""What was said in one game: every line for `--log`, and the end of a console's dialogue."""

from collections import Counter, deque
from time import monotonic

from velha_gui.console import DIALOGUE_OPTION, DIALOGUE_PREFIX
from velha_protocol import Engine
from velha_protocol.text import printable

CHARACTERS_AN_ENGINE = 1_000_000
LONGEST_LINE = 2000
LONGEST_ANSWER = 200
_DIALOGUE = f"info string {DIALOGUE_PREFIX}"


class Dialogue:
    """The adapter passes on what is typed to its program and printed by it, if it is asked to."""

    def __init__(self, kept: int = 80) -> None:
        self.lines: deque[str] = deque(maxlen=kept)

    @staticmethod
    def options_for(engine: Engine) -> dict[str, str]:
        return {DIALOGUE_OPTION: "true"} if DIALOGUE_OPTION in engine.options else {}

    def takes(self, line: str) -> bool:
        """Keep a line from an engine if it is part of such a dialogue, and say whether it was."""
        if not line.startswith(_DIALOGUE):
            return False
        self.lines.append(printable(line.removeprefix(_DIALOGUE), 300))
        return True


class Transcript:
    """Once an engine has had its share, only the line before each command to it is kept."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._started = monotonic()
        self._characters: Counter[str] = Counter()
        self._held_back: tuple[str, str, float] | None = None

    def note(self, name: str, direction: str, line: str) -> None:
        """`direction` is `>` for a line sent to the engine, and `<` for one from it."""
        now = monotonic()
        if direction == ">":
            self._catch_up()
            self._add(now, name, direction, line)
        elif self._characters[name] < CHARACTERS_AN_ENGINE:
            self._characters[name] += self._add(now, name, direction, printable(line, LONGEST_LINE))
            if self._characters[name] >= CHARACTERS_AN_ENGINE:
                self._add(now, name, "!", "it has printed 1 MB: from here on, only its answers")
        else:
            self._held_back = name, line, now

    def text(self, stderr_of: dict[str, str]) -> str:
        self._catch_up()
        for name, stderr in stderr_of.items():
            if stderr:
                self.lines += ["", f"End of the standard error of {name}:"]
                self.lines += [f"    {printable(line)}" for line in stderr.splitlines()]
        return "".join(f"{line}\n" for line in self.lines)

    def _catch_up(self) -> None:
        if self._held_back:
            name, line, when = self._held_back
            self._add(when, name, "<", printable(line, LONGEST_ANSWER))
            self._held_back = None

    def _add(self, when: float, name: str, direction: str, line: str) -> int:
        self.lines.append(f"{when - self._started:9.3f} {name} {direction} {line}")
        return len(self.lines[-1])
