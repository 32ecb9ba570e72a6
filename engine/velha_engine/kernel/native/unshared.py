"""Keeps one thread's objects out of another's cache lines."""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.primitives import Neurons


@cython.cclass
class Unshared:
    """Python puts objects of a size side by side, and a write to one would slow its neighbour."""

    gap: Neurons  # any few cache lines would do
