"""The guesses of the selective search: which nodes and moves deserve a shorter search.

Reductions are counted in 256ths of a ply. Matches chose the numbers.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.primitives import Int
    from velha_engine.kernel.search.worker import Worker

LEAD_PLIES = cython.declare(cython.const[cython.int], 3)
LEAD_BASE = cython.declare(cython.const[cython.int], 60)
LEAD_PER_PLY = cython.declare(cython.const[cython.int], 70)

LATE_MOVE = cython.declare(cython.const[cython.int], 100)
LAG_BASE = cython.declare(cython.const[cython.int], 56)
LAG_PER_PLY = cython.declare(cython.const[cython.int], 3)
PER_RANK = cython.declare(cython.const[cython.int], 40)
MAX_DEFICIT = cython.declare(cython.const[cython.int], 512)
PRINCIPAL = cython.declare(cython.const[cython.int], 128)


@cython.cfunc
@cython.nogil
def is_safely_ahead(plies: Int, lead: Int) -> cython.bint:
    """Whether an estimate so far above beta would outlast a search of so many plies."""
    return plies <= LEAD_PLIES and lead >= LEAD_BASE + LEAD_PER_PLY * plies


@cython.cfunc
@cython.nogil
def reduction(worker: Worker, plies: Int, rank: Int, lag: Int, deficit: Int, window: Int) -> Int:
    """The plies to take off any move but the first.

    `lag` is how far the network's preference for it trails the favourite's, and `deficit` how far
    the position's estimate is below alpha. The principal variation has the only wide windows.
    """
    if plies == 1 and not worker.has_network:
        return 0  # these moves are not sorted
    if worker.has_network:
        amount = LATE_MOVE + (lag * (LAG_BASE + LAG_PER_PLY * min(plies, 12)) >> 6)
    else:
        amount = rank * PER_RANK
    amount += max(0, min(deficit, MAX_DEFICIT)) >> 1
    if window > 1:
        amount -= PRINCIPAL
    return max(amount, 0) >> 8
