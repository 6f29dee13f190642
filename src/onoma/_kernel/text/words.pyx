"""Whole words, which is what the statistics of ordinary text are kept for."""

import numpy as np


def whole_words(str source not None):
    """Each word's key, with its start and end in the text."""
    cdef Text text = Text()
    cdef int stop, first = 0
    text.load(source)
    text.tokenize()
    found = []
    while first < text.count:
        stop = word_stop(text, first)
        start, end = text.tokens[first].start, text.tokens[stop - 1].end
        found.append((word_key(text, first, stop), text.origins[start], text.source_end(end)))
        first = stop
    return found


def word_keys(words):
    """The key of each string, taken as one word."""
    keys = np.empty(len(words), np.uint64)
    cdef uint64_t[::1] view = keys
    cdef Text text = Text()
    for n, word in enumerate(words):
        text.load(word)
        text.cut()
        view[n] = word_key(text, 0, text.count)
    return keys
