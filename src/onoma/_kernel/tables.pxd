from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

cdef struct Range:
    int start
    int stop

cdef struct Slot:
    uint64_t key
    uint32_t stamp
    int32_t value


cdef class KeyTable:
    cdef const uint64_t[::1] keys
    cdef const uint32_t[::1] buckets

    cdef int find(self, uint64_t key) except -2 nogil
    cdef Py_ssize_t expect(self, uint64_t key) except -1 nogil
    cdef int find_all(self, uint64_t key, Range* found) except -1 nogil


cdef class Strings:
    cdef const uint8_t[::1] data
    cdef const int64_t[::1] ends

    cdef str get(self, Py_ssize_t n)


cdef class Scratch:
    cdef Slot[::1] slots
    cdef uint32_t stamp
    cdef int count

    cdef void clear(self) noexcept nogil
    cdef int get(self, uint64_t key) except -2 nogil
    cdef int put(self, uint64_t key, int value) except -1 nogil
    cdef int _grow(self) except -1


cdef inline Py_ssize_t scale(uint64_t key, Py_ssize_t size) noexcept nogil:
    """Map a hash onto range(size), keeping the order of hashes."""
    return ((key >> 32) * <uint64_t> size) >> 32


cdef inline uint64_t filter_bits(uint64_t key) noexcept nogil:
    """The bits that a key sets in its one word of a blocked Bloom filter."""
    return (1ULL << (key & 63)) | (1ULL << ((key >> 6) & 63)) | (1ULL << ((key >> 12) & 63))
