"""The features of a document's links, and what a classifier remembers of its training."""

import numpy as np

from onoma._kernel.base.hashing cimport pair
from onoma._kernel.index.lexicon cimport Entry, Lexicon
from onoma._kernel.index.phrases cimport form_key
from onoma._kernel.links.workspace cimport BORROWED, Form, Link

cdef Row _row
cdef Named _named
cdef Recollection _recollection
ROW = np.asarray(<Row[:1]> &_row).dtype
NAMED = np.asarray(<Named[:1]> &_named).dtype
RECOLLECTION = np.asarray(<Recollection[:1]> &_recollection).dtype


def _fields(record):
    return [f for n in record.names for f in (_fields(record[n]) if record[n].names else [n])]


FEATURES, PLACE_FEATURES = tuple(_fields(ROW)), ROW["form"]["place"].names
RIVALRY_FEATURES, SITE_FEATURES = ROW["rivalry"].names, ROW["site"].names
# Stored counts and context weights are filed under hashes of spellings, stems and token flags.
# Changing any of those makes a new scheme, and the old one must be kept for its models.
KEY_SCHEME = 1


cdef class Memory:
    """Tallies under sorted keys, and the weights of contexts, of likeness and of wording."""

    def __init__(self, keys, tallies, context, likeness, taxa, wording, uint32_t assumed_taxon):
        if len(taxa) > MOST_SPECIES:
            raise ValueError("the weights are for too many species")
        self.taxa, self.wording = taxa, wording
        self.assumed_taxon = assumed_taxon
        self.size = len(keys) * 3 // 2 + 1
        ranks = np.arange(len(keys))
        homes = ((keys >> 32) * self.size >> 32).astype(np.int64)
        places = np.maximum.accumulate(homes - ranks) + ranks
        slots = np.zeros(places.max(initial=self.size) + 2, RECOLLECTION)
        slots["key"] = np.iinfo(np.uint64).max
        slots["key"][places] = keys
        # Counts too large to fit are scaled down together, which keeps their rates.
        tallies = np.reshape(tallies, (len(keys), 4))
        tallies = tallies / np.maximum(tallies.max(axis=1, keepdims=True) / 0xFFFF, 1)
        for name, counts in zip(RECOLLECTION["tally"].names, tallies.T, strict=True):
            slots["tally"][name][places] = counts
        self.slots = slots
        self.context, self.likeness = context, likeness


cdef class Evidence(Workspace):
    """A workspace with a row of features for each link."""

    def __init__(self, Lexicon lexicon not None):
        super().__init__(lexicon)
        self.lexemes, self.annotating, self.through_markup = Lexemes(), True, True
        self.rows = np.empty(0, ROW)
        self.present = np.zeros(lexicon.words.shape[0] // 8 + 1, np.uint8)

    cdef int make_room(self) except -1 nogil:
        if self.rows.shape[0] < self.links.shape[0]:
            with gil:
                self.named = np.empty(self.links.shape[0], NAMED)
                self.memory_keys = np.empty((self.links.shape[0], KINDS_REMEMBERED), np.uint64)
                self.rows = np.empty(self.links.shape[0], ROW)
        return 0

    cdef int make_keys(self, int link) except -1 nogil:
        """Keys are made of spellings and ids, so they hold for any release of a dictionary."""
        cdef const Link* held = &self.links[link]
        cdef const Form* form = &self.forms[held.form]
        cdef const Entry* entry = &self.lexicon.entries[held.concept]
        cdef uint64_t* keys = &self.memory_keys[link, 0]
        keys[<int> OF_FORM] = form_key(&form.spelling)
        if held.trace & BORROWED:
            form = &self.forms[form.long_form]
        keys[<int> OF_LINK] = pair(form_key(&form.spelling), entry.key)
        keys[<int> OF_CONCEPT] = entry.key
        keys[<int> OF_TAXON] = pair(OF_TAXON, entry.taxon) if self.lexicon.taxon_count > 1 else 0
        keys[<int> OF_MISSING] = 0
        if held.missing >= 0:
            keys[<int> OF_MISSING] = pair(OF_MISSING, self.lexicon.vocabulary.keys[held.missing])
        return 0
