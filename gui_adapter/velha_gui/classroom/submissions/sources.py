"""The source files of a submission, and those among them that start a program."""

import re
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.submissions.attempts import superseded
from velha_protocol.files import decode

LANGUAGES = {".c": "C", ".java": "Java", ".py": "Python"}
LANGUAGES |= dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), "C++")
MAKEFILES = ("Makefile", "makefile", "GNUmakefile")

_MAX_SOURCE_BYTES = 1 << 20
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_MAIN = re.compile(r"\bmain\s*\(")
_READS_INPUT = re.compile(r"scanf|\bcin\b|fgets|getline|System\.in|\binput\s*\(|stdin|\bserve\(")
_GAME_WORDS = re.compile(r"board|tabuleiro|laud|jogada|move|käik|readyok|\bserve\(", re.IGNORECASE)
_LIKELY_NAME = re.compile(
    r"main|principal|velha|3d|jogo|game|engine|bot|app|trabalho|minimax|negamax|alpha.?beta",
    re.IGNORECASE,
)
_UNLIKELY_NAME = re.compile(
    r"test|old|antig|backup|copia|copy|gui|setup|bench|2d|random|aleat|dummy|ex[ae]mpl|starter",
    re.IGNORECASE,
)
_TEST_LIBRARY = re.compile(
    r"^[ \t]*(import (static )?(org\.)?(junit|testng)|(import|from) (unittest|pytest)\b"
    r"|# *include *[<\"](gtest/|gmock/|catch2?[./]|doctest\.|CUnit/|criterion/|cmocka\.|unity\.))",
    re.MULTILINE,
)
_TEST_NAME = re.compile(r"[Tt]est(e?s?|_.*|[A-Z].*)|.*(_test|Test)e?s?")


class Source(NamedTuple):
    path: Path
    """Relative to the submission's folder."""
    language: str
    text: str

    @property
    def is_test(self) -> bool:
        return bool(_TEST_LIBRARY.search(self.text) or _TEST_NAME.fullmatch(self.path.stem))

    @property
    def java_class(self) -> str:
        """The full name of the top-level class that holds `main`."""
        package = re.search(r"^\s*package\s+([\w.]+)", self.text, re.MULTILINE)
        before = self.text[: main.start()] if (main := _MAIN.search(self.text)) else ""
        outer = [
            match[1]
            for match in re.finditer(r"\bclass\s+(\w+)", before)
            if before.count("{", 0, match.start()) <= before.count("}", 0, match.start())
        ]
        return (f"{package[1]}." if package else "") + (outer or [self.path.stem])[-1]


def is_source(name: str) -> bool:
    return Path(name).suffix.lower() in LANGUAGES or name in MAKEFILES


def sources_in(folder: Path) -> list[Source]:
    found = []
    for path in sorted(folder.rglob("*")):
        language = "C++" if path.suffix == ".C" else LANGUAGES.get(path.suffix.lower())
        if language and path.is_file() and "CMakeFiles" not in path.parts:
            with path.open("rb") as file:
                text = decode(file.read(_MAX_SOURCE_BYTES))
            text = text if language == "Python" else _COMMENT.sub(" ", text)
            found.append(Source(path.relative_to(folder), language, text))
    return found


def argument(path: Path) -> str:
    """A name that starts with a dash or an at sign would be taken for an option."""
    return ("" if str(path)[0].isalnum() else "./") + str(path)


def is_unlikely(path: Path) -> bool:
    """Whether its name suggests a test, an old version or a sparring partner."""
    return bool(_UNLIKELY_NAME.search(str(path)))


class Sources:
    """The source files of one submission."""

    def __init__(self, folder: Path) -> None:
        self.all = sources_in(folder)
        scripts = (each for each in self.all if each.language == "Python" and not each.is_test)
        self._imported = _imported_names("\n".join(each.text for each in scripts))
        self._starters = {each.path for each in self.all if self._is_main(each)}
        mains = [each for each in self.all if each.path in self._starters]
        self._superseded = superseded(self._starters)
        games = [each for each in mains if not _TEST_LIBRARY.search(each.text)]
        self.main_files = sorted(games or mains, key=self._rank)
        """The files that start a program. The most likely to be the game comes first."""

    def others(self, main: Source) -> list[Source]:
        """The files that may belong to the same program. C and C++ count as one language."""
        others = (each for each in self.all if each.path not in self._starters)
        return [each for each in others if each.language[0] == main.language[0]]

    def text_of(self, main: Source) -> str:
        """The text of a whole program. A Python program has only the modules that it imports."""
        others = [each for each in self.others(main) if not each.is_test]
        if main.language != "Python":
            return "\n".join(each.text for each in (main, *others))
        parts = [main]
        others = [each for each in self.all if each.language == "Python"]
        for part in parts:
            imported = _imported_names(part.text)
            parts += [each for each in others if _module(each) in imported and each not in parts]
        return "\n".join(each.text for each in parts)

    def _is_main(self, source: Source) -> bool:
        if source.language != "Python":
            return bool(_MAIN.search(source.text))
        is_module = source.path.stem == "__init__" or _module(source) in self._imported
        return "__main__" in source.text or not is_module

    def _rank(self, main: Source) -> tuple[bool | int, ...]:
        text = self.text_of(main)
        is_game = _READS_INPUT.search(text) and _GAME_WORDS.search(text)
        return (
            is_unlikely(Path(main.path.name)) + is_unlikely(main.path.parent) + (not is_game),
            not is_game,
            not _READS_INPUT.search(text),
            not _LIKELY_NAME.search(main.path.stem),
            main.path in self._superseded,
            -len(text),
        )


def _module(source: Source) -> str:
    return source.path.parent.name if source.path.stem == "__init__" else source.path.stem


def _imported_names(text: str) -> set[str]:
    lines = re.findall(r"^[ \t]*(?:from|import)\b(.*)", text, re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(lines)))
