"""Which species a text's words as a whole point to: "knockout" and Msx2 to the mouse."""

import numpy as np

from onoma._kernel.senses.evidence cimport MOST_SPECIES
from onoma._kernel.text.tokens cimport CAPITALS, FILLER, INDEX, INITIAL_CAPITAL, NUMBER, Text, Token

cdef enum:
    # A text counts as this many words longer than it is, so that a short one says little.
    PADDING = 50


cdef inline int _slot(const Token* token) noexcept nogil:
    """The slot of a word, or -1. A number after a symbol's letters stands for their case."""
    if token.shape & NUMBER and not token.gap:
        return 1 if token[-1].shape & CAPITALS else 0 if token[-1].shape & INITIAL_CAPITAL else -1
    return -1 if token.shape & (FILLER | INDEX) else token.stem % WORDING_SLOTS


def wording(str text not None):
    """The slots of a text's words, and the weight of each."""
    cdef Text cut = Text()
    cut.through_markup = True
    cut.load(text)
    cut.tokenize()
    slots = np.array([_slot(&cut.tokens[n]) for n in range(cut.count)], np.int32)
    return slots[slots >= 0], 1 / (np.count_nonzero(slots >= 0) + PADDING)


cdef int score_wording(Evidence work, Memory memory) except -1 nogil:
    cdef int n, slot, column, words = PADDING, columns = memory.taxa.shape[0]
    cdef float* totals = work.species.wording
    for column in range(MOST_SPECIES):
        totals[column] = 0
    for n in range(work.count if columns else 0):
        slot = _slot(&work.tokens[n])
        if slot >= 0:
            words += 1
            for column in range(columns):
                totals[column] += memory.wording[slot, column]
    for column in range(columns):
        totals[column] /= words
    return 0
