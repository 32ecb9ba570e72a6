"""Names for entrants that were given none, or were given the same name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

LONGEST_NAME = 60

INTERPRETER = re.compile(r"(python|pypy)[\d.]*|py|node|java|ruby|perl|(ba|z|da)?sh")
_LAUNCHER = re.compile(rf"{INTERPRETER.pattern}|env|velha-adapter")
_ARGUMENT = re.compile(r"-|\w+=|\d+$")
SCRIPT_SUFFIX = re.compile(r"\.(py|js|jar|rb|pl|sh|exe|out)$", re.IGNORECASE)


def names_for(commands: Sequence[Sequence[str]], given: Sequence[str | None]) -> list[str]:
    """A different name for each entrant: the one given, or else one made from its command."""
    names = [name or _program(command) for command, name in zip(commands, given, strict=True)]
    namesakes = defaultdict(list)
    for command, name, own in zip(commands, names, given, strict=True):
        if not own:
            namesakes[name].append(command)
    return _numbered(
        [
            own or _with_differences(name, command, namesakes[name])
            for command, name, own in zip(commands, names, given, strict=True)
        ]
    )


def is_launcher(name: str) -> bool:
    """Whether a program of this name only runs another one, as `python3` does."""
    return bool(_LAUNCHER.fullmatch(name.removesuffix(".exe")))


def _program(command: Sequence[str]) -> str:
    """The program's name: for `python3 -u bots/corner.py` it is `corner`."""
    words = command[command.index("--") + 1 :] if "--" in command[:-1] else command
    for word in words:
        name = SCRIPT_SUFFIX.sub("", PurePath(word).name)
        if name and not _ARGUMENT.match(word) and not is_launcher(name):
            return name
    return PurePath(command[0]).name or "entrant"


def _with_differences(name: str, command: Sequence[str], namesakes: list[Sequence[str]]) -> str:
    """Add the words in which this command differs from those of the same program."""
    own = [word for word in command if any(word not in other for other in namesakes)]
    words = [SCRIPT_SUFFIX.sub("", "/".join(PurePath(word).parts[-2:])) for word in own]
    words = [word for word in words if not word.startswith("-")]
    if not any(PurePath(word).name == name for word in words):
        words.insert(0, name)
    return " ".join(" ".join(words).split())[:LONGEST_NAME].strip()


def _numbered(names: list[str]) -> list[str]:
    """The second `corner` becomes `corner #2`."""
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name} #{number}"
        unique.append(candidate)
    return unique
