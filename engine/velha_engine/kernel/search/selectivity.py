"""The selective search's rules: which nodes and moves get a shorter search, or none.

A likely move uses up little of the draft, and an unlikely one much. So the search goes deep only
where a real game might go.
"""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.constants import MAX_EVAL
    from velha_engine.kernel.native.types import Int
    from velha_engine.kernel.search.parameters import Parameters

PLY = cython.declare(cython.const[cython.int], 256)


@cython.cfunc
@cython.nogil
def whole_plies(draft: Int) -> Int:
    return (draft + PLY - 1) >> 8


@cython.cfunc
@cython.nogil
def is_futile(
    tuned: Parameters, draft: Int, lead: Int, cramped: Int, correction: Int
) -> cython.bint:
    """Whether a search is unlikely to bring down a static score that is `lead` above beta.

    `cramped` is the share of the pegs that have no safe move, in 256ths. A score that has needed a
    large `correction` is trusted less.
    """
    margin = tuned.futility_margin + (tuned.futility_margin_per_ply * draft >> 8)
    margin += tuned.futility_margin_when_cramped * cramped >> 8
    margin += tuned.futility_margin_per_correction * max(correction, -correction) >> 8
    return draft <= tuned.futility_draft and lead >= margin


@cython.cfunc
@cython.nogil
def softened(tuned: Parameters, score: Int, alpha: Int) -> Int:
    """An estimate outside a null window, moved towards it: pruning makes such bounds unsure."""
    if not -MAX_EVAL < score < MAX_EVAL:
        return score
    if score > alpha:
        return alpha + 1 + ((score - alpha - 1) * tuned.bound_trust >> 8)
    return alpha - ((alpha - score) * tuned.bound_trust >> 8)


@cython.cfunc
@cython.nogil
def retry_extension(tuned: Parameters, lead: Int) -> Int:
    """The draft added for a reduced move's second search. The first was `lead` above alpha."""
    return (min(lead, 256) * tuned.retry_bonus >> 8) - tuned.retry_cost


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
    below alpha, which counts for more at a greater draft. A wide window marks a PV node.
    """
    if draft < tuned.reduction_draft:
        return 0
    far = min(draft, tuned.max_scaled_draft)
    per_deficit = tuned.reduction_per_deficit + (tuned.reduction_per_deficit_and_ply * far >> 8)
    amount = tuned.base_reduction + index * tuned.reduction_per_index
    amount += lag * tuned.reduction_per_lag >> 8
    amount += max(0, min(deficit, tuned.max_deficit)) * per_deficit >> 8
    if index == 1:
        amount -= tuned.second_move_discount
    if deficit <= 0:
        amount -= tuned.lead_discount
    if window > 1:
        amount -= tuned.pv_discount
    return max(amount, 0) >> tuned.reduction_rounding_bits << tuned.reduction_rounding_bits
