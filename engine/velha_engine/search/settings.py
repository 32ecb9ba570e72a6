"""The options of a search that can change between any two moves."""

from dataclasses import dataclass

DEFAULT_HASH = 64
FULL_SKILL = 20


@dataclass(slots=True)
class Settings:
    threads: int = 1
    multipv: int = 1
    seed: int = 0
    book: bool = True
