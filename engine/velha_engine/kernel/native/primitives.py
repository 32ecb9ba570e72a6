"""The operations that C has and Python lacks: bit instructions, vector loops and a lock.

This file serves mypy, and the kernel when it runs uncompiled. `primitives.pxi` has them in C.
"""

import operator
import time

from velha_engine.kernel.native.constants import HIDDEN, LANES, NEURONS
from velha_engine.kernel.native.types import Bits, Int, Ints, Shorts, Words


def bit(index: Int) -> Bits:
    return 1 << index


def count_bits(bits: Bits) -> Int:
    return bits.bit_count()


def lowest_bit(bits: Bits) -> Int:
    """The index of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def extract_bits(bits: Bits, mask: Bits) -> Int:
    """The bits that `mask` selects, packed together at the low end."""
    packed = 0
    for place in range(mask.bit_count()):
        packed |= bool(bits & mask & -mask) << place
        mask &= mask - 1
    return packed


def scramble(bits: Bits) -> Bits:
    """Spread a word's bits over the whole word, for hashing."""
    return (bits ^ bits >> 32) * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF


def row_dots(
    vectors: Shorts,
    vector: Int,
    matrix: Shorts,
    first_row: Int,
    rows: Ints,
    start: Int,
    end: Int,
    dots: Ints,
) -> None:
    """Set `dots` to one vector's products with a list of the matrix's rows. C writes in fours."""
    numbers = vectors[vector * NEURONS :][:NEURONS]
    for index, row in enumerate(rows[start:end]):
        dots[index] = sum(map(operator.mul, numbers, matrix[(first_row + row) * NEURONS :]))


def hidden_dots(vectors: Shorts, vector: Int, tiles: Shorts, matrix: Int, dots: Ints) -> None:
    """Set `dots` to one vector's products with all HIDDEN rows of a matrix.

    `tiles` is indexed [matrix][neuron // 8][row % 4][row // 4][neuron % 8].
    """
    numbers = vectors[vector * NEURONS :][:NEURONS]
    for row in range(HIDDEN):
        weights = tiles[(matrix * NEURONS + 2 * (row % 4)) * HIDDEN + 8 * (row // 4) :]
        dots[row] = sum(
            sum(map(operator.mul, numbers[place::8], weights[place :: 8 * HIDDEN]))
            for place in range(8)
        )


def count_above(numbers: Ints, start: Int, end: Int, first: Int, above: Ints) -> None:
    """For LANES numbers from `first`, count how many from `start` to `end` are greater."""
    for lane in range(LANES):
        above[lane] = sum(number > numbers[first + lane] for number in numbers[start:end])


def prefetch(words: Words, index: Int) -> None:
    """Start to bring a word into the processor's cache."""


def try_lock(words: Words, index: Int) -> bool:
    """Set a word's lowest bit, and say if it was clear. Uncompiled, only one thread searches."""
    was_clear = not words[index] & 1
    words[index] |= 1
    return was_clear


def unlock(words: Words, index: Int, value: Bits) -> None:
    """Store `value`, whose lowest bit is clear, after every earlier write."""
    words[index] = value


def seconds() -> float:
    """A clock that never runs backward."""
    return time.perf_counter()
