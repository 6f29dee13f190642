from onoma._kernel.workspace cimport Workspace


cdef int find_coordinated(Workspace work) except -1 nogil
