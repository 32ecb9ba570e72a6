"""What the adapter tells of its console program: the dialogue, and the fault that ended it."""

from collections import deque

from velha_gui.console import DIALOGUE_PREFIX, FAULT_PREFIX
from velha_protocol.text import printable

_DIALOGUE, _FAULT = (f"info string {prefix}" for prefix in (DIALOGUE_PREFIX, FAULT_PREFIX))


class ConsoleLog:
    """Of one game. It keeps the last `kept` lines."""

    def __init__(self, kept: int = 80) -> None:
        self.lines: deque[str] = deque(maxlen=kept)
        self.fault = ""

    def takes(self, line: str) -> bool:
        """Keep a line from an engine if it is one of the adapter's, and say whether it was."""
        if line.startswith(_DIALOGUE):
            self.lines.append(printable(line.removeprefix(_DIALOGUE), 300))
        elif line.startswith(_FAULT):
            self.fault = line.removeprefix(_FAULT)
        else:
            return False
        return True
