from onoma._kernel.links.workspace cimport Workspace


cdef bint may_be_special(Workspace work) except -1 nogil
