"""Which files make up an entrant's program.

They are the files that its command and its options name, the files that those name in turn, and
all the files in its folder if the folder is its own.
"""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from velha_gui.entrants.entrant import Entrant
from velha_gui.entrants.names import is_launcher

MAX_FILES = 5000
"""A folder with more files holds more than one program, and is not read."""

_CODE = re.compile(
    r"\.(py|pyz|c|h|cc|cpp|hpp|java|class|jar|m?js|rb|pl|lua|sh|so|dll|exe|nnue)$|\bnetwork$"
)
_NO_PART = re.compile(r"^\.|^__pycache__$|~$|\.log$")
"""Hidden files, caches, an editor's backups and logs."""
_SCRIPT_BYTES = 1 << 20
_WORD = re.compile(r"[\w.~/+-]+")
_QUOTED = re.compile(r"""["']([\w./ +-]{1,200})["']""")
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|[\w., ]+)", re.MULTILINE)
_SHELL = re.compile(r"#!.*\b(ba|z|da)?sh\b")
_MODULE_ENDINGS = (".py", "/__init__.py", "/__main__.py", ".class")


def is_code(path: Path) -> bool:
    """Whether this is a kind of file that a program is made of, and does not write as it plays."""
    return bool(_CODE.search(path.name)) or (not path.suffix and os.access(path, os.X_OK))


def program_files(entrant: Entrant, private: Collection[Path] = ()) -> set[str]:
    """Each path is absolute, or starts where it runs. `private` ones are left out."""
    folder = entrant.folder or Path()
    top = None if entrant.view.hidden else entrant.view.folder
    own = list(islice(_walk(top), MAX_FILES + 1)) if top else []
    found = {os.path.relpath(path, folder) for path in own} if len(own) <= MAX_FILES else set()
    waiting, tried = list(_named_by(entrant)), set[str]()
    while waiting and len(tried) < 20 * MAX_FILES:
        name = os.path.normpath(waiting.pop())
        if name in tried:
            continue
        tried.add(name)
        with suppress(OSError, ValueError):  # most words are not the name of any file
            path = folder / name
            if path.is_file() and not any(map(path.resolve().is_relative_to, private)):
                found |= set() if path.suffix == ".log" else {name}
                waiting += _named_in(path, Path(name).parent)
    return found


def our_engine_files() -> list[Path]:
    """What `velha-engine` is made of: its code, its networks, its book and its proofs."""
    package = find_spec("velha_engine")
    folders = (package and package.submodule_search_locations) or ()
    files = (path for folder in folders for path in _walk(Path(folder)))
    return sorted(path for path in files if path.suffix != ".c")  # a build leaves those behind


def _walk(folder: Path) -> Iterator[Path]:
    for place, folders, files in os.walk(folder):
        is_an_event = "event.json" in files and "games.jsonl" in files
        folders[:] = [name for name in folders if not (is_an_event or _NO_PART.search(name))]
        yield from (
            Path(place, name) for name in files if not (is_an_event or _NO_PART.search(name))
        )


def _named_by(entrant: Entrant) -> Iterator[str]:
    """Interpreters and Velha's own commands belong to the system, and may be upgraded."""
    if entrant.has_withdrawn:
        return
    program, *arguments = entrant.program.command
    if not is_launcher(Path(program).name) and not program.startswith("velha-"):
        yield program if os.path.dirname(program) else shutil.which(program) or program  # noqa: PTH120
    elif Path(program).parent == Path():
        yield program  # a student's own `./node`
    texts = [*arguments, *(value for _, value in entrant.options)]
    words = [word for text in texts for word in _WORD.findall(text)]
    yield from (*texts, *(text.partition("=")[2] for text in texts))
    yield from (word for word in words if not is_launcher(Path(word).name))
    if is_launcher(Path(program).name):  # as in `python -m bot`, or `java -cp build Main`
        folder = entrant.folder or Path()
        roots = [".", *(word for word in words if os.path.isdir(folder / word))]  # noqa: PTH112
        yield from (f"{root}/__main__.py" for root in roots[1:])
        yield from (name for root in roots for word in words for name in _modules(root, word))


def _modules(root: str | Path, module: str) -> Iterator[str]:
    """The files that may hold a module of Python or a class of Java."""
    path = Path(root, *module.split("."))
    return (f"{path}{ending}" for ending in _MODULE_ENDINGS)


def _named_in(path: Path, beside: Path) -> Iterator[str]:
    """What a script or a class may load. A binary is passed over: it names its sources too."""
    if not is_code(path):
        return
    with path.open("rb") as file:
        text = file.read(_SCRIPT_BYTES).decode(errors="replace")
    roots = {beside, *beside.parents[:2], Path()}
    if path.suffix == ".class":
        classes = set(_WORD.findall(text.replace("$", "+")))
        yield from (f"{root / name.replace('+', '$')}.class" for root in roots for name in classes)
    elif path.suffix == ".sh" or _SHELL.match(text):
        words = _WORD.findall(re.sub(r"(?m)(^|\s)#.*", "", text))
        yield from (word for word in words if not is_launcher(Path(word).name))
        yield from (str(beside / word.lstrip("/")) for word in words)  # after `$(dirname $0)`
    elif "\0" not in text:
        names = _QUOTED.findall(text)
        names += [name + path.suffix for name in names if name.startswith("./")]  # JavaScript
        yield from (str(root / name) for root in (beside, Path()) for name in names)
        for package, imported in _IMPORT.findall(text):
            parts = [package, *(f"{package}.{name}" for name in _WORD.findall(imported))]
            yield from (name for root in roots for part in parts for name in _modules(root, part))
