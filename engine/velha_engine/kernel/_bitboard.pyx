# cython: language_level=3, infer_types=True, cdivision=True, legacy_implicit_noexcept=True
# cython: auto_pickle=False, binding=False

include "native/primitives.pxi"
include "native/per_thread.py"
include "board/geometry.py"
include "board/bitboard.py"
include "common.pxi"
include "solver/line_sets.py"
include "solver/relevance_zones.py"
include "solver/certificate.py"
include "solver/follow_up.py"
include "solver/proof_table.py"
include "solver/move_weights.py"
include "solver/history.py"
include "solver/move_picker.py"
include "solver/shallow_search.py"
include "solver/bitboard_solver.py"
