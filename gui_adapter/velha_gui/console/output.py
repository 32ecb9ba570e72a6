"""What a console program has printed in one turn."""

import re
from typing import NamedTuple

from velha_gui.console.screen import Row

NOISE = re.compile(r"^(sh: .*not found|.*TERM environment.*|Picked up \w+: .*)\n", re.MULTILINE)
"""What the shell prints for `system("cls")` or `system("clear")`, and Java for its options."""


class Output(NamedTuple):
    """Standard output and standard error, without escape codes. Their order is not known."""

    standard: str = ""
    errors: str = ""
    rows: tuple[Row, ...] = ()
    """Both, as they looked on the screen. There are none unless the screen is watched."""

    @property
    def whole(self) -> str:
        errors = NOISE.sub("", self.errors)
        return f"{self.standard}\n{errors}" if errors else self.standard

    @property
    def prompt(self) -> str:
        """The line that the cursor is on, or else the last lines. Python may prompt on stderr."""
        streams = self.standard, NOISE.sub("", self.errors)
        for text in reversed(streams):
            if unended := text.rpartition("\n")[2].strip():
                return unended
        return " ".join(text.rstrip().rpartition("\n")[2] for text in streams).strip()

    @property
    def question(self) -> str:
        """The prompt without its numbers, so that it stays the same from one move to the next."""
        return re.sub(r"[\d\W]*\d[\d\W]*", " ", self.prompt).strip()
