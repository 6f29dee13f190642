from onoma._kernel.links.workspace cimport Site, Workspace


cdef int fault_of(Workspace work, const Site* site) except -1 nogil
