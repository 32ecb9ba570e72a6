"""What a console program has printed in one turn."""

import re
from typing import NamedTuple

_SHELL_COMPLAINT = re.compile(r"^(sh: .*not found|.*TERM environment.*)\n", re.MULTILINE)
"""After `system("cls")` and its like."""


class Output(NamedTuple):
    """What a program has printed, without escape codes. Nothing says which stream came first."""

    standard: str = ""
    errors: str = ""

    @property
    def whole(self) -> str:
        errors = _SHELL_COMPLAINT.sub("", self.errors)
        return f"{self.standard}\n{errors}" if errors else self.standard

    @property
    def prompt(self) -> str:
        """The line that the cursor is on, or else the last lines. Python prompts on `errors`."""
        streams = self.standard, _SHELL_COMPLAINT.sub("", self.errors)
        for text in reversed(streams):
            if unended := text.rpartition("\n")[2].strip():
                return unended
        return " ".join(text.rstrip().rpartition("\n")[2] for text in streams).strip()
