"""What a console program has printed in one turn."""

import re
from typing import NamedTuple

_SHELL_COMPLAINT = re.compile(r"^(sh: .*not found|.*TERM environment.*)\n", re.MULTILINE)
"""What the shell prints when a program calls `system("cls")` or `system("clear")`."""


class Output(NamedTuple):
    """Standard output and standard error, without escape codes. Their order is not known."""

    standard: str = ""
    errors: str = ""

    @property
    def whole(self) -> str:
        errors = _SHELL_COMPLAINT.sub("", self.errors)
        return f"{self.standard}\n{errors}" if errors else self.standard

    @property
    def prompt(self) -> str:
        """The line that the cursor is on, or else the last lines. Python may prompt on stderr."""
        streams = self.standard, _SHELL_COMPLAINT.sub("", self.errors)
        for text in reversed(streams):
            if unended := text.rpartition("\n")[2].strip():
                return unended
        return " ".join(text.rstrip().rpartition("\n")[2] for text in streams).strip()
