"""Turning the spans that passed the filter into sites, many at a time.

A probe is a chain of reads from tables far larger than the processor's cache. Taking each step
for all waiting spans before the next lets their reads overlap.
"""

from onoma._kernel.forms cimport find_form
from onoma._kernel.lexicon cimport Lexicon
from onoma._kernel.phrases cimport Phrase, run
from onoma._kernel.prefetch cimport prefetch


cdef int note_lead(Workspace work, Leads* leads, const Lead* lead) except -1 nogil:
    work.lexicon.keys.foresee(lead.spelling_key)
    work.lexicon.keys.foresee(lead.bag_key)
    leads.waiting[leads.count] = lead[0]
    leads.count += 1
    return follow_leads(work, leads) if leads.count == MOST_WAITING else 0


cdef int follow_leads(Workspace work, Leads* leads) except -1 nogil:
    cdef const Lead* lead
    cdef Phrase phrase
    cdef int n, form
    for n in range(leads.count):
        _expect_key(work.lexicon, leads.waiting[n].spelling_key)
        _expect_key(work.lexicon, leads.waiting[n].bag_key)
    for n in range(leads.count):
        _expect_names(work.lexicon, leads.waiting[n].spelling_key)
        _expect_names(work.lexicon, leads.waiting[n].bag_key)
    for n in range(leads.count):
        lead = &leads.waiting[n]
        phrase = run(lead.first, lead.stop)
        form = find_form(work, &phrase, lead.search)
        if form >= 0 and work.forms[form].link_count:
            work.add_site(form, lead.first, lead.stop, lead.cut)
    leads.count = 0
    return 0


cdef inline int _expect_key(Lexicon lexicon, uint64_t key) except -1 nogil:
    prefetch(&lexicon.key_names[lexicon.keys.expect(key)])
    return 0


cdef inline int _expect_names(Lexicon lexicon, uint64_t key) except -1 nogil:
    cdef int place = lexicon.keys.find(key) if key else -1
    if place >= 0:
        prefetch(&lexicon.names[lexicon.key_names[place]].concept)
        prefetch(&lexicon.names[lexicon.key_names[place]].style)
    return 0
