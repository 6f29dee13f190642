from libc.stdint cimport uint64_t

from onoma._kernel.occurrences.kind_features cimport Spans
from onoma._kernel.senses.evidence cimport Evidence, Row


# The keys of the spans around a site, and of the words before and after it.
cdef struct Prepared:
    Spans spans
    uint64_t before
    uint64_t after


cdef int prepare_site(Evidence work, int n, Prepared* out) except -1 nogil
cdef int describe_site(Evidence work, int n, const Prepared* ready, Row* out) except -1 nogil
