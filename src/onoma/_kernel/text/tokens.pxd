from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from onoma._kernel.text.fold cimport Folded

# What stands between a token and the one before it. No bit set: they touch, as in "IL2".
cdef enum Gap:
    SPACE = 1
    HYPHEN = 2
    SLASH = 4
    COMMA = 8
    OPEN = 16
    CLOSE = 32
    APOSTROPHE = 64
    SEMICOLON = 128
    STOP = 256
    OTHER = 512

cdef enum Shape:
    NUMBER = 1
    ROMAN = 2
    GREEK = 4
    CAPITALS = 8
    INITIAL_CAPITAL = 16
    PLURAL = 32
    # Left out of a bag of words: "of", "the", and the s of "SMADs" or "Crohn's".
    FILLER = 64
    CONJUNCTION = 128
    SINGLE_LETTER = 256
    # Part of the long form of an abbreviation.
    DEFINING = 512
    # What tells siblings apart: the 2 of "ERK2", the B of "cyclin B".
    INDEX = NUMBER | ROMAN | GREEK | SINGLE_LETTER

# In the order of passages.KINDS.
cdef enum PassageKind:
    RUNNING_TEXT, TITLE, HEADING, CAPTION, TABLE, REFERENCE


cdef struct Token:
    uint64_t stem
    int32_t start
    int32_t end
    uint16_t gap
    uint16_t shape
    int32_t sentence
    # Its place in a lexicon's vocabulary, or -1.
    int32_t word
    # How many tokens from here a generator has settled, so that no later one proposes them.
    uint8_t settled
    # The kind of its passage.
    uint8_t passage


cdef class Text(Folded):
    # An empty token with a STOP gap follows the last, so that each token has a next.
    cdef Token[::1] tokens
    cdef int count
    # The start, end and kind of each, in order.
    cdef int32_t[:, ::1] passages
    cdef int passage_count
    # The start and taxon of each organism that another model has found, in order.
    cdef int32_t[:, ::1] organisms
    cdef int organism_count

    cdef int copy(self, Text other) except -1
    cdef int load_passages(self, document) except -1
    cdef int tokenize(self) except -1 nogil
    cdef int mark_passages(self) except -1 nogil
    cdef int cut(self) except -1 nogil
    cdef int reduce(self, Token* token) except -1 nogil
    cdef uint64_t root(self, const Token* token) except? 1 nogil
    cdef bint _follows_initial(self, const Token* token) except -1 nogil
    cdef int _token_end(self, int start) except -1 nogil


cdef inline uint32_t joint(const Token* token) noexcept nogil:
    """Whether the token touches the one before it, follows an apostrophe, or stands apart."""
    return (token.gap != 0) + (token.gap == APOSTROPHE)
