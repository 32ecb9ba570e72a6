"""Linear equations whose matrix is symmetric and positive definite.

A small system is solved here in less time than it takes to import NumPy, which gets the others.
"""

from collections.abc import Sequence
from operator import mul

Matrix = Sequence[Sequence[float]]

_LARGEST_WITHOUT_NUMPY = 20


def solve(matrix: Matrix, vector: list[float]) -> list[float]:
    if len(matrix) <= _LARGEST_WITHOUT_NUMPY:
        return [sum(map(mul, row, vector)) for row in inverse(matrix)]
    import numpy

    return list(numpy.linalg.solve(matrix, vector).tolist())


def inverse(matrix: Matrix) -> Matrix:
    size = len(matrix)
    if size > _LARGEST_WITHOUT_NUMPY:
        import numpy

        return list(numpy.linalg.inv(matrix).tolist())
    # Gauss-Jordan elimination. No pivot of such a matrix is zero, so no rows are swapped.
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
