"""The selective search's rules: which nodes and moves get a shorter search, or none.

A likely move uses up little of the draft, and an unlikely one much. So the search goes deep only
where a real game might go.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.parameters import Parameters

PLY = cython.declare(cython.const[cython.int], 256)


@cython.cfunc
@cython.nogil
def whole_plies(draft: Int) -> Int:
    return (draft + PLY - 1) >> 8


@cython.cfunc
@cython.nogil
def is_futile(tuned: Parameters, draft: Int, lead: Int) -> cython.bint:
    """Whether a search is unlikely to bring down a static score that is `lead` above beta."""
    margin = tuned.futility_margin + (tuned.futility_margin_per_ply * draft >> 8)
    return draft <= tuned.futility_draft and lead >= margin


@cython.cfunc
@cython.nogil
def cost_of_first(tuned: Parameters, gap: Int) -> Int:
    """The draft that the first move uses. `gap` is its lead in priority over the second."""
    return tuned.move_cost - (max(0, min(gap, tuned.max_gap)) * tuned.discount_per_gap >> 8)


@cython.cfunc
@cython.nogil
def late_move_reduction(
    tuned: Parameters, draft: Int, index: Int, lag: Int, deficit: Int, window: Int
) -> Int:
    """The draft that a later move uses, beyond `move_cost`.

    `lag` is how far its priority is below the highest, and `deficit` how far the static score is
    below alpha. Both count for more at a greater draft. A wide window marks a PV node.
    """
    if draft < tuned.reduction_draft:
        return 0
    far = min(draft, tuned.max_scaled_draft)
    per_lag = tuned.reduction_per_lag + (tuned.reduction_per_lag_and_ply * far >> 8)
    per_deficit = tuned.reduction_per_deficit + (tuned.reduction_per_deficit_and_ply * far >> 8)
    amount = tuned.base_reduction + index * tuned.reduction_per_index + (lag * per_lag >> 8)
    amount += max(0, min(deficit, tuned.max_deficit)) * per_deficit >> 8
    if window > 1:
        amount -= tuned.pv_discount
    return max(amount, 0) >> tuned.reduction_rounding_bits << tuned.reduction_rounding_bits
