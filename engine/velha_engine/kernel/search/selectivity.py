"""The selective search's rules: which nodes and moves get a shorter search, or none.

A likely move uses up little of the draft, and an unlikely one much. So the search goes deep only
where a real game might go.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int

PLY = cython.declare(cython.const[cython.int], 256)
MAX_GAP = cython.declare(cython.const[cython.int], 768)
MAX_DEFICIT = cython.declare(cython.const[cython.int], 512)
MAX_SCALED_DRAFT = cython.declare(cython.const[cython.int], 3840)
"""A larger gap, deficit or draft (15 plies) counts as these."""


@cython.cfunc
@cython.nogil
def whole_plies(draft: Int) -> Int:
    return (draft + PLY - 1) >> 8


@cython.final
@cython.cclass
class Selectivity(PerThread):
    """Costs and reductions are in 256ths of a ply, and a factor (`per_`, `trust`) is in 256ths."""

    futility_draft: Int  # reverse futility pruning is used up to this draft
    futility_margin: Int  # how far above beta the static score must be
    futility_margin_per_ply: Int  # in points, not 256ths
    table_slack: Int  # an entry with so much less draft still gives a cutoff
    table_trust: Int  # how far a shallower entry's bound corrects the static score
    move_cost: Int  # the draft that a move uses
    discount_per_gap: Int  # less for the first move, by its lead in priority over the second
    forced_extension: Int  # the draft that a forced move adds
    reduction_draft: Int  # below this draft the moves are not sorted, so none is reduced
    base_reduction: Int
    reduction_by_index: Int  # for each move that comes earlier
    per_lag: Int  # these four are explained in `reduction`
    per_lag_and_ply: Int
    per_deficit: Int
    per_deficit_and_ply: Int
    pv_discount: Int  # less reduction on the principal variation
    reduction_step: Int  # a power of two, to which reductions are rounded down
    pruning_margin: Int  # a move that is reduced so far below a draft of 0 is pruned

    def __init__(self, has_network: bool) -> None:
        """A network orders moves better than the linear evaluation does, so it can prune more."""

        def either(network: int, linear: int) -> int:
            return network if has_network else linear

        self.futility_draft = either(network=6 * PLY, linear=3 * PLY)
        self.futility_margin = either(network=25, linear=60)
        self.futility_margin_per_ply = either(network=24, linear=70)
        self.table_slack = either(network=280, linear=0)
        self.table_trust = either(network=200, linear=0)
        self.move_cost = either(network=330, linear=PLY)
        self.discount_per_gap = either(network=32, linear=0)
        self.forced_extension = either(network=200, linear=0)
        self.reduction_draft = either(network=0, linear=2 * PLY)
        self.base_reduction = either(network=180, linear=0)
        self.reduction_by_index = 40
        self.per_lag = either(network=244, linear=0)
        self.per_lag_and_ply = either(network=24, linear=0)
        self.per_deficit = either(network=64, linear=128)
        self.per_deficit_and_ply = either(network=47, linear=0)
        self.pv_discount = either(network=236, linear=128)
        self.reduction_step = either(network=64, linear=PLY)
        self.pruning_margin = either(network=400, linear=PLY)

    @cython.cfunc
    @cython.nogil
    def is_futile(self, draft: Int, lead: Int) -> cython.bint:
        """Whether a search is unlikely to bring down a static score that is `lead` above beta."""
        margin = self.futility_margin + (self.futility_margin_per_ply * draft >> 8)
        return draft <= self.futility_draft and lead >= margin

    @cython.cfunc
    @cython.nogil
    def cost_of_first(self, gap: Int) -> Int:
        """The draft that the first move uses. `gap` is its lead in priority over the second."""
        return self.move_cost - (max(0, min(gap, MAX_GAP)) * self.discount_per_gap >> 8)

    @cython.cfunc
    @cython.nogil
    def reduction(self, draft: Int, index: Int, lag: Int, deficit: Int, window: Int) -> Int:
        """The draft that a later move uses, beyond `move_cost`.

        `lag` is how far its priority is below the highest, and `deficit` how far the static score
        is below alpha. Both count for more at a greater draft. A wide window marks a PV node.
        """
        if draft < self.reduction_draft:
            return 0
        far = min(draft, MAX_SCALED_DRAFT)
        per_lag = self.per_lag + (self.per_lag_and_ply * far >> 8)
        per_deficit = self.per_deficit + (self.per_deficit_and_ply * far >> 8)
        amount = self.base_reduction + index * self.reduction_by_index + (lag * per_lag >> 8)
        amount += max(0, min(deficit, MAX_DEFICIT)) * per_deficit >> 8
        if window > 1:
            amount -= self.pv_discount
        return max(amount, 0) & -self.reduction_step
