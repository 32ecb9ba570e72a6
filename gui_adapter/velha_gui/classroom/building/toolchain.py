"""Before a student is blamed, a program of our own is built and run in the same way.

If that fails too, the fault is the machine's: a compiler without its headers, say, or a Java that
cannot start.
"""

import tempfile
from pathlib import Path

from velha_gui.classroom.building.builds import Builder
from velha_gui.entrants.blame import why_it_fails
from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.programs import EngineProgram
from velha_gui.entrants.sandbox import View
from velha_gui.errors import Failure

_PROGRAMS = {
    "C": ("main.c", '#include <stdio.h>\nint main(void) { puts("ok"); }'),
    "C++": ("main.cpp", '#include <iostream>\nint main() { std::cout << "ok"; }'),
    "Java": ("Main.java", "class Main { public static void main(String[] words) {} }"),
    "Python": ("main.py", "import random\nprint(random.random())"),
}


def require_working(language: str, place: Path, is_sandboxed: bool, memory: int) -> None:
    """Raise `Failure` unless a correct program in this language works in a folder of `place`."""
    name, source = _PROGRAMS[language]
    with tempfile.TemporaryDirectory(dir=place, prefix=".trying-") as scratch:
        folder = Path(scratch)
        (folder / name).write_text(f"{source}\n")
        [built] = Builder(folder, is_sandboxed).candidates()
        if built.unbuilt:
            cause = built.unbuilt.evidence or str(built.unbuilt)
            raise Failure(f"this machine cannot build a correct {language} program: {cause}")
        program = EngineProgram(built.command)
        ours = Entrant(
            name, program, folder, memory=memory, is_sandboxed=is_sandboxed, view=View(folder)
        )
        if cause := why_it_fails(ours):
            raise Failure(f"this machine cannot run a correct {language} program: {cause}")
