from libc.stdint cimport int32_t, uint8_t

from onoma._kernel.evidence cimport Evidence

cdef enum Policy:
    LONGEST, BEST, NESTED

cdef struct Choice:
    int32_t site
    int32_t link
    float priority
    float logit


cdef class Selection:
    cdef Choice[::1] choices
    cdef uint8_t[::1] taken
    cdef int count

    cdef int choose(self, Evidence work, float floor, Policy policy) except -1 nogil
    cdef int _settle(self, Evidence work, int first, int total, Policy policy) except -1 nogil
    cdef object annotation(self, Evidence work)
    cdef list everything(self, Evidence work)
