"""The scale of scores, always for the side to move.

A game that is won with the Nth bead on the board scores WIN - N, so a faster win scores more, and
a score means the same on whatever path its position is reached. Estimates stay within
MAX_ESTIMATE: anything beyond that is a proof.
"""

import cython

WIN = cython.declare(cython.const[cython.int], 8000)
MAX_ESTIMATE = cython.declare(cython.const[cython.int], 3000)
