cdef class Rewriter:
    cdef void* program

    # Rewrites folded UTF-8 in place and returns its new length. Both buffers hold `capacity`
    # bytes. A name that would outgrow them comes back empty, and so matches nothing.
    cdef int apply(
        self, unsigned char* name, int length, unsigned char* spare, int capacity
    ) noexcept nogil
