"""The containers: sorted hashes and packed strings from a model file, and a scratch map."""

import numpy as np

from cpython.unicode cimport PyUnicode_DecodeUTF8

from onoma._kernel.base.hashing cimport hash_bytes

cdef enum:
    AHEAD = 8

cdef Slot _slot
cdef Filed _filed
FILED = np.asarray(<Filed[:1]> &_filed).dtype
SLOT = np.asarray(<Slot[:1]> &_slot).dtype


cdef class KeyTable:
    """Sorted 64-bit hashes, found in constant time. Their values lie in arrays beside them."""

    def __init__(self, keys, buckets):
        self.keys = keys
        self.buckets = buckets

    cdef int find_all(self, uint64_t key, Range* found) except -1 nogil:
        """Set `found` to the places of `key`, and return how many there are."""
        cdef Py_ssize_t middle, high, low = self.find(key)
        found.start = found.stop = 0
        if low < 0:
            return 0
        found.start = low
        high = self.buckets[scale(key, self.buckets.shape[0] - 1) + 1]
        while low < high:
            middle = (low + high) >> 1
            if self.keys[middle] <= key:
                low = middle + 1
            else:
                high = middle
        found.stop = low
        return found.stop - found.start


cdef class Directory:
    """Numbers filed under 64-bit hashes, in half the room of a KeyTable and its values.

    A hash's high half picks a bucket of about four, and its low half is kept as a check. So about
    one absent hash in a billion is taken for another.
    """

    def __init__(self, filed, buckets):
        self.filed = filed.view(FILED)
        self.buckets = buckets

    cdef int find_all(self, uint64_t key, Range* found) except -1 nogil:
        """Set `found` to the places of `key`, and return how many there are."""
        cdef Py_ssize_t middle, high, low = self.find(key)
        found.start = found.stop = 0
        if low < 0:
            return 0
        found.start = low
        high = self.buckets[scale(key, self.buckets.shape[0] - 1) + 1]
        while low < high:
            middle = (low + high) >> 1
            if self.filed[middle].check <= <uint32_t> key:
                low = middle + 1
            else:
                high = middle
        found.stop = low
        return found.stop - found.start

    def values(self, uint64_t key):
        cdef Range found
        self.find_all(key, &found)
        return [self.filed[n].value for n in range(found.start, found.stop)]


def buckets_for(const uint64_t[::1] keys, int each=2):
    """Where each bucket of these sorted keys starts, for buckets of about `each`."""
    cdef Py_ssize_t n, size = keys.shape[0] // each + 1
    counts = np.zeros(size + 1, np.uint32)
    cdef uint32_t[::1] view = counts
    with nogil:
        for n in range(keys.shape[0]):
            view[scale(keys[n], size) + 1] += 1
    return np.cumsum(counts, dtype=np.uint32)


def places_of(const uint64_t[::1] hashes, ordered):
    """The first place of each hash among the sorted ones, or -1. Far quicker than a bisection."""
    cdef KeyTable table = KeyTable(ordered, buckets_for(ordered))
    places = np.empty(hashes.shape[0], np.int32)
    cdef int32_t[::1] view = places
    cdef Py_ssize_t n, last = hashes.shape[0] - 1
    with nogil:
        for n in range(hashes.shape[0]):
            table.prefetch_place(hashes[min(n + 2 * AHEAD, last)])
            table.prefetch_key(hashes[min(n + AHEAD, last)])
            view[n] = table.find(hashes[n])
    return places


def add_to_filter(uint64_t[::1] bloom, const uint64_t[::1] keys):
    cdef Py_ssize_t n
    with nogil:
        for n in range(keys.shape[0]):
            bloom[scale(keys[n], bloom.shape[0])] |= filter_bits(keys[n])


def hash_strings(texts):
    """The hash of each string, exactly as it is spelled."""
    hashes = np.empty(len(texts), np.uint64)
    cdef uint64_t[::1] view = hashes
    cdef bytes encoded
    for n, text in enumerate(texts):
        encoded = text.encode("utf-8", "surrogatepass")
        view[n] = hash_bytes(encoded, len(encoded))
    return hashes


cdef class Strings:
    """Strings packed as UTF-8. `ends` starts with a zero."""

    def __init__(self, data, ends):
        self.data = data
        self.ends = ends

    cdef str get(self, Py_ssize_t n):
        cdef Py_ssize_t start = self.ends[n], end = self.ends[n + 1]
        if not start <= end <= self.data.shape[0]:
            raise IndexError("a string lies outside its table")
        if start == end:
            return ""
        return PyUnicode_DecodeUTF8(<const char*> &self.data[start], end - start, "surrogatepass")

    def __len__(self):
        return self.ends.shape[0] - 1

    def __getitem__(self, Py_ssize_t n):
        return self.get(n)

    def tolist(self):
        return [self.get(n) for n in range(self.ends.shape[0] - 1)]


cdef class Scratch:
    """A map from hashes to small numbers that is cleared in constant time."""

    def __cinit__(self):
        self.slots = np.zeros(1024, SLOT)
        self.stamp = 1

    cdef void clear(self) noexcept nogil:
        cdef Py_ssize_t n
        self.count = 0
        self.stamp += 1
        if self.stamp == 0:
            self.stamp = 1
            for n in range(self.slots.shape[0]):
                self.slots[n].stamp = 0

    cdef int put(self, uint64_t key, int value) except -1 nogil:
        if 2 * self.count >= self.slots.shape[0]:
            with gil:
                self._grow()
        cdef Py_ssize_t mask = self.slots.shape[0] - 1
        cdef Py_ssize_t at = key & mask
        while self.slots[at].stamp == self.stamp and self.slots[at].key != key:
            at = (at + 1) & mask
        self.count += self.slots[at].stamp != self.stamp
        self.slots[at] = Slot(key, self.stamp, value)
        return 0

    cdef int _grow(self) except -1:
        cdef Slot[::1] old = self.slots
        cdef Py_ssize_t n
        self.slots = np.zeros(2 * old.shape[0], SLOT)
        self.count = 0
        for n in range(old.shape[0]):
            if old[n].stamp == self.stamp:
                self.put(old[n].key, old[n].value)
        return 0
