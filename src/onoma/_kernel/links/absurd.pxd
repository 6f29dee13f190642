from onoma._kernel.links.workspace cimport Link, Workspace


cdef bint is_absurd(Workspace work, const Link* link) except -1 nogil
