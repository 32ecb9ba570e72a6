# cython: language_level=3, infer_types=True, cdivision=True, legacy_implicit_noexcept=True
# cython: auto_pickle=False, binding=False

include "native/primitives.pxi"
include "native/per_thread.py"
include "board/geometry.py"
include "board/wide_board.py"
include "common.pxi"
include "solver/wide_solver.py"
