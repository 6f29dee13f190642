"""From a phrase of a document to its form, probing the index once for each spelling."""

from libc.stdint cimport uint64_t

from onoma._kernel.base.hashing cimport hash_bytes
from onoma._kernel.index.phrases cimport Spelling, spell
from onoma._kernel.links.nearest cimport QUICK, probe_nearest
from onoma._kernel.links.probe cimport (
    probe_kin, probe_partial, probe_rules, probe_spelling, probe_words,
)

cdef enum:
    NO_FORM = 0x7FFFFFFF


cdef int find_form(Workspace work, const Phrase* phrase, int search) except -2 nogil:
    """The form that the phrase spells, or -1 if it matches no name."""
    cdef Spelling spelling
    spell(work, phrase, &spelling)
    cdef bint drafted = phrase.first > work.count
    cdef bint whole = phrase.hole < 0 and not drafted
    cdef uint64_t key = spelling.cased + whole + drafted * (2 + work.source)
    cdef int form = work.seen.get(key)
    if form >= 0 and (form != NO_FORM or not search & (BY_NEAREST | KEEP_EMPTY)):
        return -1 if form == NO_FORM else form
    cdef int start = work.tokens[phrase.first].start, end = work.tokens[phrase.stop - 1].end
    if whole:
        spelling.folded = hash_bytes(&work.units[start], end - start)
        spelling.exact = work.source_hash(work.origins[start], work.source_end(end))
    form = work.add_form(phrase, &spelling)
    if not search & NOT_BY_SPELLING:
        probe_spelling(work, form, True)
    cdef bint spelled = work.forms[form].link_count > 0
    if whole and search & BY_RULES and not spelled:
        probe_rules(work, form, start, end, True)
    if not search & NOT_BY_WORDS:
        _probe_loosely(work, form, search, whole)
    if work.forms[form].link_count == 0 and not search & KEEP_EMPTY:
        work.form_count -= 1
        if search != NOT_BY_WORDS:
            work.seen.put(key, NO_FORM)
        return -1
    work.seen.put(key, form)
    return form


cdef inline int _probe_loosely(Workspace work, int form, int search, bint whole) except -1 nogil:
    probe_words(work, form, True)
    if work.forms[form].link_count == 0:
        probe_kin(work, form, 0, True)
    if work.forms[form].link_count == 0 and search & BY_NEAREST:
        probe_nearest(work, form, QUICK)
    if work.forms[form].link_count == 0 and whole:
        probe_partial(work, form, -1)
    return 0
