"""The shipped table that says what kinds of thing a name is known for."""

import numpy as np

from onoma._kernel.base.tables cimport Strings


cdef enum:
    # Free slots at the end, where every search stops.
    MARGIN = 1024


cdef class KindTable:
    def __init__(self, slots):
        self.slots, self.size = slots, len(slots) - MARGIN

    def kinds(self, const uint64_t[::1] keys):
        found = np.empty(keys.shape[0], np.uint8)
        cdef unsigned char[::1] view = found
        cdef Py_ssize_t n
        for n in range(keys.shape[0]):
            view[n] = self.get(keys[n])
        return found


def kind_slots(keys, kinds):
    """The slots of a table, given sorted distinct keys and the kinds of each."""
    size, ranks = len(keys) * 4 // 3 + 1, np.arange(len(keys))
    homes = ((keys >> 32) * size >> 32).astype(np.int64)
    slots = np.zeros(size + MARGIN, np.uint32)
    slots[np.maximum.accumulate(homes - ranks) + ranks] = (keys & 0xFFFFFF) << 8 | kinds
    return slots


def name_keys(Strings names, int every=1, bint as_follower=False):
    """The key of every so many names, or 0 for one that is too long to be sought."""
    keys = np.zeros((len(names) + every - 1) // every, np.uint64)
    cdef uint64_t[::1] view = keys
    cdef Text text = Text()
    cdef Py_ssize_t n
    for n in range(view.shape[0]):
        text.load(names.get(n * every))
        text.tokenize()
        if 0 < text.count <= MOST_KIND_TOKENS:
            view[n] = name_key(text, 0, text.count)
        if as_follower and text.count:
            view[n] = follower_key(&text.tokens[0])
    return keys
