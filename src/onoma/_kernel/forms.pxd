from onoma._kernel.phrases cimport Phrase
from onoma._kernel.workspace cimport Workspace

cdef enum Search:
    BY_RULES = 1
    BY_NEAREST = 2
    # Keep the form even if it has no link.
    KEEP_EMPTY = 4
    # Its words in another order, or other words like them, are not sought.
    AS_SPELLED = 8


cdef int find_form(Workspace work, const Phrase* phrase, int search) except -2 nogil
