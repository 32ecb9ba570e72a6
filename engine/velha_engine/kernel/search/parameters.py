"""The numbers that steer the search. They decide what it looks at first, never what is proved.

The defaults suit a network. `assets/registry.py` has the changes for large boards and for the
linear evaluation, and `velha-engine --tunable` makes each number an option.

A *draft*, cost or reduction is in 256ths of a ply. A factor is in 256ths, unless it says otherwise.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import field

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.types import Int


class Tunable:
    """A default and a range. It poses as a field's factory, since Cython takes no `metadata`."""

    def __init__(self, default: int, lowest: int, highest: int) -> None:
        self.default, self.lowest, self.highest = default, lowest, highest

    def __call__(self) -> int:
        return self.default


@cython.final
@cython.cclass
@dataclasses.dataclass(init=False, eq=False, repr=False)
class Parameters(PerThread):
    """An exhaustive search uses those that are named for it, and the last three groups."""

    # Iterative deepening

    iteration_plies: Int = field(default_factory=Tunable(2, 1, 4))
    """The plies that each search adds to the last."""
    aspiration_plies: Int = field(default_factory=Tunable(4, 1, 16))
    """From this many plies up, a search starts with an aspiration window."""
    aspiration_margin: Int = field(default_factory=Tunable(46, 4, 120))
    """That window takes in the scores this close to the last one."""
    aspiration_growth: Int = field(default_factory=Tunable(512, 320, 1024))
    """The factor by which the margin grows when the score falls outside."""

    # Reverse futility pruning

    futility_draft: Int = field(default_factory=Tunable(1920, 0, 4096))
    """The greatest draft at which a search stops because the mover is far ahead."""
    futility_margin: Int = field(default_factory=Tunable(34, -50, 200))
    """How far above beta the static score must be for that."""
    futility_margin_per_ply: Int = field(default_factory=Tunable(32, 0, 120))
    """The points that each ply of draft adds to that margin."""
    futility_margin_when_cramped: Int = field(default_factory=Tunable(80, 0, 240))
    """More, in proportion to the pegs on which the mover has no safe move."""
    futility_margin_per_correction: Int = field(default_factory=Tunable(109, 0, 384))
    """More, by this factor of the size of the score's correction."""
    futility_trust: Int = field(default_factory=Tunable(150, 0, 256))
    """The factor of its lead over beta that such a node reports."""
    bound_trust: Int = field(default_factory=Tunable(186, 0, 256))
    """The same for a node that was searched, and lies outside a null window."""

    # What a move costs

    move_cost: Int = field(default_factory=Tunable(323, 160, 512))
    """The draft that a move uses."""
    discount_per_gap: Int = field(default_factory=Tunable(65, 0, 128))
    """The first move costs less, by this factor of its lead in priority over the second."""
    max_gap: Int = field(default_factory=Tunable(900, 0, 1536))
    """A larger lead counts as this."""
    forced_extension: Int = field(default_factory=Tunable(160, -256, 512))
    """The draft that a forced move adds."""

    # Late move reductions and pruning

    reduction_draft: Int = field(default_factory=Tunable(0, 0, 1024))
    """Below this draft no move is reduced."""
    base_reduction: Int = field(default_factory=Tunable(110, -128, 640))
    """The reduction of every move after the first."""
    reduction_per_index: Int = field(default_factory=Tunable(107, 0, 320))
    """More for each move that comes earlier."""
    reduction_per_lag: Int = field(default_factory=Tunable(303, 0, 640))
    """More by this factor of the lag: how far the move's priority is below the highest."""
    reduction_per_deficit: Int = field(default_factory=Tunable(82, 0, 384))
    """More by this factor of the deficit: how far the static score is below alpha."""
    reduction_per_deficit_and_ply: Int = field(default_factory=Tunable(23, 0, 160))
    """What each ply of draft adds to that factor."""
    max_deficit: Int = field(default_factory=Tunable(424, 0, 1536))
    """A larger deficit counts as this."""
    max_scaled_draft: Int = field(default_factory=Tunable(3840, 0, 8192))
    """A larger draft adds no more to that factor."""
    pv_discount: Int = field(default_factory=Tunable(412, 0, 768))
    """Less reduction on the principal variation."""
    second_move_discount: Int = field(default_factory=Tunable(163, 0, 512))
    """Less for the second move."""
    lead_discount: Int = field(default_factory=Tunable(277, 0, 768))
    """Less where there is no deficit."""
    reduction_rounding_bits: Int = field(default_factory=Tunable(6, 0, 8))
    """A reduction is rounded down to a multiple of 2 to this power."""
    pruning_margin: Int = field(default_factory=Tunable(214, 0, 1280))
    """A move that is reduced so far below a draft of 0 is pruned."""
    retry_cost: Int = field(default_factory=Tunable(80, -256, 512))
    """The draft that a reduced move loses when it beats alpha, and is searched again."""
    retry_bonus: Int = field(default_factory=Tunable(295, 0, 768))
    """It gains this factor of its lead over alpha, up to a lead of 256."""

    # Entries of the transposition table that are too shallow, or missing

    table_slack: Int = field(default_factory=Tunable(467, 0, 768))
    """An entry with so much less draft still gives a cutoff."""
    table_trust: Int = field(default_factory=Tunable(157, 0, 256))
    """A shallower one moves the static score towards its bound, by this factor of the distance."""
    max_revision: Int = field(default_factory=Tunable(600, 0, 1500))
    """A larger distance counts as this."""
    table_lead_reduction: Int = field(default_factory=Tunable(130, 0, 512))
    """A node loses this much draft if a shallower search reached beta."""
    unknown_reduction: Int = field(default_factory=Tunable(375, 0, 768))
    """Or this much, if it has no entry at all (internal iterative reduction)."""
    unknown_draft: Int = field(default_factory=Tunable(1000, 768, 3072))
    """That is done only above this draft."""

    # Correction history

    correction_gain: Int = field(default_factory=Tunable(40, 0, 128))
    """The 1024ths of an error that are added to the correction, for each ply searched."""
    last_move_correction_gain: Int = field(default_factory=Tunable(25, 0, 128))
    """The same for the correction that depends on the last move alone."""
    threat_correction_gain: Int = field(default_factory=Tunable(16, 0, 128))
    """For the one that depends on the threats."""
    level_correction_gain: Int = field(default_factory=Tunable(20, 0, 128))
    """For the one that depends on the odd levels."""
    correction_decay: Int = field(default_factory=Tunable(14, 4, 64))
    """The 1024ths of the correction that are forgotten, for each ply searched."""
    max_correction_error: Int = field(default_factory=Tunable(250, 0, 900))
    """A larger error counts as this."""
    max_correction_plies: Int = field(default_factory=Tunable(8, 1, 16))
    """A deeper search counts as this."""

    # The history's share of a move's priority, in 1024ths

    history_weight: Int = field(default_factory=Tunable(51, 0, 160))
    """Beside the network's policy."""
    reply_weight: Int = field(default_factory=Tunable(54, 0, 160))
    """The continuation history's, after the opponent's last move."""
    follow_up_weight: Int = field(default_factory=Tunable(14, 0, 160))
    """After the mover's own last move."""
    ply_weight: Int = field(default_factory=Tunable(19, 0, 160))
    """At the same ply."""
    exhaustive_history_weight: Int = field(default_factory=Tunable(400, 0, 1024))
    """The same in an exhaustive search, where repeating a move gives more transpositions."""
    plain_history_weight: Int = field(default_factory=Tunable(16, 1, 64))
    """Without the policy, in either kind of search."""

    # What a selective search learns

    failure_penalty: Int = field(default_factory=Tunable(368, 0, 768))
    """A move that failed before a cutoff loses this factor of the bonus."""
    unrefuted_bonus: Int = field(default_factory=Tunable(41, 0, 160))
    """A move that no reply refutes gains this much for each ply searched."""
    eval_gain_bonus: Int = field(default_factory=Tunable(86, 0, 256))
    """A move gains this factor of what it adds to the static score, up to 300."""
    continuation_factor: Int = field(default_factory=Tunable(680, 0, 1024))
    """The continuation history's bonuses are this factor of the history's."""
    history_memory: Int = field(default_factory=Tunable(245, 0, 256))
    """The factor of each history that a search takes over, if it keeps the table."""
    policy_gain: Int = field(default_factory=Tunable(85, 0, 256))
    """The policy history's step for a move that caused a cutoff, but was not the first."""
    policy_penalty: Int = field(default_factory=Tunable(133, 0, 256))
    """Its step for the first move, which failed."""
    policy_decay: Int = field(default_factory=Tunable(24, 8, 128))
    """The 1024ths of a move's earlier steps that are forgotten at each step.

    The ranges of these three keep the policy's sums within 32 bits.
    """

    # The rest of the move order

    history_bonus: Int = field(default_factory=Tunable(55, 1, 128))
    """What a cutoff adds to a move's history, times the square of the plies searched."""
    exhaustive_history_bonus: Int = field(default_factory=Tunable(32, 1, 128))
    """The same in an exhaustive search."""
    max_history_bonus: Int = field(default_factory=Tunable(1024, 32, 4096))
    """The most that one cutoff adds."""
    exhaustive_vote_weight: Int = field(default_factory=Tunable(400, 0, 600))
    """The history that a move gains for each sibling of the node in which it caused a cutoff."""
    line_gain_weight: Int = field(default_factory=Tunable(16, 0, 64))
    """Without the policy, the priority for each point of `line_gain`."""
    policy_line_gain_weight: Int = field(default_factory=Tunable(0, 0, 64))
    """The same beside the policy, in a selective search."""
    line_gain_plies: Int = field(default_factory=Tunable(3, 1, 8))
    """With fewer plies to search, `line_gain` costs more than it saves."""
    exhaustive_policy_plies: Int = field(default_factory=Tunable(2, 1, 8))
    """With fewer plies to search, the policy costs more than it saves."""
    exhaustive_forcing_plies: Int = field(default_factory=Tunable(2, 1, 8))
    """From this many plies up, the forcing moves come first."""

    # The horizon and the table

    leaf_forcing_moves: Int = field(default_factory=Tunable(2, 1, 6))
    """Quiescence: a leaf looks for a win by at most this many forcing moves."""
    table_draft: Int = field(default_factory=Tunable(200, 0, 1024))
    """Up to this draft the table is not used, since searching again is quicker."""
    exhaustive_table_draft: Int = field(default_factory=Tunable(256, 0, 1024))
    """The same in an exhaustive search, which has many more transpositions."""
    exhaustive_lookahead_plies: Int = field(default_factory=Tunable(4, 3, 16))
    """From this many plies up, the table is asked about every move before one is searched."""

    # Threads

    sharing_draft: Int = field(default_factory=Tunable(3072, 256, 6144))
    """From this draft up, the threads of a selective search tell each other their moves."""
    exhaustive_sharing_draft: Int = field(default_factory=Tunable(1024, 256, 3072))
    """The same in an exhaustive search."""

    def __init__(self, changes: Mapping[str, int]) -> None:
        for each in dataclasses.fields(self):
            setattr(self, each.name, each.default_factory())  # type: ignore[operator]
        for name, value in changes.items():
            setattr(self, name, value)
