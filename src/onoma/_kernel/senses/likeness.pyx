"""How like the labelled names a new one is, in its letters and in its branch of the ontology."""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from onoma._kernel.base.hashing cimport pair
from onoma._kernel.index.phrases cimport Phrase
from onoma._kernel.links.workspace cimport Form

cdef enum:
    RUN = 4


cdef int _letters(Evidence work, const Form* form, uint16_t* slots) except -1 nogil:
    """Hash each run of four letters, with the edges, and give the count. Long names lose some."""
    cdef const Phrase* phrase = &form.definition if form.definition.stop else &form.phrase
    cdef int at, count = 0, end = work.tokens[phrase.stop - 1].end
    cdef int start = max(work.tokens[phrase.first].start, end + 1 - LETTER_SLOTS)
    cdef uint32_t run = 0
    for at in range(start, end + 1):
        run = run << 8 | (work.units[at] if at < end else 0)
        if at > start:
            slots[count] = <uint16_t> pair(RUN, run)
            count += 1
    return count


cdef int _ancestors(Evidence work, int concept, uint16_t* slots) except -1 nogil:
    cdef int count = 0, parent = work.lexicon.entries[concept].parent
    while parent >= 0 and count < ANCESTOR_SLOTS:
        slots[count] = <uint16_t> work.lexicon.entries[parent].key
        count += 1
        parent = work.lexicon.entries[parent].parent
    return count


cdef int list_likeness(Evidence work, int link, uint16_t* slots) except -1 nogil:
    """Slots of the weight table, and 0 for none."""
    memset(slots, 0, LIKENESS_WIDTH * sizeof(uint16_t))
    _letters(work, &work.forms[work.links[link].form], slots)
    _ancestors(work, work.links[link].concept, slots + LETTER_SLOTS)
    return 0


cdef inline float _sum(Memory memory, const uint16_t* slots, int count) except? -1 nogil:
    cdef float total = 0
    cdef int n
    for n in range(count):
        total += memory.likeness[slots[n]]
    return total


cdef int score_likeness(Evidence work, Memory memory) except -1 nogil:
    cdef uint16_t slots[LIKENESS_WIDTH]
    cdef const Form* form
    cdef float letters = 0, branch = 0
    cdef bint learned = memory.likeness.shape[0] > 0
    cdef int f, n
    for f in range(work.form_count):
        form = &work.forms[f]
        if learned and form.site_count:
            letters = _sum(memory, slots, _letters(work, form, slots))
        for n in range(form.first_link, form.first_link + form.link_count * (form.site_count > 0)):
            if learned:
                branch = _sum(memory, slots, _ancestors(work, work.links[n].concept, slots))
            work.rows[n].link.letters_score, work.rows[n].link.branch_score = letters, branch
    return 0
