# cython: language_level=3, infer_types=True, cdivision=True, legacy_implicit_noexcept=True
# cython: auto_pickle=False, binding=False

include "primitives.pxi"
include "scores.py"
include "unshared.py"
include "geometry.py"
include "wide_board.py"
include "wide_shortcuts.py"
include "unit.pxi"
