from onoma._kernel.workspace cimport Workspace


cdef int find_definitions(Workspace work) except -1 nogil
cdef int mark_short_form(Workspace work, int first) except -1 nogil
