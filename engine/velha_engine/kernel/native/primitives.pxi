# The twin in C of primitives.py, which says what each of these does.

from cpython.buffer cimport Py_buffer
from cpython.memoryview cimport PyMemoryView_GET_BUFFER

ctypedef long long Int
ctypedef unsigned long long Bits
ctypedef unsigned char* Bytes
ctypedef short* Shorts
ctypedef int* Ints
ctypedef float* Floats
ctypedef Bits* Words
ctypedef volatile unsigned char* Flag

ctypedef struct Storage:
    Words words
    Bits buckets
    bint shared
    Bits number
    Bits oldest

cdef extern from "native/constants.h":
    const int WIN "VELHA_WIN"
    const int MAX_EVAL "VELHA_MAX_EVAL"
    const int PHASES "VELHA_PHASES"
    const int CELL_BITS "VELHA_CELL_BITS"
    const int CELL_MASK "VELHA_CELL_MASK"
    const int BUSY_SLOTS "VELHA_BUSY_SLOTS"
    enum:
        NEURONS "VELHA_NEURONS"
        HIDDEN "VELHA_HIDDEN"
        LANES "VELHA_LANES"

ctypedef short Neurons[NEURONS]
ctypedef int Hidden[HIDDEN]
ctypedef int Lanes[LANES]

cdef extern from "native/primitives.h" nogil:
    Bits bit "velha_bit"(Int index)
    Int count_bits "velha_count_bits"(Bits bits)
    Int lowest_bit "velha_lowest_bit"(Bits bits)
    Int extract_bits "velha_extract_bits"(Bits bits, Bits mask)
    Bits scramble "velha_scramble"(Bits bits)
    void prefetch "velha_prefetch"(Words words, Int index)
    bint try_lock "velha_try_lock"(Words words, Int index)
    void unlock "velha_unlock"(Words words, Int index, Bits value)
    double seconds "velha_seconds"()
    int velha_x86_level()

cdef extern from "native/vectors.h" nogil:
    void row_dots "velha_row_dots"(Shorts vectors, Int vector, Shorts matrix, Int first_row, Ints rows, Int start, Int end, Ints dots)
    void hidden_dots "velha_hidden_dots"(Shorts vectors, Int vector, Shorts tiles, Int matrix, Ints dots)
    void count_above "velha_count_above"(Ints numbers, Int start, Int end, Int first, Ints above)

cdef Bytes as_bytes(memory):
    return <Bytes>PyMemoryView_GET_BUFFER(memory).buf

cdef Shorts as_shorts(memory):
    return <Shorts>as_bytes(memory)

cdef Ints as_ints(memory):
    return <Ints>as_bytes(memory)

cdef Floats as_floats(memory):
    return <Floats>as_bytes(memory)

cdef Words as_words(memory):
    return <Words>as_bytes(memory)

def x86_level():
    """3 or 4 if this processor runs that level of x86-64 well, else 0."""
    return velha_x86_level()
