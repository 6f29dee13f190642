from onoma._kernel.senses.evidence cimport Evidence, Memory

cpdef enum:
    WORDING_SLOTS = 32768


cdef int score_wording(Evidence work, Memory memory) except -1 nogil
