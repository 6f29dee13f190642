from onoma._kernel.links.workspace cimport Workspace


cdef list make_matches(Workspace work, float least_near)
