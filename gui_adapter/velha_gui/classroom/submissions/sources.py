"""The source files of a submission, and those among them that start a program."""

import re
from pathlib import Path
from typing import NamedTuple

from velha_protocol.files import decode

LANGUAGES = {".c": "C", ".java": "Java", ".py": "Python"}
LANGUAGES |= dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), "C++")
MAKEFILES = ("Makefile", "makefile", "GNUmakefile")

_MAX_SOURCE_BYTES = 1 << 20
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_MAIN = re.compile(r"\bmain\s*\(")
_READS_INPUT = re.compile(r"scanf|\bcin\b|fgets|getline|System\.in|\binput\s*\(|stdin|\bserve\(")
_LIKELY_NAME = re.compile(
    r"main|principal|velha|3d|jogo|game|engine|bot|app|trabalho", re.IGNORECASE
)
_UNLIKELY_NAME = re.compile(r"test|old|antig|backup|copia|copy|gui|setup|bench|2d", re.IGNORECASE)


class Source(NamedTuple):
    path: Path
    """Relative to the submission's folder."""
    language: str
    text: str

    @property
    def argument(self) -> str:
        """A name that starts with a dash or an at sign would be taken for an option."""
        return ("" if str(self.path)[0].isalnum() else "./") + str(self.path)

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


def main_files(sources: list[Source]) -> list[Source]:
    """The files that start a program. The most likely to be the game comes first."""
    everything = "\n".join(source.text for source in sources)

    def is_main(source: Source) -> bool:
        if source.language != "Python":
            return bool(_MAIN.search(source.text))
        imports = rf"^[ \t]*(from|import)\b.*\b{re.escape(source.path.stem)}\b"
        is_module = source.path.stem == "__init__" or re.search(imports, everything, re.MULTILINE)
        return "__main__" in source.text or not is_module

    def rank(source: Source) -> tuple[bool, bool, bool, int]:
        name = str(source.path)
        unlikely, likely = _UNLIKELY_NAME.search(name), _LIKELY_NAME.search(source.path.stem)
        return bool(unlikely), not _READS_INPUT.search(source.text), not likely, -len(source.text)

    return sorted(filter(is_main, sources), key=rank)
