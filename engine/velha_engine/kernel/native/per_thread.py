"""The base class of the kernel's objects."""

import cython

from velha_engine.kernel.native.memory import Arena

if not cython.compiled:
    from velha_engine.kernel.native.types import (
        Int,
        Ints,
        Neurons,
        Shorts,
        Words,
        as_ints,
        as_shorts,
        as_words,
    )


@cython.cclass
class PerThread:
    """An object that one thread uses. It owns the arrays that it makes, which start as zeros."""

    # Python puts objects side by side. Without a few cache lines between them, one thread's writes
    # would slow another's reads ("false sharing").
    padding: Neurons
    arena: Arena

    def __init__(self) -> None:
        self.arena = Arena()

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def new_shorts(self, count: Int) -> Shorts:
        return as_shorts(self.arena.take(count, 2))

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def new_ints(self, count: Int) -> Ints:
        return as_ints(self.arena.take(count, 4))

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def new_words(self, count: Int) -> Words:
        return as_words(self.arena.take(count, 8))
