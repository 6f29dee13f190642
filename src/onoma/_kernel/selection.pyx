"""From scored links to mentions: the threshold, overlaps, and the objects that users get."""

import numpy as np

from onoma._kernel.workspace import TIERS
from onoma.records import Annotation, Mention, ScoredConcept

from libc.math cimport exp, round
from libc.stdlib cimport qsort
from libc.string cimport memset

from onoma._kernel.results cimport RecordMaker, frozen
from onoma._kernel.tokens cimport CLOSE, OPEN
from onoma._kernel.workspace cimport BORROWED, COORDINATED, Form, Link, Site

cdef Choice _choice
CHOICE = np.asarray(<Choice[:1]> &_choice).dtype
cdef RecordMaker MENTION = RecordMaker(Mention), CONCEPT = RecordMaker(ScoredConcept)
cdef RecordMaker ANNOTATION = RecordMaker(Annotation)
cdef tuple VIA = TIERS

# A rival is shown while its chance is at least this share of the winner's.
cdef double CLOSE_RIVAL = 0.2


cdef int _by_priority(const void* one, const void* other) noexcept nogil:
    cdef const Choice* a = <const Choice*> one
    cdef const Choice* b = <const Choice*> other
    if a.priority != b.priority:
        return -1 if a.priority > b.priority else 1
    if a.logit != b.logit:
        return -1 if a.logit > b.logit else 1
    return a.site - b.site


cdef int _by_site(const void* one, const void* other) noexcept nogil:
    cdef const Choice* a = <const Choice*> one
    cdef const Choice* b = <const Choice*> other
    return a.site - b.site if a.site != b.site else _by_priority(one, other)


cdef inline double _chance(float logit) noexcept:
    return round(1e4 / (1 + exp(-logit))) / 1e4


cdef class Selection:
    def __cinit__(self):
        self.choices = np.empty(0, CHOICE)
        self.taken = np.empty(0, np.uint8)

    cdef int choose(self, Evidence work, float floor, Policy policy) except -1 nogil:
        """Keep the sites whose best link reaches `floor`, less those that lose an overlap."""
        cdef const Site* site
        cdef int n, link, total, first = 0
        cdef float logit
        if self.choices.shape[0] <= work.site_count or self.taken.shape[0] <= work.count:
            with gil:
                self.choices = np.empty(work.sites.shape[0] + 1, CHOICE)
                self.taken = np.empty(work.tokens.shape[0], np.uint8)
        self.count = 0
        for n in range(work.site_count):
            site = &work.sites[n]
            link = work.forms[site.form].best_link
            logit = work.links[link].logit
            if logit >= floor:
                work.lexicon.foresee_strings(work.links[link].concept, work.links[link].name)
                self.choices[self.count] = Choice(
                    n, link, site.stop - site.first if policy == LONGEST else 0, logit
                )
                self.count += 1
        memset(&self.taken[0], 0, work.count)
        total, self.count = self.count, 0
        while first < total:
            first = self._settle(work, first, total, policy)
        for n in range(self.count):
            link = self.choices[n].link
            work.lexicon.expect_strings(work.links[link].concept, work.links[link].name)
        return 0

    cdef int _settle(self, Evidence work, int first, int total, Policy policy) except -1 nogil:
        """Settle the run of overlapping choices that starts at `first`. Returns where it stops."""
        cdef int n, reach = 0, stop = first, start = self.count
        while stop < total and (stop == first or work.sites[self.choices[stop].site].first < reach):
            reach = max(reach, work.sites[self.choices[stop].site].stop)
            stop += 1
        qsort(&self.choices[first], stop - first, sizeof(Choice), _by_priority)
        for n in range(first, stop):
            if _claim(&work.sites[self.choices[n].site], self.taken) or policy == NESTED:
                self.choices[self.count] = self.choices[n]
                self.count += 1
        qsort(&self.choices[start], self.count - start, sizeof(Choice), _by_site)
        return stop

    cdef object annotation(self, Evidence work):
        cdef list mentions = [], senses = [None] * work.link_count
        cdef dict concepts = {}
        cdef tuple sense
        cdef int n, link
        for n in range(self.count):
            link = self.choices[n].link
            sense = senses[link]
            if sense is None:
                senses[link] = sense = _sense(work, link)
                held = concepts.get(sense[0])
                if held is None or held[0] > -sense[2]:
                    concepts[sense[0]] = (-sense[2], sense[0], sense)
            mentions.append(_mention(work, self.choices[n].site, sense))
        listed = [CONCEPT.make(c[2]) for c in sorted(concepts.values())]
        return ANNOTATION.make((frozen(mentions), frozen(listed)))

    cdef list everything(self, Evidence work):
        """Every link at every site, as (mention, link, whether it was chosen)."""
        cdef set chosen = {(self.choices[n].site, self.choices[n].link) for n in range(self.count)}
        cdef list senses = [None] * work.link_count, found = []
        cdef const Form* form
        cdef int site, link
        for site in range(work.site_count):
            form = &work.forms[work.sites[site].form]
            for link in range(form.first_link, form.first_link + form.link_count):
                senses[link] = senses[link] or _sense(work, link)
                found.append((_mention(work, site, senses[link]), link, (site, link) in chosen))
        return found


cdef inline bint _claim(const Site* site, uint8_t[::1] taken) except -1 nogil:
    cdef int n
    for n in range(site.first, site.stop):
        if taken[n]:
            return False
    for n in range(site.first, site.stop):
        taken[n] = True
    return True


cdef tuple _scored(Evidence work, const Link* link):
    return (
        work.lexicon.ids.get(link.concept),
        work.lexicon.preferred.get(link.concept),
        _chance(link.logit),
    )


cdef tuple _sense(Evidence work, int n):
    """The part of a mention that all sites of a link share."""
    cdef const Link* link = &work.links[n]
    cdef const Form* form = &work.forms[link.form]
    cdef double least = CLOSE_RIVAL * _chance(link.logit)
    cdef tuple rivals = ()
    cdef int other
    if n == form.best_link and form.second_link >= 0:
        if _chance(work.links[form.second_link].logit) > least:
            close = sorted([
                (-work.links[other].logit, other)
                for other in range(form.first_link, form.first_link + form.link_count)
                if other != n and _chance(work.links[other].logit) > least
            ])
            rivals = frozen([CONCEPT.make(_scored(work, &work.links[c[1]])) for c in close])
    if link.trace & BORROWED:
        via = "abbreviation"
    else:
        via = "coordination" if work.sites[form.last_site].cut & COORDINATED else VIA[link.tier]
    return _scored(work, link) + (work.lexicon.spelling(link.name), via, rivals)


cdef object _mention(Evidence work, int n, tuple sense):
    """A bracket that opens or closes inside the mention takes its other half in too."""
    cdef const Site* site = &work.sites[n]
    cdef int token, depth = 0
    cdef int first = work.tokens[site.first].start, end = work.tokens[site.stop - 1].end
    for token in range(site.first + 1, site.stop):
        depth += (work.tokens[token].gap & OPEN != 0) - (work.tokens[token].gap & CLOSE != 0)
    if depth > 0 and end < work.length and work.units[end] in b")]":
        end += 1
    if depth < 0 and first > 0 and work.units[first - 1] in b"([":
        first -= 1
    cdef Py_ssize_t start = work.origins[first], stop = work.source_end(end)
    return MENTION.make((start, stop, work.source[start:stop]), sense)
