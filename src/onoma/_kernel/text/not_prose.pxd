# Stretches of a text whose pieces only look like words: addresses and nucleotide sequences.

from libc.string cimport memcmp

from onoma._kernel.text.tokens cimport CAPITALS, HYPHEN, SPACE, Text, Token

cdef enum:
    # In bytes, to either side of a token.
    ADDRESS_REACH = 100
    FEWEST_CODONS = 4


cdef inline bint is_in_address(Text text, const Token* token) except -1 nogil:
    """Whether the run without spaces has "://", starts with "www.", or has "@" and then a dot."""
    cdef int at, start = token.start, stop = token.end
    cdef bint is_mail = False
    while start and token.start - start < ADDRESS_REACH and text.units[start - 1] not in b" (":
        start -= 1
    while stop < text.length and stop - token.end < ADDRESS_REACH and text.units[stop] != c" ":
        stop += 1
    for at in range(start, stop - 3):
        if not memcmp(&text.units[at], b"://", 3) or not memcmp(&text.units[at], b"www.", 4):
            return at <= token.end
        is_mail |= text.units[at] == c"@"
        if is_mail and text.units[at + 1] == c"." and c"a" <= text.units[at + 2] <= c"z":
            return True
    return False


cdef inline bint _is_codon(Text text, int n) except -1 nogil:
    cdef const Token* token = &text.tokens[n]
    cdef int at
    if token.end - token.start != 3 or not token.shape & CAPITALS:
        return False
    for at in range(token.start, token.end):
        if text.units[at] not in b"acgtu":
            return False
    return True


cdef inline bint is_in_sequence(Text text, int n) except -1 nogil:
    cdef int first = n, stop = n + 1
    if not _is_codon(text, n):
        return False
    while n - first < FEWEST_CODONS and text.tokens[first].gap in (SPACE, HYPHEN):
        if not _is_codon(text, first - 1):
            break
        first -= 1
    while stop - n < FEWEST_CODONS and text.tokens[stop].gap in (SPACE, HYPHEN):
        if not _is_codon(text, stop):
            break
        stop += 1
    return stop - first >= FEWEST_CODONS
