"""A tournament's class file, in TOML: settings at the top, then an `[[engine]]` table for each."""

import re
import tomllib
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.entrants import sandbox
from velha_gui.entrants.programs import ConsoleProgram, Program, parse_program
from velha_gui.errors import InputError
from velha_gui.files import read_text
from velha_gui.language import Phrase
from velha_gui.referee.config.event import MAX_ENTRANTS, check_entrant_count
from velha_gui.referee.config.settings import LIMITS, EntrantSettings, EventSettings, flag
from velha_gui.validation import errors_in, refuse_unknown
from velha_protocol.client import split_command
from velha_protocol.text import printable, quoted

LEFT_OUT = "left-out"
"""Tables that `enter` writes for submissions that do not play. Their `why` is for the teacher."""

_LARGEST_MB = 2
_MAX_DOTS = 8
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{_MAX_DOTS + 1}}}")
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^\\]|\\.)*?(?:"{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_SHARED_KEYS = [*EventSettings.keys(), "limits"]
_ENTRANT_KEYS = ["command", *EntrantSettings.keys(), "limits", "dialect"]


def read_class_file(path: Path) -> tuple[EventSettings, list[EntrantSettings]]:
    """The shared settings and each entrant's. Paths in the file start from the file's folder."""
    with errors_in(path, InputError):
        top = keys_as_flags(load_toml(path))
        left_out = top.pop(LEFT_OUT, None)
        tables = top.pop("engine", None)
        if tables is None and left_out:
            raise ValueError("no entrants: every submission is left out")
        if tables is None:
            strays = "".join(f" (not {quoted(key)})" for key in top if key.startswith("engine"))
            raise ValueError(f"no entrants: give each an [[engine]] table{strays}")
        if len(_tables(tables, "engine")) > MAX_ENTRANTS:  # before the work of reading them
            check_entrant_count(len(tables))
        shared = _shared(top)
    if shared.openings:
        shared = replace(shared, openings=path.parent / shared.openings)
    return shared, [_entrant(table, number, path) for number, table in enumerate(tables, start=1)]


def read_shared_settings(path: Path) -> EventSettings:
    """Only the settings at the top of a class file, which may have no entrants yet."""
    with errors_in(path, InputError):
        top = keys_as_flags(load_toml(path))
        for key in ("engine", LEFT_OUT):
            _tables(top.pop(key, []), key)
        return _shared(top)


def _shared(top: dict[str, Any]) -> EventSettings:
    """A class file lists other people's programs, so the sandbox is on unless it says otherwise."""
    return EventSettings.parse({"sandbox": True} | _texts(top, _SHARED_KEYS))


def sandbox_reminder(path: Path, settings: EventSettings, given: EventSettings) -> Phrase | None:
    """What to say if the class file turns off a sandbox that would work.

    Velha 0.1 wrote `sandbox = false` by itself, in the same way as a teacher's own choice.
    """
    if settings.sandbox or "sandbox" in given.given or sandbox.why_unavailable():
        return None
    return Phrase(
        "The programs run with all your rights, because {path} says sandbox = false. "
        "The sandbox works on this machine: delete that line to use it.",
        {"path": printable(str(path))},
    )


def is_class_file(argument: str) -> bool:
    """Tell a class file from an engine's command such as `./bot settings.toml`."""
    return argument.lower().endswith(".toml") and (" " not in argument or Path(argument).is_file())


def class_text(path: Path) -> str:
    text = read_text(path).replace("\xa0", " ")
    if len(text) > _LARGEST_MB << 20:
        raise ValueError(f"it is larger than the limit of {_LARGEST_MB} MB")
    if _DEEP_KEY.search(_TEXT_OR_COMMENT.sub("s", text)):  # such a key is very slow to parse
        raise ValueError(f"a key has more than the limit of {_MAX_DOTS} dots")
    return text


def _tables(value: object, key: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(table, dict) for table in value):
        raise ValueError(f"write [[{key}]], with double brackets, above each entrant")
    return value


def load_toml(path: Path) -> dict[str, Any]:
    text = class_text(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        advice = ""
        if "“" in text or "”" in text:
            advice = '; write straight quotes ("), not curly ones'
        elif "\\" in str(error) or "hex" in str(error):
            advice = "; put a path with backslashes in single quotes"
        raise ValueError(f"not valid TOML: {error}{advice}") from None


def _entrant(table: dict[str, Any], number: int, path: Path) -> EntrantSettings:
    name = f" ({printable(str(table['name']), 60)})" if "name" in table else ""
    with errors_in(f"{path}, engine {number}{name}", InputError):
        table = keys_as_flags(table)
        if misplaced := [key for key in table if key in _SHARED_KEYS and key not in _ENTRANT_KEYS]:
            raise ValueError(f"{misplaced[0]} is for everybody: put it above the first [[engine]]")
        command, dialect = table.pop("command", None), table.pop("dialect", None)
        table.pop("why", None)
        own = EntrantSettings.parse(_texts(table, _ENTRANT_KEYS))
        if not (isinstance(command, str | list) and all(isinstance(w, str) for w in command)):
            raise ValueError('it needs a command, as in command = "python3 bot.py"')
        folder = path.parent / (own.folder or "")
        program = parse_program(split_command(command, folder / own.workdir))
        if dialect is not None:
            program = _with_dialect(program, keys_as_flags(_table(dialect, "dialect")))
        return replace(own, program=program, folder=folder)


def _with_dialect(program: Program, table: dict[str, Any]) -> ConsoleProgram:
    if isinstance(program, ConsoleProgram):
        raise ValueError("with a dialect, the command is the program's own, without velha-adapter")
    with errors_in("dialect"):
        return ConsoleProgram.speaking(Dialect.from_table(table), program.command)


def _texts(table: dict[str, Any], known: list[str]) -> dict[str, object]:
    """Each value is read as if it had been typed on the command line."""
    options = _table(table.pop("options", {}), "options")
    limits = keys_as_flags(_table(table.pop("limits", {}), "limits"))
    refuse_unknown(limits, LIMITS)
    refuse_unknown(table, known)
    if twice := sorted(limits.keys() & table.keys()):
        raise ValueError(f"{twice[0]} is given twice")
    texts = {key: _text(value, key) for key, value in (table | limits).items()}
    options = {name: _text(value, f"option {quoted(name)}") for name, value in options.items()}
    return {**texts, "options": options}


def keys_as_flags(table: dict[str, Any]) -> dict[str, Any]:
    renamed: dict[str, Any] = {}
    for key, value in table.items():
        if flag(key) in renamed:
            raise ValueError(f"{quoted(flag(key))} is given in two spellings")
        renamed[flag(key)] = value
    return renamed


def _table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key} needs a table, as in {key} = {{ name = value }}")
    return value


def _text(value: object, key: str) -> str:
    if isinstance(value, list) and key in ("n", "game"):
        return ";".join(_text(each, f"each {key}") for each in value)
    if isinstance(value, list | dict):
        raise ValueError(f"{key} needs one value, not a list or a table")
    if isinstance(value, float) and value.is_integer():  # as in nodes = 1e6
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)
