from libc.stdint cimport uint32_t, uint64_t

from onoma._kernel.workspace cimport Workspace

cdef enum:
    MOST_WAITING = 64

# A span that may be a name, with the keys that the filter let through. 0 is no key.
cdef struct Lead:
    uint64_t spelling_key
    uint64_t bag_key
    int first
    int stop
    uint32_t cut
    int search

cdef struct Leads:
    Lead waiting[MOST_WAITING]
    int count


cdef int note_lead(Workspace work, Leads* leads, const Lead* lead) except -1 nogil
cdef int follow_leads(Workspace work, Leads* leads) except -1 nogil
