from libc.stdint cimport uint64_t

from onoma._kernel.base.hashing cimport SEED, mix, step
from onoma._kernel.text.tokens cimport CAPITALS, HYPHEN, INDEX, INITIAL_CAPITAL, NUMBER, Text, Token


cdef enum:
    MOST_IN_WORD = 8


cdef inline bint goes_on(const Token* token) noexcept nogil:
    """Whether the token is of one word with that before it, as in IL-2, p53 and c-Jun."""
    if token.gap != HYPHEN:
        return token.gap == 0
    return token.shape & INDEX or (token - 1).shape & INDEX & ~NUMBER


cdef inline int word_stop(Text text, int first) except -1 nogil:
    cdef int stop = first + 1
    while stop - first < MOST_IN_WORD and goes_on(&text.tokens[stop]):
        stop += 1
    return stop


cdef inline int word_start(Text text, int last) except -1 nogil:
    cdef int first = last
    while last - first + 1 < MOST_IN_WORD and first > 0 and goes_on(&text.tokens[first]):
        first -= 1
    return first


cdef inline uint64_t word_key(Text text, int first, int stop) except? 1 nogil:
    """A hash of the letters and digits, and of whether they are written as a symbol."""
    cdef uint64_t state = SEED
    cdef const Token* token
    cdef bint symbol = False
    cdef int n, unit
    for n in range(first, stop):
        token = &text.tokens[n]
        symbol |= token.shape & (CAPITALS | (INITIAL_CAPITAL if stop - first > 1 else 0)) != 0
        for unit in range(token.start, token.end):
            state = step(state, text.units[unit])
    return mix(state + symbol)
