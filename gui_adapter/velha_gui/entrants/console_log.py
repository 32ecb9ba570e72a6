"""What the adapter reports about its console program: the dialogue, and any fault."""

from collections import deque

from velha_gui.console import DIALOGUE_PREFIX, FAULT_PREFIX
from velha_protocol.text import printable

_DIALOGUE, _FAULT = (f"info string {prefix}" for prefix in (DIALOGUE_PREFIX, FAULT_PREFIX))


class ConsoleLog:
    """The log of one game. It keeps only the last `kept` lines."""

    def __init__(self, kept: int = 80) -> None:
        self.lines: deque[str] = deque(maxlen=kept)
        self.fault = ""

    def takes(self, line: str) -> bool:
        """Store the line if it is one of the adapter's reports. Return whether it was one."""
        if line.startswith(_DIALOGUE):
            self.lines.append(printable(line.removeprefix(_DIALOGUE), 300))
        elif line.startswith(_FAULT):
            self.fault = line.removeprefix(_FAULT)
        else:
            return False
        return True
