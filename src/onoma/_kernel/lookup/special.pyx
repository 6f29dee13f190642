"""Telling cheaply that a query may be an id or need a repair, which Python then looks into."""

from onoma import wordlists

from libc.stdint cimport uint32_t, uint64_t

from onoma._kernel.base.hashing cimport hash_bytes
from onoma._kernel.index.lexicon cimport may_hold
from onoma._kernel.index.phrases cimport id_key
from onoma._kernel.links.workspace cimport CASE
from onoma._kernel.text.tokens cimport COMMA, NUMBER, OPEN, OTHER, SEMICOLON, SLASH, SPACE, Token
from onoma._kernel.text.wordset cimport WordSet, fill_set, holds


cdef enum:
    LONGEST_PLACEHOLDER = 8

cdef WordSet MONTHS
fill_set(&MONTHS, wordlists.MONTHS)


cdef bint may_be_special(Workspace work) except -1 nogil:
    return _may_be_date(work) or _is_id(work) or _may_be_cell(work)


cdef inline bint _may_be_cell(Workspace work) except -1 nogil:
    """A placeholder; or no name as it is spelled, and an accession or with telling marks."""
    cdef uint32_t marks = 0, shapes = 0
    cdef int n
    if work.length <= LONGEST_PLACEHOLDER and work.count:
        if work.units[work.tokens[0].start] == c"n" or work.units[0] == c"#":
            return True
    if work.link_count and work.links[0].tier <= CASE:
        return False
    for n in range(1, work.count):
        marks |= work.tokens[n].gap
        shapes |= work.tokens[n].shape
    if marks & (OTHER | OPEN | SEMICOLON | SLASH | COMMA):
        return True
    return shapes & NUMBER and not marks & SPACE and (work.length > 5 or work.units[0] in b"ml")


cdef inline bint _is_id(Workspace work) except -1 nogil:
    cdef uint64_t key = id_key(&work.forms[0].spelling)
    return may_hold(work.lexicon, key) and work.lexicon.id_keys.find(key) >= 0


cdef inline bint _may_be_date(Workspace work) except -1 nogil:
    """A number and a month's abbreviation in either order, or three numbers."""
    if not 2 <= work.count <= 7 or not work.tokens[1].gap:
        return False
    cdef bint leads = work.tokens[0].shape & NUMBER, follows = work.tokens[1].shape & NUMBER
    if leads == follows:
        return leads
    cdef const Token* word = &work.tokens[leads]
    if not 3 <= word.end - word.start <= 4:
        return False
    return holds(&MONTHS, hash_bytes(&work.units[word.start], 3))
