"""The types that C has and Python lacks: machine words, and raw arrays.

This file serves mypy, and the kernel when it runs uncompiled. `primitives.pxi` has them in C.
"""

from typing import Any, NamedTuple, TypeAlias

import cython

from velha_engine.kernel.native.constants import HIDDEN, LANES, NEURONS

Int: TypeAlias = int
"""A signed machine word."""
Bits: TypeAlias = int
"""An unsigned 64-bit word."""
Bytes: TypeAlias = memoryview
Shorts: TypeAlias = memoryview
Ints: TypeAlias = memoryview
Floats: TypeAlias = "memoryview[float]"
Words: TypeAlias = memoryview
Flag: TypeAlias = memoryview
"""A byte that another thread may change."""

Neurons: Any = cython.short[NEURONS]  # type: ignore[misc, valid-type]
Hidden: Any = cython.int[HIDDEN]  # type: ignore[misc, valid-type]
Lanes: Any = cython.int[LANES]  # type: ignore[misc, valid-type]


class Storage(NamedTuple):
    """The memory of a table, and which of its entries count."""

    words: Words
    buckets: Bits
    shared: bool  # whether other threads use it too, so that a bucket must be locked
    number: Bits  # of the search that is running, from 1 up
    oldest: Bits  # what searches before this one wrote counts as empty


def as_bytes(memory: memoryview) -> Bytes:
    return memory.cast("B")


def as_shorts(memory: memoryview) -> Shorts:
    return memory.cast("B").cast("h")


def as_ints(memory: memoryview) -> Ints:
    return memory.cast("B").cast("i")


def as_floats(memory: memoryview) -> Floats:
    return memory.cast("B").cast("f")


def as_words(memory: memoryview) -> Words:
    return memory.cast("B").cast("Q")
