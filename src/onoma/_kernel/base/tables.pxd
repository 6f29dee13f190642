cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from onoma._kernel.base.prefetch cimport prefetch

cdef struct Range:
    int start
    int stop

cdef struct Filed:
    uint32_t check
    uint32_t value

cdef struct Slot:
    uint64_t key
    uint32_t stamp
    int32_t value


@cython.final
cdef class KeyTable:
    cdef const uint64_t[::1] keys
    cdef const uint32_t[::1] buckets

    cdef int find_all(self, uint64_t key, Range* found) except -1 nogil

    cdef inline int find(self, uint64_t key) except -2 nogil:
        """The first place of `key`, or -1."""
        cdef Py_ssize_t bucket = scale(key, self.buckets.shape[0] - 1)
        cdef Py_ssize_t middle, low = self.buckets[bucket], stop = self.buckets[bucket + 1]
        cdef Py_ssize_t high = stop
        while low < high:
            middle = (low + high) >> 1
            if self.keys[middle] < key:
                low = middle + 1
            else:
                high = middle
        return low if low < stop and self.keys[low] == key else -1

    cdef inline int prefetch_place(self, uint64_t key) except -1 nogil:
        """Say that `prefetch_key` will soon be told of this key."""
        prefetch(&self.buckets[scale(key, self.buckets.shape[0] - 1)])
        return 0

    cdef inline Py_ssize_t prefetch_key(self, uint64_t key) except -1 nogil:
        """Say that the key will soon be sought. Returns a place near it, to prefetch values at."""
        cdef Py_ssize_t near = self.buckets[scale(key, self.buckets.shape[0] - 1)]
        if near < self.keys.shape[0]:
            prefetch(&self.keys[near])
        return max(min(near, self.keys.shape[0] - 1), 0)


@cython.final
cdef class Directory:
    cdef const Filed[::1] filed
    cdef const uint32_t[::1] buckets

    cdef int find_all(self, uint64_t key, Range* found) except -1 nogil

    cdef inline int find(self, uint64_t key) except -2 nogil:
        """The first place of `key`, or -1."""
        cdef Py_ssize_t bucket = scale(key, self.buckets.shape[0] - 1)
        cdef Py_ssize_t middle, low = self.buckets[bucket], stop = self.buckets[bucket + 1]
        cdef Py_ssize_t high = stop
        while low < high:
            middle = (low + high) >> 1
            if self.filed[middle].check < <uint32_t> key:
                low = middle + 1
            else:
                high = middle
        return low if low < stop and self.filed[low].check == <uint32_t> key else -1

    cdef inline int prefetch_place(self, uint64_t key) except -1 nogil:
        """Say that `prefetch_key` will soon be told of this key."""
        prefetch(&self.buckets[scale(key, self.buckets.shape[0] - 1)])
        return 0

    cdef inline int prefetch_key(self, uint64_t key) except -1 nogil:
        cdef Py_ssize_t near = self.buckets[scale(key, self.buckets.shape[0] - 1)]
        if near < self.filed.shape[0]:
            prefetch(&self.filed[near])
            prefetch(&self.filed[near] + 4)
        return 0


@cython.final
cdef class Strings:
    cdef const uint8_t[::1] data
    cdef const uint32_t[::1] ends

    cdef str get(self, Py_ssize_t n)

    cdef inline int prefetch_place(self, Py_ssize_t n) except -1 nogil:
        if n < self.ends.shape[0]:
            prefetch(&self.ends[n])
        return 0

    cdef inline int prefetch_key(self, Py_ssize_t n) except -1 nogil:
        if n < self.ends.shape[0] and self.ends[n] < self.data.shape[0]:
            prefetch(&self.data[self.ends[n]])
        return 0


@cython.final
cdef class Scratch:
    cdef Slot[::1] slots
    cdef uint32_t stamp
    cdef int count

    cdef void clear(self) noexcept nogil
    cdef int put(self, uint64_t key, int value) except -1 nogil
    cdef int _grow(self) except -1

    cdef inline int get(self, uint64_t key) except -2 nogil:
        """The value of `key`, or -1."""
        cdef Py_ssize_t mask = self.slots.shape[0] - 1
        cdef Slot* slot = &self.slots[key & mask]
        cdef Py_ssize_t at = key & mask
        while slot.stamp == self.stamp:
            if slot.key == key:
                return slot.value
            at = (at + 1) & mask
            slot = &self.slots[at]
        return -1


cdef inline Py_ssize_t scale(uint64_t key, Py_ssize_t size) noexcept nogil:
    """Map a hash onto range(size), keeping the order of hashes."""
    return ((key >> 32) * <uint64_t> size) >> 32


cdef inline uint64_t filter_bits(uint64_t key) noexcept nogil:
    """The bits that a key sets in its one word of a blocked Bloom filter."""
    return (1ULL << (key & 63)) | (1ULL << ((key >> 6) & 63)) | (1ULL << ((key >> 12) & 63))
