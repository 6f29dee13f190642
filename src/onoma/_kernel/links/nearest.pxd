from onoma._kernel.links.workspace cimport Workspace

cpdef enum:
    # A posting's weight is stored as a whole number of these parts of one.
    WEIGHT_PARTS = 64

cdef enum Effort:
    # For a long form in a document: rare words only, and few names.
    QUICK
    # For a query: misspellings too.
    CAREFUL
    # For saying what came closest: numbers and Greek letters may differ.
    LENIENT


cdef int probe_nearest(Workspace work, int form, Effort effort) except -1 nogil
