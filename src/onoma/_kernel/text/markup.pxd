# What stands at some place of a text in place of plain characters.
cdef struct Markup:
    # How many characters it takes, or 0 if there is none.
    int length
    # The character that it is read as, or 0 for nothing.
    unsigned int point


cdef Markup markup_at(int size, const void* points, int at, int stop) noexcept nogil
