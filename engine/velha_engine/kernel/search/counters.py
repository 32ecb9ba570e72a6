"""What one thread's searches did, for `bench`. No search depends on these counts."""

import dataclasses

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int


@cython.final
@cython.cclass
@dataclasses.dataclass(eq=False, repr=False)
class Counters(PerThread):
    """The solver's shallow searches count here too. All other nodes are the solver's own."""

    terminal_nodes: Int = 0  # lost, full, or ended by mate distance pruning
    forced_nodes: Int = 0  # with one safe move
    leaf_nodes: Int = 0
    inner_nodes: Int = 0
    forcing_nodes: Int = 0  # of the search for wins by forcing moves
    table_probes: Int = 0
    table_hits: Int = 0  # probes that found the position
    table_cutoffs: Int = 0  # hits that made a search needless
    cutoffs: Int = 0  # by a move
    first_move_cutoffs: Int = 0
