"""The search, in Python that Cython compiles to C.

Each `.pyx` stub joins the `.py` files into one C file, around one of the two boards. Where none
was built the same `.py` files run as they are, thousands of times slower.
"""

import functools
import importlib
import sys
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from velha_engine.kernel.root import Root
    from velha_protocol import Game

BITBOARD_CELLS = 64
_BITBOARD_BUILDS = {4: "_bitboard_v4", 3: "_bitboard_v3", 0: "_bitboard"}
"""The same source for each level of x86-64: with AVX-512, with AVX2, and for any processor."""


@functools.cache
def _compiled(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(f"{__name__}.{name}")
    except ImportError:
        return None


def is_compiled() -> bool:
    """Whether the kernel was built."""
    return _compiled("_wide") is not None


def builds(game: "Game") -> list[ModuleType]:
    """Every build that can play this game on this processor, the fastest first."""
    return list(_builds(game))


def _builds(game: "Game") -> Iterator[ModuleType]:
    if wide := _compiled("_wide"):
        for level, name in _BITBOARD_BUILDS.items():
            suits = game.cells <= BITBOARD_CELLS and level <= wide.x86_level()
            if suits and (build := _compiled(name)):
                yield build
        yield wide


def load(game: "Game") -> Any:
    """The fastest kernel for this game: a module with the names of all the kernel's files."""
    return next(_builds(game), None) or uncompiled(game)


def uncompiled(game: "Game") -> Any:
    """The kernel's source for this game, run as plain Python."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 4 * game.cells))
    small = game.cells <= BITBOARD_CELLS
    board = ("bitboard", "bitboard_shortcuts") if small else ("wide_board", "wide_shortcuts")
    names: dict[str, Any] = {}
    for file in ("geometry", "root", "samples", *board):
        names |= vars(importlib.import_module(f"{__name__}.{file}"))
    return SimpleNamespace(**names)


def new_root(game: "Game", kernel: Any = None) -> "Root":
    """All that one thread needs to search this game, but for an evaluation and a table."""
    kernel = kernel or load(game)
    geometry = kernel.Geometry(game.width, game.length, game.height, game.k)
    root: Root = kernel.Root(kernel.Shortcuts(kernel.Board(geometry)))
    return root
