"""Stand-ins for the headers and functions of Windows that console games use."""

import re
import shutil
from pathlib import Path

from velha_gui.classroom.submissions.sources import Source, argument

_HERE = Path(__file__).parent
_INCLUDE = re.compile(r'#\s*include\s*[<"](conio2?\.h|dos\.h|windows\.h)[>"]', re.IGNORECASE)
_NEEDS_NO_HEADER = {"scanf_s", "strupr", "strlwr", "getch", "getche"}
_OPTIONAL = re.compile(r"defined NEEDS_(\w+)|#ifdef NEEDS_(\w+)")


class StandIn:
    """For the program that has this text, with that of its headers."""

    def __init__(self, text: str) -> None:
        own = {*Source(Path(), "C", text).defined_names, *re.findall(r"#\s*define\s+(\w+)", text)}
        self._lacking = set(re.findall(r"(\w+)\s*\(", text)) - own
        self._spellings = set(_INCLUDE.findall(text))
        has_calls = self._lacking & _NEEDS_NO_HEADER and "curses.h" not in text  # which has getch
        self.is_needed = bool(self._spellings or has_calls)

    def write(self, submission: Path, folder: Path) -> Source:
        """Put the headers in this `folder` of the submission. Returns their functions' source."""
        for path in _HERE.glob("*.[ch]"):
            shutil.copyfile(path, submission / folder / path.name)
        for name in self._spellings:
            if not (path := submission / folder / name).exists():
                header = "windows.h" if name.lower() == "windows.h" else "conio.h"
                path.write_text(f'#include "{header}"\n')
        return Source(folder / "library.c", "C", "")

    def options(self, folder: Path) -> list[str]:
        """For the compiler of each of the program's files."""
        headers = "".join(path.read_text() for path in _HERE.glob("*.h"))
        needed = self._lacking.intersection(map("".join, _OPTIONAL.findall(headers)))
        macros = (f"-DNEEDS_{name}" for name in sorted(needed))
        return ["-idirafter", argument(folder), "-include", argument(folder / "library.h"), *macros]
