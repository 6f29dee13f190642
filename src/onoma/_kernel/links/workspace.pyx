"""What the stages hand each other for one text: its forms, their sites, and their links."""

import numpy as np

from onoma._kernel.base.tables import buckets_for

from onoma._kernel.base.hashing cimport pair
from onoma._kernel.index.phrases cimport ban_key, run

cdef enum:
    # Up to this many links of a form are searched one by one, and the rest through a map.
    SCANNED_LINKS = 12

cdef Form _form
cdef Site _site
cdef Link _link
FORM = np.asarray(<Form[:1]> &_form).dtype
SITE = np.asarray(<Site[:1]> &_site).dtype
LINK = np.asarray(<Link[:1]> &_link).dtype
TIERS = ("exact", "case", "loose", "rules", "words", "similar", "kin", "partial", "fuzzy")


def doubled(view):
    """A copy of the array with as much room again."""
    array = np.asarray(view)
    grown = np.empty(2 * len(array), array.dtype)
    grown[:len(array)] = array
    return grown


cdef class Scope:
    """What may be matched.

    `allowed` has a flag for each concept. `forbidden` holds hashes of (ban key, concept key).
    `hidden` has a flag for each name: training hides those learned from the fold in hand.
    """

    def __init__(self, allowed=None, forbidden=None, hidden=None):
        nothing = np.empty(0, np.uint8)
        self.allowed = nothing if allowed is None else allowed
        self.hidden = nothing if hidden is None else hidden
        if forbidden is not None:
            keys = np.unique(forbidden)
            self.forbidden = KeyTable(keys, buckets_for(keys))
        self.open = allowed is None and forbidden is None and hidden is None


cdef class Workspace(Text):
    """One thread's memory. Its arrays move when they grow, so no pointer outlives an `add_`."""

    def __init__(self, Lexicon lexicon not None):
        self.lexicon = lexicon
        self.scope = Scope()
        self.seen = Scratch()
        self.forms = np.empty(128, FORM)
        self.sites = np.empty(256, SITE)
        self.links = np.empty(256, LINK)

    cdef void clear(self) noexcept nogil:
        self.form_count = self.site_count = self.faulty_count = self.link_count = 0
        self.seen.clear()

    cdef int add_form(self, const Phrase* phrase, const Spelling* spelling) except -1 nogil:
        if self.form_count == self.forms.shape[0]:
            with gil:
                self.forms = doubled(self.forms)
        self.forms[self.form_count] = Form(
            spelling[0], phrase[0], run(0, 0), -1, -1, self.link_count, 0, 0, -1, -1, -1
        )
        self.form_count += 1
        return self.form_count - 1

    cdef int add_site(self, int form, int first, int stop, uint32_t cut) except -1 nogil:
        """Later stages rely on each site having a link, so a form with none gets no site."""
        if self.forms[form].link_count == 0:
            return 0
        if self.site_count == self.sites.shape[0]:
            with gil:
                self.sites = doubled(self.sites)
        self.sites[self.site_count] = Site(
            first, stop, form, -1, cut, 0, 0, 0, False, False, self.source, 0, 0, 0, 0, 0
        )
        self.site_count += 1
        return 0

    cdef int add_link(self, const Link* link) except -1 nogil:
        """Add a link to the newest form, which keeps each form's links together."""
        if self.link_count == self.links.shape[0]:
            with gil:
                self.links = doubled(self.links)
        self.links[self.link_count] = link[0]
        self.forms[link.form].link_count += 1
        if self.forms[link.form].link_count > SCANNED_LINKS:
            self.seen.put(pair(link.form, link.concept), self.link_count)
        self.link_count += 1
        return self.link_count - 1

    cdef int find_link(self, int form, int concept) except -2 nogil:
        cdef int n, first = self.forms[form].first_link, count = self.forms[form].link_count
        for n in range(first, first + min(count, SCANNED_LINKS)):
            if self.links[n].concept == concept:
                return n
        return self.seen.get(pair(form, concept)) if count > SCANNED_LINKS else -1

    cdef bint admits(self, int form, int name) except -1 nogil:
        if self.scope.open:
            return True
        cdef uint32_t concept = self.lexicon.names[name].concept
        if self.scope.hidden.shape[0] and self.scope.hidden[name]:
            return False
        if self.scope.allowed.shape[0] and not self.scope.allowed[concept]:
            return False
        return self.scope.forbidden is None or self.scope.forbidden.find(
            pair(ban_key(&self.forms[form].spelling), self.lexicon.entries[concept].key)
        ) < 0
