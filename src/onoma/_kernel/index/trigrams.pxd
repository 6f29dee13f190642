from libc.stdint cimport uint8_t, uint32_t

from onoma._kernel.index.lexicon cimport Lexicon
from onoma._kernel.index.phrases cimport Phrase
from onoma._kernel.text.tokens cimport Text

cdef enum:
    TRIGRAM_SLOTS = 1024

cdef struct Trigrams:
    uint8_t present[TRIGRAM_SLOTS]
    uint32_t window
    int count


cdef int phrase_trigrams(Text text, const Phrase* phrase, Trigrams* out) except -1 nogil
cdef float shared_trigrams(Lexicon lexicon, int name, const Trigrams* phrase) except -1 nogil
