"""From scored links to mentions: the threshold, overlaps, and the objects that users get."""

import numpy as np

from onoma._kernel.links.workspace import TIERS
from onoma._kernel.mentions.overlaps import BID
from onoma.records import CLOSE_RIVAL, Annotation, Mention, ScoredConcept

from libc.math cimport exp, round

from onoma._kernel.base.results cimport RecordMaker, frozen
from onoma._kernel.links.workspace cimport BORROWED, Form, Link, Site
from onoma._kernel.mentions.overlaps cimport resolve
from onoma._kernel.text.tokens cimport CLOSE, OPEN

cdef RecordMaker MENTION = RecordMaker(Mention), CONCEPT = RecordMaker(ScoredConcept)
cdef RecordMaker ANNOTATION = RecordMaker(Annotation)
cdef tuple VIA = TIERS

cdef double LEAST_SHARE = CLOSE_RIVAL


cdef inline double _chance(float logit) noexcept:
    return round(1e4 / (1 + exp(-logit))) / 1e4


cdef inline int _best_link(Evidence work, int site) except -1 nogil:
    return work.forms[work.sites[site].form].best_link


cdef class Selection:
    """`ways` holds each generator's `via`."""

    def __cinit__(self):
        self.chosen = np.empty(0, BID)
        self.taken = np.empty(0, np.uint8)

    cdef int choose(self, Evidence work, float floor, Policy policy) except -1 nogil:
        """Keep the sites whose best link reaches `floor`, less those that lose an overlap."""
        cdef const Site* site
        cdef const Link* link
        cdef int n
        if self.chosen.shape[0] <= work.site_count or self.taken.shape[0] <= work.count:
            with gil:
                self.chosen = np.empty(work.sites.shape[0] + 1, BID)
                self.taken = np.empty(work.tokens.shape[0], np.uint8)
        self.count = 0
        for n in range(work.site_count):
            site, link = &work.sites[n], &work.links[_best_link(work, n)]
            if link.logit >= floor:
                work.lexicon.prefetch_string_places(link.concept, link.name)
                self.chosen[self.count] = Bid(site.first, site.stop, n, link.logit)
                self.count += 1
        self.count = resolve(self.chosen, self.count, policy, self.taken)
        for n in range(self.count):
            link = &work.links[_best_link(work, self.chosen[n].number)]
            work.lexicon.prefetch_strings(link.concept, link.name)
        return 0

    cdef object annotation(self, Evidence work, tuple ways):
        cdef list mentions = [], senses = [None] * work.link_count
        cdef dict concepts = {}
        cdef tuple sense
        cdef int n, link
        for n in range(self.count):
            link = _best_link(work, self.chosen[n].number)
            sense = senses[link]
            if sense is None:
                senses[link] = sense = _sense(work, link, ways)
                held = concepts.get(sense[0])
                if held is None or held[0] > -sense[2]:
                    concepts[sense[0]] = (-sense[2], sense[0], sense)
            mentions.append(_mention(work, self.chosen[n].number, sense))
        listed = [CONCEPT.make(c[2]) for c in sorted(concepts.values())]
        return ANNOTATION.make((frozen(mentions), frozen(listed)))

    cdef list everything(self, Evidence work, tuple ways):
        """Every link at every site, as (mention, link, whether it was chosen)."""
        cdef set chosen = {self.chosen[n].number for n in range(self.count)}
        cdef list senses = [None] * work.link_count, found = []
        cdef const Form* form
        cdef int site, link
        for site in range(work.site_count):
            form = &work.forms[work.sites[site].form]
            for link in range(form.first_link, form.first_link + form.link_count):
                senses[link] = senses[link] or _sense(work, link, ways)
                won = site in chosen and link == form.best_link
                found.append((_mention(work, site, senses[link]), link, won))
        return found


cdef tuple _scored(Evidence work, const Link* link):
    return (
        work.lexicon.ids.get(link.concept),
        work.lexicon.preferred.get(link.concept),
        _chance(link.logit),
    )


cdef tuple _sense(Evidence work, int n, tuple ways):
    """The part of a mention that all sites of a link share."""
    cdef const Link* link = &work.links[n]
    cdef const Form* form = &work.forms[link.form]
    cdef double least = LEAST_SHARE * _chance(link.logit)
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
        via = ways[work.sites[form.last_site].source] or VIA[link.tier]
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
    return MENTION.make((start, stop, work.original[start:stop]), sense)
