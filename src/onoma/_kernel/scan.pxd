from onoma._kernel.workspace cimport Workspace


cdef int find_sites(Workspace work, bint exhaustive) except -1 nogil
