from libc.stdint cimport uint8_t, uint64_t

cdef enum:
    LONGEST_STEMMED = 64


cdef uint64_t stem_hash(const uint8_t* word, int length, bint acronym) noexcept nogil
cdef uint64_t root_hash(const uint8_t* word, int length, bint acronym) noexcept nogil
cdef int roman_value(const uint8_t* word, int length) noexcept nogil
cdef bint may_end_in_greek(const uint8_t* end) noexcept nogil
cdef int greek_suffix(const uint8_t* word, int length) noexcept nogil
