from onoma._kernel.evidence cimport Evidence, Memory


cdef int describe_links(Evidence work, Memory memory) except -1 nogil
