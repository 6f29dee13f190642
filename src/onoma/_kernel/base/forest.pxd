from libc.stdint cimport uint32_t

cpdef enum:
    DEPTH = 5
    # Trees are walked this many at a time, so that their reads overlap.
    LANES = 8

cdef struct Split:
    uint32_t feature
    float threshold


cdef class Forest:
    cdef const Split[::1] splits
    cdef const float[::1] leaves
    # The same, as wide_walk.h reads them.
    cdef const float[::1] trees
    cdef int size
    cdef readonly int width

    cdef float score(self, const float* row) noexcept nogil
    cdef void add_scores(self, const float** rows, float* totals, int count) noexcept nogil
