from libc.stdint cimport uint32_t, uint64_t

from onoma._kernel.base.hashing cimport mix
from onoma._kernel.base.prefetch cimport prefetch
from onoma._kernel.base.tables cimport scale
from onoma._kernel.text.tokens cimport CAPITALS, FILLER, SINGLE_LETTER, Text, Token


# Bits, in the order of index.kinds.KINDS.
cdef enum Kind:
    GENE_KIND = 1
    DISEASE_KIND = 2
    CELL_LINE_KIND = 16
    EVERY_KIND = 255


cdef enum:
    MOST_KIND_TOKENS = 7
    # For the entry of a word that follows names of some kind.
    FOLLOWER_SALT = 12


cdef class KindTable:
    # 24 bits of a key above its kinds, at the slot that it scales to or the next. 0 is free.
    cdef const uint32_t[::1] slots
    cdef Py_ssize_t size

    cdef inline int prefetch_key(self, uint64_t key) except -1 nogil:
        prefetch(&self.slots[scale(key, self.size)])
        return 0

    cdef inline int get(self, uint64_t key) except -1 nogil:
        cdef Py_ssize_t at = scale(key, self.size)
        while self.slots[at] and self.slots[at] >> 8 != key & 0xFFFFFF:
            at += 1
        return self.slots[at] & EVERY_KIND


cdef inline uint64_t name_key(Text text, int first, int stop) except? 1 nogil:
    """The stems in order. A lone word in capitals is another than in lower case."""
    cdef uint64_t key = 0
    cdef const Token* token
    cdef int n
    for n in range(first, stop):
        token = &text.tokens[n]
        if token.shape & (FILLER | SINGLE_LETTER) != FILLER | SINGLE_LETTER:
            key = mix(key + token.stem)
    return mix(key + (stop - first == 1 and text.tokens[first].shape & CAPITALS != 0))


cdef inline uint64_t follower_key(const Token* token) noexcept nogil:
    return mix(token.stem + FOLLOWER_SALT)
