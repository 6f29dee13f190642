from libc.stdint cimport int32_t, uint8_t


# A possible mention's bid for the places from `first` up to `stop`.
cdef struct Bid:
    int32_t first
    int32_t stop
    # The caller's number for it. Numbers rise with `first`, and the lowest wins a tie.
    int32_t number
    double score


cdef enum Policy:
    LONGEST, BEST, NESTED


cdef Policy policy_of(str overlap) except *
cdef int resolve(Bid[::1] bids, int count, Policy policy, uint8_t[::1] taken) except -1 nogil
