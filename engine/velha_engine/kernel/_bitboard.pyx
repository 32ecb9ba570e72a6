# cython: language_level=3, infer_types=True, cdivision=True, legacy_implicit_noexcept=True
# cython: auto_pickle=False, binding=False

include "native/primitives.pxi"
include "native/unshared.py"
include "board/geometry.py"
include "board/bitboard.py"
include "solver/bitboard_shortcuts.py"
include "unit.pxi"
