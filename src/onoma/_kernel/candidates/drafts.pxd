from libc.stdint cimport uint32_t

from onoma._kernel.links.workspace cimport Workspace
from onoma._kernel.text.tokens cimport Text


# A phrase that the text does not have as such, while it is put together.
cdef struct Draft:
    int stop
    int end
    bint overflowed


cdef Draft begin_draft(Workspace work) noexcept nogil
cdef int copy_tokens(Workspace work, Draft* draft, int first, int stop) except -1 nogil
cdef int copy_text(Workspace work, Draft* draft, Text text) except -1 nogil
cdef bint propose_draft(
    Workspace work, const Draft* draft, int first, int stop, uint32_t cut
) except -1 nogil
cdef int write_number(Workspace work, Draft* draft, int number, int like) except -1 nogil
cdef int trim_last(Workspace work, Draft* draft, int length) except -1 nogil
