"""A game's settings: the size of the board, and how many beads make a line."""

import re
from dataclasses import dataclass
from functools import lru_cache

from velha_protocol.text import Cause, check_range, quoted, whole_number

MAX_SIZE = 16

_SIZES = ("width", "length", "height", "k")
_NAMED = {"classic": (3, 3, 1, 3), "connect4": (7, 1, 6, 4)}


@dataclass(frozen=True, slots=True)
class Game:
    """`width` × `length` pegs of `height` beads each, on which `k` in a line win."""

    width: int = 4
    length: int = 4
    height: int = 4
    k: int = 4

    def __post_init__(self) -> None:
        for name in _SIZES:
            check_range(name, getattr(self, name), 1, MAX_SIZE)
        longest = max(self.width, self.length, self.height)
        if self.k > longest:
            raise ValueError(
                Cause(
                    "k={k} does not fit: the longest side of the board is {longest}",
                    k=self.k,
                    longest=longest,
                )
            )

    @classmethod
    @lru_cache(maxsize=64)  # the caches of a board's lines are quicker with one and the same object
    def parse(cls, text: str) -> "Game":
        """Read `n=4`, `classic`, `game=connect4` or `width=5 length=5 height=1 k=4`."""
        settings = _settings(text)
        if settings.keys() == {"n"}:
            n = check_range("n", whole_number(settings["n"], "n"), 1, MAX_SIZE)
            return cls(n, n, n, n)
        if settings.keys() == {"game"}:
            if settings["game"] not in _NAMED:
                raise _with_forms(Cause("unknown game {text}", text=quoted(settings["game"])))
            return cls(*_NAMED[settings["game"]])
        if settings.keys() == set(_SIZES):
            return cls(*(whole_number(settings[name], name) for name in _SIZES))
        if settings and settings.keys() < set(_SIZES):
            missing = ", ".join(name for name in _SIZES if name not in settings)
            raise _with_forms(Cause("the settings lack {missing}", missing=missing))
        raise _with_forms(Cause("{text} is not one game", text=quoted(text)))

    @property
    def cells(self) -> int:
        """How many beads fill the board."""
        return self.width * self.length * self.height

    def __str__(self) -> str:
        sizes = (self.width, self.length, self.height, self.k)
        if len(set(sizes)) == 1:
            return f"n={self.k}"
        for name, named_sizes in _NAMED.items():
            if sizes == named_sizes:
                return f"game={name}"
        return " ".join(f"{name}={size}" for name, size in zip(_SIZES, sizes, strict=True))


def _settings(text: str) -> dict[str, str]:
    settings: dict[str, str] = {}
    for word in re.sub(" ?= ?", "=", " ".join(text.lower().split())).split():
        name, value = word.split("=", 1) if "=" in word else ("game", word)
        if name not in ("n", "game", *_SIZES):
            raise _with_forms(Cause("unknown setting {text}", text=quoted(name)))
        if name in settings:
            raise _with_forms(Cause("{text} gives {name} twice", text=quoted(text), name=name))
        settings[name] = value
    return settings


def _with_forms(cause: Cause) -> ValueError:
    return ValueError(
        Cause(
            "{cause}: use n=N, game=classic, game=connect4, or width=W length=L height=H k=K",
            cause=cause,
        )
    )


DEFAULT_GAME = Game()
CLASSIC = Game(*_NAMED["classic"])
CONNECT4 = Game(*_NAMED["connect4"])


def as_game(game: Game | str) -> Game:
    """The API takes a game's settings as text wherever it takes a `Game`."""
    return Game.parse(game) if isinstance(game, str) else game
