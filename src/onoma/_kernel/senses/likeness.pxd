from libc.stdint cimport uint16_t

from onoma._kernel.senses.evidence cimport Evidence, Memory

cpdef enum:
    LETTER_SLOTS = 24
    ANCESTOR_SLOTS = 12
    LIKENESS_WIDTH = LETTER_SLOTS + ANCESTOR_SLOTS
    LIKENESS_SLOTS = 65536


cdef int list_likeness(Evidence work, int link, uint16_t* slots) except -1 nogil
cdef int score_likeness(Evidence work, Memory memory) except -1 nogil
