from libc.stdint cimport uint64_t

from onoma._kernel.links.workspace cimport Site
from onoma._kernel.senses.evidence cimport Evidence, SiteFeatures

cdef enum:
    MOST_SPANS = 16


# The keys of a site's own span, and then of the longer ones around it.
cdef struct Spans:
    uint64_t keys[MOST_SPANS]
    int count


cdef int list_spans(Evidence work, const Site* site, Spans* out) except -1 nogil
cdef int describe_kinds(
    Evidence work, const Site* site, const Spans* spans, SiteFeatures* out
) except -1 nogil
