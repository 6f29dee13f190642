"""The features of a document's links, and what a classifier remembers of its training."""

import numpy as np

from onoma._kernel.tables import buckets_for

from onoma._kernel.hashing cimport pair
from onoma._kernel.lexicon cimport CAPITALIZED, Entry, Lexicon
from onoma._kernel.prefetch cimport prefetch
from onoma._kernel.workspace cimport BORROWED, Form, Link

cdef Row _row
cdef Topic _topic
cdef Tally _tally
ROW = np.asarray(<Row[:1]> &_row).dtype
TOPIC = np.asarray(<Topic[:1]> &_topic).dtype
TALLY = np.asarray(<Tally[:1]> &_tally).dtype
FEATURES = tuple(name for part in ROW.names for name in ROW[part].names)
RIVALRY_FEATURES = ROW["rivalry"].names


cdef class Memory:
    """Tallies under sorted keys, and the weights of the words around a mention."""

    def __init__(self, keys, tallies, context):
        self.keys = KeyTable(keys, buckets_for(keys))
        self.tallies = np.ascontiguousarray(tallies, np.float32).reshape(-1).view(TALLY)
        self.context = context

    cdef int expect(self, uint64_t key) except -1 nogil:
        if self.tallies.shape[0]:
            prefetch(&self.tallies[self.keys.expect(key)])
        return 0

    cdef int recall(self, uint64_t key, Tally* out) except -1 nogil:
        cdef int place = self.keys.find(key) if key and self.tallies.shape[0] else -1
        if place < 0:
            out[0] = Tally(0, 0, 0, 0)
        else:
            out[0] = self.tallies[place]
        return 0


cdef class Evidence(Workspace):
    """A workspace with a row of features for each link."""

    def __init__(self, Lexicon lexicon not None):
        super().__init__(lexicon)
        self.rows = np.empty(0, ROW)
        self.present = np.zeros(lexicon.words.shape[0] // 8 + 1, np.uint8)

    cdef int make_room(self) except -1 nogil:
        if self.rows.shape[0] < self.links.shape[0]:
            with gil:
                self.topics = np.empty(self.links.shape[0], TOPIC)
                self.rows = np.empty(self.links.shape[0], ROW)
        return 0

    cdef uint64_t memory_key(self, int link, Remembered kind) except? 1 nogil:
        """Keys are made of spellings and ids, so they hold for any release of a dictionary."""
        cdef const Link* held = &self.links[link]
        cdef const Form* form = &self.forms[held.form]
        cdef const Entry* entry = &self.lexicon.entries[held.concept]
        if kind == OF_FORM:
            return pair(form.spelling.loose, form.spelling.style > CAPITALIZED)
        if kind == OF_LINK:
            if held.trace & BORROWED:
                form = &self.forms[form.long_form]
            return pair(pair(form.spelling.loose, form.spelling.style > CAPITALIZED), entry.key)
        if kind == OF_CONCEPT:
            return entry.key
        if kind == OF_TAXON:
            return pair(OF_TAXON, entry.taxon) if self.lexicon.taxon_count > 1 else 0
        if held.missing < 0:
            return 0
        return pair(OF_MISSING, self.lexicon.vocabulary.keys[held.missing])
