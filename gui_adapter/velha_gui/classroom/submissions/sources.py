"""The source files of a submission, and those among them that start a program."""

import ast
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from velha_gui.classroom.submissions.attempts import superseded
from velha_protocol.files import decode

LANGUAGES = {".c": "C", ".java": "Java", ".py": "Python"}
LANGUAGES |= dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), "C++")
MAKEFILES = ("Makefile", "makefile", "GNUmakefile")
BUILD_FOLDER = "velha-build"

_MAX_SOURCE_BYTES = 1 << 20
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_MAIN = re.compile(r"\bmain\s*\(")
_READS_INPUT = re.compile(
    r"scanf|\bcin\b|fgets|getline|getchar|System\.(in|console)|\b(raw_)?input\s*\(|stdin|\bserve\("
)
_WINDOW = re.compile(
    r"^[ \t]*(?:import|from|# *include) *[<\"]?"
    r"(javafx|javax\.swing|java\.awt|pygame|[Tt]kinter|turtle|PyQt\d|kivy|SDL|SFML|raylib|GL/|gtk)",
    re.MULTILINE,
)
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
_FUNCTION = re.compile(r"\bdef\s+(\w+)|\w[ \t*&]+(\w+)\s*\([^;{}()]*\)\s*\{")
_GAME_WORDS = re.compile(r"board|tabuleiro|laud|jogada|move|käik|readyok|\bserve\(", re.IGNORECASE)
_LIKELY_NAME = re.compile(
    r"main|principal|velha|3d|jogo|game|engine|bot|app|trabalho|minimax|negamax|alpha.?beta",
    re.IGNORECASE,
)
_UNLIKELY_NAME = re.compile(
    r"test|old|antig|backup|copia|copy|gui|setup|bench|2d|random|aleat|weak|dummy|ex[ae]mpl|starter",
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
    def defined_names(self) -> set[str]:
        """The names by which other code may refer to it: its own, its types' and its functions'."""
        functions = (name for pair in _FUNCTION.findall(self.text) for name in pair)
        return {self.path.stem, *_TYPE.findall(self.text), *functions}

    @property
    def required_modules(self) -> Iterator[str]:
        """The modules that a Python file imports under no condition."""
        for statement in _statements(self.text) or ():
            if isinstance(statement, ast.Import):
                yield from (each.name.partition(".")[0] for each in statement.names)
            elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                yield statement.module.partition(".")[0]

    @property
    def package(self) -> str:
        """Its Java package, if it has one."""
        match = re.search(r"^\s*package\s+([\w.]+)", self.text, re.MULTILINE)
        return match[1] if match and self.language == "Java" else ""

    @property
    def package_root(self) -> Path:
        """The folder from which the folders of its package start."""
        folders = tuple(self.package.split("."))
        is_in_place = self.path.parent.parts[-len(folders) :] == folders
        return self.path.parents[len(folders) if is_in_place else 0]

    def distance_to(self, folder: Path) -> tuple[int, int, Path]:
        """A key to sort folders by: the steps up from this file, and then the steps down."""
        steps = Path(os.path.relpath(folder, self.path.parent)).parts
        return steps.count(".."), len(steps), folder

    @property
    def java_class(self) -> str:
        """The full name of the top-level class that holds `main`."""
        before = self.text[: main.start()] if (main := _MAIN.search(self.text)) else ""
        outer = [
            match[1]
            for match in re.finditer(r"\bclass\s+(\w+)", before)
            if before.count("{", 0, match.start()) <= before.count("}", 0, match.start())
        ]
        return (f"{self.package}." if self.package else "") + (outer or [self.path.stem])[-1]


def is_source(name: str) -> bool:
    return Path(name).suffix.lower() in LANGUAGES or name in MAKEFILES


def is_header(name: str) -> bool:
    return Path(name).suffix.lower() in (".h", ".hh", ".hpp", ".hxx", ".h++")


def sources_in(folder: Path, top: Path = Path()) -> list[Source]:
    """Those under `top`, which is a path from `folder`."""
    found = []
    for path in sorted((folder / top).rglob("*")):
        language = "C++" if path.suffix == ".C" else LANGUAGES.get(path.suffix.lower())
        is_generated = {"CMakeFiles", BUILD_FOLDER}.intersection(
            path.relative_to(folder / top).parts
        )
        if language and path.is_file() and not is_generated:
            with path.open("rb") as file:
                text = decode(file.read(_MAX_SOURCE_BYTES))
            text = text if language == "Python" else _COMMENT.sub(" ", text)
            found.append(Source(path.relative_to(folder), language, text))
    return found


def reads_input(text: str) -> bool:
    return bool(_READS_INPUT.search(text))


def window_library(text: str) -> str | None:
    """The library with which a program opens a window, if it uses one."""
    return match[1].rstrip("/") if (match := _WINDOW.search(text)) else None


def argument(path: Path) -> str:
    """A name that starts with a dash or an at sign would be taken for an option."""
    return ("" if str(path)[0].isalnum() else "./") + str(path)


def is_unlikely(path: Path) -> bool:
    """Whether its name suggests a test, an old version or a sparring partner."""
    return bool(_UNLIKELY_NAME.search(str(path)))


class Sources:
    """The source files of one submission."""

    def __init__(self, folder: Path, top: Path = Path()) -> None:
        """Only the files under `top` count. All paths start from `folder`."""
        self.top, self.all = top, sources_in(folder, top)
        headers = (path for path in (folder / top).rglob("*") if is_header(path.name))
        self.headers = [path.relative_to(folder) for path in headers if path.is_file()]
        self.module_names = {part.removesuffix(".py") for s in self.all for part in s.path.parts}
        scripts = (each for each in self.all if each.language == "Python" and not each.is_test)
        self._imported = _imported_names("\n".join(each.text for each in scripts))
        self._starters = {each.path for each in self.all if self._is_main(each)}
        mains = [each for each in self.all if each.path in self._starters]
        self._superseded = superseded(each.path for each in self.all)
        games = [each for each in mains if not _TEST_LIBRARY.search(each.text)]
        self.main_files = sorted(games or mains, key=self._rank)
        """The files that start a program. The most likely to be the game comes first."""
        self.superseded_folders = superseded({each.path.parent for each in self.all})

    def others(self, main: Source) -> list[Source]:
        """The files that may belong to the same program. C and C++ count as one language."""
        others = (each for each in self.all if each.path not in {*self._starters, main.path})
        return self._nearest_first(main, others)

    def parts_of(self, main: Source) -> list[Source]:
        """`main` and the files that it uses. For C and C++, only the linker can narrow them."""
        if main.language not in ("Python", "Java"):
            return [main, *(each for each in self.others(main) if not each.is_test)]
        files = self._nearest_first(main, self.all)
        offers = [(each, _offered_names(each)) for each in files]
        parts, found = [main], _offered_names(main)
        for part in parts:
            wanted = _wanted_names(part)
            for each, names in offers:
                if (names & wanted) - found:
                    parts.append(each)
                    found |= names
        return parts

    def text_of(self, main: Source) -> str:
        """The text of a whole program."""
        return "\n".join(each.text for each in self.parts_of(main))

    def _nearest_first(self, main: Source, files: Iterable[Source]) -> list[Source]:
        def rank(each: Source) -> tuple[object, ...]:
            is_old = each.path in self._superseded
            is_spare = each.is_test or is_unlikely(Path(each.path.name))
            return main.distance_to(each.path.parent)[:2], is_spare, is_old

        return sorted((each for each in files if each.language[0] == main.language[0]), key=rank)

    def _is_main(self, source: Source) -> bool:
        """A Python file needs no `__main__`. One that others import must also act."""
        if source.language != "Python":
            return bool(_MAIN.search(source.text))
        statements = _statements(source.text)
        if self._is_module(source):
            return any(map(_is_action, statements or ())) and reads_input(source.text)
        return statements is None or any(map(_calls_something, statements))

    def _is_module(self, source: Source) -> bool:
        is_imported = source.path.stem == "__init__" or _module(source) in self._imported
        return source.language == "Python" and is_imported and "__main__" not in source.text

    def _rank(self, main: Source) -> tuple[bool | int, ...]:
        text = self.text_of(main)
        is_game = reads_input(text) and _GAME_WORDS.search(text)
        return (
            _only_assigns(main),
            is_unlikely(Path(main.path.name)) + is_unlikely(main.path.parent) + (not is_game),
            not is_game,
            not reads_input(text),
            bool(window_library(text)),
            self._is_module(main),
            not _LIKELY_NAME.search(main.path.stem),
            main.path in self._superseded,
            -len(text),
        )


@lru_cache(maxsize=256)
def _statements(text: str) -> list[ast.stmt] | None:
    """Those at the top of a Python file. None if it has a syntax error."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return parse_python(text).body
    return None


def parse_python(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # such as of a backslash in a drawing
        return ast.parse(text)


def _calls_something(statement: ast.stmt) -> bool:
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return not is_definition and any(isinstance(each, ast.Call) for each in ast.walk(statement))


def _only_assigns(source: Source) -> bool:
    """Such a script is seldom the program, though `game = Game()` may start one."""
    statements = _statements(source.text) if source.language == "Python" else None
    calls = list(filter(_calls_something, statements or ()))
    is_setup = all(isinstance(each, ast.Assign | ast.AnnAssign) for each in calls)
    return bool(calls) and is_setup and not reads_input("".join(map(ast.unparse, calls)))


def _is_action(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr | ast.While) and _calls_something(statement)


def _offered_names(source: Source) -> set[str]:
    if source.language == "Python":
        return {_module(source)}
    return {f"{source.package}.{name}" for name in _TYPE.findall(source.text)}


def _wanted_names(source: Source) -> set[str]:
    """The modules that it imports; or for Java, the full name of each class that it may mean."""
    if source.language == "Python":
        return _imported_names(source.text)
    packages = {source.package, *re.findall(r"\bimport\s+([\w.]+)\.\*", source.text)}
    words = set(re.findall(r"\w+", source.text))
    in_full = re.findall(r"\b(?:[a-z]\w*\.)+[A-Z]\w*", source.text)
    in_full += re.findall(r"\bimport\s+([\w.]+)\s*;", source.text)  # a package may have a capital
    return {*in_full, *(f"{package}.{word}" for package in packages for word in words)}


def _module(source: Source) -> str:
    return source.path.parent.name if source.path.stem == "__init__" else source.path.stem


def _imported_names(text: str) -> set[str]:
    lines = re.findall(r"^[ \t]*(?:from|import)\b(.*)", text, re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(lines)))
