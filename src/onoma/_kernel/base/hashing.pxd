# Stored classifiers hold these hashes of words and ids, so the functions can never change.

from libc.stdint cimport uint8_t, uint64_t

cdef extern from *:
    const uint64_t SEED "0xcbf29ce484222325ULL"


cdef inline uint64_t step(uint64_t state, uint64_t unit) noexcept nogil:
    """One step of FNV-1a."""
    return (state ^ unit) * 0x100000001b3ULL


cdef inline uint64_t mix(uint64_t state) noexcept nogil:
    """Spread a state over all bits, so that a hash can be cut short, or summed with others."""
    state = (state ^ (state >> 32)) * 0x9e3779b97f4a7c15ULL
    state = (state ^ (state >> 29)) * 0xbf58476d1ce4e5b9ULL
    return state ^ (state >> 32)


cdef inline uint64_t pair(uint64_t first, uint64_t second) noexcept nogil:
    return mix((first + 1) * 0xd6e8feb86659fd93ULL + second)


cdef inline uint64_t hash_bytes(const uint8_t* data, Py_ssize_t length) noexcept nogil:
    cdef uint64_t state = SEED
    cdef Py_ssize_t i
    for i in range(length):
        state = step(state, data[i])
    return mix(state)
