# cython: language_level=3, infer_types=True, legacy_implicit_noexcept=True
# cython: auto_pickle=False, initializedcheck=False

# `checker.py`, with machine words for its numbers.

ctypedef long long Int
ctypedef unsigned long long Bits
ctypedef Bits[::1] Words
ctypedef const unsigned char[::1] Bytes
ctypedef const char* Text

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    #define __builtin_ctzll _tzcnt_u64
    #endif
    """
    Int lowest_bit "__builtin_ctzll"(Bits bits)

include "checker.py"
