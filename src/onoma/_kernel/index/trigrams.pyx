"""How alike a phrase and a name are, letter by letter."""

from libc.stdint cimport int64_t
from libc.string cimport memset

from onoma._kernel.base.tables cimport Strings
from onoma._kernel.index.phrases cimport after


cdef inline int _shift(uint32_t* window, uint8_t unit) noexcept nogil:
    window[0] = (window[0] << 8 | unit) & 0xFFFFFF
    return (window[0] * 2654435761U) >> 22


cdef int phrase_trigrams(Text text, const Phrase* phrase, Trigrams* out) except -1 nogil:
    cdef int unit, n = phrase.first
    memset(out, 0, sizeof(Trigrams))
    while n < phrase.stop:
        for unit in range(text.tokens[n].start, text.tokens[n].end):
            out.present[_shift(&out.window, text.units[unit])] = 1
            out.count += 1
        n = after(phrase, n)
    return 0


cdef float shared_trigrams(Lexicon lexicon, int name, const Trigrams* phrase) except -1 nogil:
    """The Dice overlap of the letters and digits, three at a time."""
    cdef int listed = lexicon.spellings.ends.shape[0] - 1
    if name < listed:
        return _dice(lexicon.spellings, name, phrase)
    return _dice(lexicon.learned, name - listed, phrase)


cdef float _dice(Strings strings, int n, const Trigrams* phrase) except -1 nogil:
    cdef uint32_t window = 0
    cdef int count = 0, shared = 0
    cdef int64_t at
    cdef uint8_t unit
    for at in range(strings.ends[n], strings.ends[n + 1]):
        unit = strings.data[at]
        if c"a" <= unit | 32 <= c"z" or c"0" <= unit <= c"9":
            shared += phrase.present[_shift(&window, unit | 32)]
            count += 1
    return 2.0 * min(shared, phrase.count) / (count + phrase.count + 1e-6)
