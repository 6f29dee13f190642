from onoma._kernel.senses.evidence cimport Evidence, Row


cdef int describe_site(Evidence work, int n, Row* out) except -1 nogil
