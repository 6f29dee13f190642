from onoma._kernel.senses.evidence cimport Evidence


cdef int rank_links(Evidence work) except -1 nogil
cdef int describe_rivalry(Evidence work, float floor) except -1 nogil
