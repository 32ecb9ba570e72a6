"""What the solver's move order is made of: facts about a move, and a weight for each.

The weights were tuned by SPSA, for the fastest proofs of positions of Score Four and Connect Four.
"""

import cython

LEAD = cython.declare(cython.const[cython.int], 0)
FOLLOW = cython.declare(cython.const[cython.int], 1)
LEAD_IN_VAIN = cython.declare(cython.const[cython.int], 2)
FOLLOW_IN_VAIN = cython.declare(cython.const[cython.int], 3)
ATTACK = cython.declare(cython.const[cython.int], 4)
DEFENCE = cython.declare(cython.const[cython.int], 5)
AIMS = cython.declare(cython.const[cython.int], 6)
"""The mover's aim. For a win or a draw, it matters who gets the last cell: that side can FOLLOW up,
and the other must LEAD. Where every move is expected to fail, the best first move is one whose
refutation serves for the others too. In a race, the aim is to win in time, or to last long enough.
"""

HINTED = cython.declare(cython.const[cython.int], 0)
ON_TOP = cython.declare(cython.const[cython.int], 1)
LEVEL = cython.declare(cython.const[cython.int], 2)
BOTTOM = cython.declare(cython.const[cython.int], 3)
TOP = cython.declare(cython.const[cython.int], 4)
UNDER_THREAT = cython.declare(cython.const[cython.int], 5)
POLICY = cython.declare(cython.const[cython.int], 6)
FORCING = cython.declare(cython.const[cython.int], 7)
REPLY = cython.declare(cython.const[cython.int], 8)
CONTESTED = cython.declare(cython.const[cython.int], 9)
EVEN_THREAT = cython.declare(cython.const[cython.int], 10)
ODD_THREAT = cython.declare(cython.const[cython.int], 11)
OPEN_LINE = cython.declare(cython.const[cython.int], 12)
OWN_BEAD = cython.declare(cython.const[cython.int], 13)
OWN_ODD = cython.declare(cython.const[cython.int], 14)
OWN_PAIR = cython.declare(cython.const[cython.int], 15)
OTHER_BEAD = cython.declare(cython.const[cython.int], 16)
OTHER_FLAT = cython.declare(cython.const[cython.int], 17)
OTHER_PAIR = cython.declare(cython.const[cython.int], 18)
OWN_ABOVE = cython.declare(cython.const[cython.int], 19)
OTHER_ABOVE = cython.declare(cython.const[cython.int], 20)
ODDS = cython.declare(cython.const[cython.int], 21)

MOVE_WEIGHTS = {
    HINTED: (15, 90, 64, 127, 58, 25),  # it succeeded in a position with the same heights
    ON_TOP: (61, 145, 235, 0, 9, 45),  # of the opponent's last bead
    LEVEL: (49, 47, 151, 122, 52, 128),  # for each level under it
    BOTTOM: (-60, -74, -80, -24, 55, 32),  # it lands on the first level
    TOP: (46, 47, 122, -30, 0, 0),  # or on the last
    UNDER_THREAT: (-598, -555, -241, -534, -675, -905),  # it lets the opponent block a threat
    POLICY: (69, 69, 69, 69, 0, 0),  # in 256ths, of the network's policy
    FORCING: (38, 58, -70, 85, 58, 438),  # it leaves one safe reply
    REPLY: (-38, -44, -54, -22, -32, -58),  # for each safe reply
    CONTESTED: (-13, -5, -17, -14, -3, -28),  # for each cell that follow-up would not settle
    EVEN_THREAT: (88, 58, 16, 113, 60, 51),  # it makes a floating threat on an even level
    ODD_THREAT: (24, 72, 211, 102, 7, 126),  # or on an odd one
    OPEN_LINE: (19, 27, 78, 5, 47, 52),  # for each line through it that the mover can fill
    OWN_BEAD: (48, 102, 97, 79, 69, 111),  # and more, if the mover has a bead on that line
    OWN_ODD: (58, -56, 64, -59, -49, -54),  # and more, if it lies on odd levels above the first
    OWN_PAIR: (140, 120, 138, 164, 224, 234),  # and more, if the mover has two beads on it
    OTHER_BEAD: (14, -44, -19, 2, -15, 101),  # for each line that only the opponent has entered
    OTHER_FLAT: (53, 64, 66, 77, 68, 45),  # and more, if it lies on one level above the first
    OTHER_PAIR: (59, 70, 66, 91, -5, 86),  # and more, if the opponent has two beads on it
    OWN_ABOVE: (65, 35, 1, 14, 0, 0),  # as OWN_BEAD, for the cell above
    OTHER_ABOVE: (-16, 15, -43, -18, 0, 0),  # as OTHER_BEAD, for the cell above
    ODDS: (200, 200, 200, 200, 0, 0),  # in 256ths, of its odds in `success_model.py`
}
"""What each fact adds to a move's priority, for each aim. The top level counts as even."""

HISTORY_WEIGHTS = (
    (53, 47, 39, 33, 48, 48),  # ANYWHERE
    (26, 33, 16, 9, 14, 14),  # IN_REPLY
    (40, 51, 45, 40, 37, 37),  # RECENT_AT_PLY
    (13, 12, -4, 16, 0, 0),  # RECENT_NEXT_TURN
    (48, 50, 24, 24, 36, 36),  # RECENT_IN_REPLY
    (16, 1, 28, 46, 0, 0),  # PAIRED_AT_PLY
)
"""Likewise, in 1024ths, for each score that `SolverHistory.priority` adds up."""
