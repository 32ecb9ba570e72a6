# cython: language_level=3, infer_types=True, cdivision=True, legacy_implicit_noexcept=True
# cython: auto_pickle=False, binding=False

include "_wide.pyx"
