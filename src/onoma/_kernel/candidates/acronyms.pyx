"""Abbreviations that a text leaves undefined, read as other texts define them: T2DM, NSCLC."""

from onoma._kernel.base.tables cimport Range
from onoma._kernel.candidates.generator cimport Generator
from onoma._kernel.index.phrases cimport Phrase, run
from onoma._kernel.index.usage cimport Expansion
from onoma._kernel.links.forms cimport BY_RULES, KEEP_EMPTY, find_form
from onoma._kernel.links.probe cimport link_name
from onoma._kernel.links.workspace cimport EXPANDED, RULES, Link, Workspace
from onoma._kernel.text.tokens cimport CAPITALS, PLURAL
from onoma._kernel.text.words cimport word_key, word_stop

cdef float LEAST_SHARE = 0.2


cdef class Source(Generator):
    needs_usage = True

    cdef int propose(self, Workspace work) except -1 nogil:
        cdef int stop, first = 0
        while first < work.count:
            stop = word_stop(work, first)
            if (work.tokens[first].shape | work.tokens[stop - 1].shape) & CAPITALS:
                if not work.tokens[first].settled:
                    _expand(work, first, stop)
            first = stop
        return 0


cdef int _expand(Workspace work, int first, int stop) except -1 nogil:
    """The form is made before the scan meets it, so that these links join its others."""
    cdef Phrase phrase = run(first, stop - (work.tokens[stop - 1].shape & PLURAL != 0))
    cdef const Expansion* expansion
    cdef Range found
    cdef Link link
    cdef int n, forms = work.form_count
    if not work.lexicon.usage.short_forms.find_all(word_key(work, first, phrase.stop), &found):
        return 0
    phrase.stop = stop
    cdef int form = find_form(work, &phrase, KEEP_EMPTY | BY_RULES)
    for n in range(found.start, found.stop if work.form_count > forms else 0):
        expansion = &work.lexicon.usage.expansions[n]
        if expansion.share >= LEAST_SHARE and work.find_link(form, expansion.concept) < 0:
            if work.admits(form, expansion.name):
                link_name(work, form, expansion.name, RULES, &link)
                link.trace |= EXPANDED
                work.add_link(&link)
    return work.add_site(form, first, stop, 0)
