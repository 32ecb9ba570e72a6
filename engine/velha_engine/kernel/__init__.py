"""The boards, the evaluation, the search and the solver, in Python that Cython compiles to C.

Each `.pyx` stub joins the `.py` files into one C file, around one of the two boards. Where none
was built the same `.py` files run as they are, thousands of times slower. Only `Root` and
`Samples` can be called from outside, and every score is for the side to move.
"""

import math
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from velha_engine.kernel.root import Root
    from velha_engine.kernel.samples import Samples
    from velha_protocol import Game

_LEVELS = {4: "_v4", 3: "_v3", 0: ""}
"""Each board is built for each level of x86-64: with AVX-512, with AVX2, and for any processor."""


def new_root(
    game: "Game",
    weights: tuple[int, ...] | memoryview,
    parameters: Mapping[str, int],
    build: Any = None,
) -> "Root":
    """What one thread needs to search this game, except a table. By default, the fastest build."""
    build = build or next(builds(game))
    board = _new_board(game, build)
    root: Root = build.Root(build.Solver(board, build.Worker(board)), weights)
    root.tune(parameters)
    return root


def new_samples(game: "Game") -> "Samples":
    build = next(builds(game))
    samples: Samples = build.Samples(_new_board(game, build))
    return samples


def is_compiled() -> bool:
    """Whether both boards were built."""
    return bool(_compiled("_wide") and next(_compiled_builds("_bitboard"), None))


def fits_bitboard(game: "Game") -> bool:
    """Whether a set of its cells fits one word, and a set of its lines two."""
    sides = (game.width, game.length, game.height)
    # Along each side a line stays in one place, or runs either way from wherever it has room.
    walks = math.prod(side + 2 * max(side - game.k + 1, 0) for side in sides)
    return game.cells <= 64 and (walks - game.cells) // 2 <= 128


def builds(game: "Game") -> Iterator[Any]:
    """All that can play this game on this processor: the fastest first, and last plain Python."""
    small = fits_bitboard(game)
    if small:
        yield from _compiled_builds("_bitboard")
    yield from _compiled_builds("_wide")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 4 * game.cells))
    board = "board.bitboard" if small else "board.wide_board"
    solver = "solver.bitboard_solver" if small else "solver.wide_solver"
    names: dict[str, Any] = {}
    for file in ("board.geometry", "root", "samples", board, solver):
        names |= vars(import_module(f"{__name__}.{file}"))
    yield SimpleNamespace(**names)


def _compiled_builds(board: str) -> Iterator[ModuleType]:
    if portable := _compiled("_wide"):
        for level, suffix in _LEVELS.items():
            if level <= portable.x86_level() and (build := _compiled(board + suffix)):
                yield build


def _compiled(name: str) -> ModuleType | None:
    try:
        return import_module(f"{__name__}.{name}")
    except ImportError:
        return None


def _new_board(game: "Game", build: Any) -> Any:
    return build.Board(build.Geometry(game.width, game.length, game.height, game.k))
