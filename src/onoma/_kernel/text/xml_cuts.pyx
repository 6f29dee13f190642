"""Cutting unused elements out of XML before it is parsed.

Authors, references and indexing terms are most of a PubMed or PMC file, and building their nodes
is most of the time to read it. Whatever is not plainly one whole element is left in.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memchr, memcmp, memmove, memset

from onoma._kernel.base.hashing cimport hash_bytes
from onoma._kernel.text.wordset cimport WordSet, fill_set, holds


cdef class Cutter:
    """An `emptied` element leaves an empty one in its place, to be counted."""

    cdef WordSet removed, emptied

    def __init__(self, removed, emptied):
        fill_set(&self.removed, " ".join(removed))
        fill_set(&self.emptied, " ".join(emptied))

    def cut(self, bytes block not None):
        """The block with its line ends kept, or None if it has a comment or a CDATA section.

        In those, what looks like a tag is none.
        """
        cdef bytearray copy = bytearray(block)
        cdef uint8_t* start = copy
        cdef const uint8_t* stop = start + len(copy)
        with nogil:
            stop = self._cut(start, stop)
        return None if stop == NULL else start[:stop - start]

    cdef const uint8_t* _cut(self, uint8_t* out, const uint8_t* stop) noexcept nogil:
        """Works in place, since nothing is written ahead of what has been read."""
        cdef const uint8_t* done = out
        cdef const uint8_t* at = _next_tag(out, stop)
        cdef const uint8_t* end
        cdef Py_ssize_t length, lines
        cdef bint is_emptied
        while at < stop:
            if _is_verbatim(at, stop):
                return NULL
            length = _name_length(at + 1, stop)
            is_emptied = holds(&self.emptied, hash_bytes(at + 1, length))
            end = NULL
            if is_emptied or holds(&self.removed, hash_bytes(at + 1, length)):
                end = _element_end(at + 1, length, stop)
            if end != NULL:
                lines = _lines(at, end)
                at += (length + 1) * is_emptied
                memmove(out, done, at - done)
                out += at - done
                if is_emptied:
                    out[0], out[1] = c"/", c">"
                    out += 2
                memset(out, c"\n", lines)
                out += lines
                done = end
            at = _next_tag(at + 1 if end == NULL else end, stop)
        memmove(out, done, stop - done)
        return out + (stop - done)


cdef inline const uint8_t* _next_tag(const uint8_t* at, const uint8_t* stop) noexcept nogil:
    at = <const uint8_t*> memchr(at, c"<", stop - at)
    return stop if at == NULL else at


cdef inline bint _is_verbatim(const uint8_t* at, const uint8_t* stop) noexcept nogil:
    return stop - at > 2 and at[1] == c"!" and at[2] in b"-["


cdef inline Py_ssize_t _name_length(const uint8_t* name, const uint8_t* stop) noexcept nogil:
    cdef const uint8_t* at = name
    while at < stop and at[0] > c" " and at[0] not in b"</>":
        at += 1
    return at - name


cdef const uint8_t* _element_end(
    const uint8_t* name, Py_ssize_t length, const uint8_t* stop
) noexcept nogil:
    """NULL if it may be empty, holds its like or a comment, or does not end in the block."""
    cdef const uint8_t* at = name + length
    while at < stop and at[0] not in b"</>":
        at += 1
    if at == stop or at[0] != c">":
        return NULL
    at = _next_tag(at, stop)
    while stop - at >= length + 3 and not _is_verbatim(at, stop):
        if at[1] == name[0] and _name_length(at + 1, stop) == length:
            if not memcmp(at + 1, name, length):
                return NULL
        if at[1] == c"/" and at[length + 2] == c">" and not memcmp(at + 2, name, length):
            return at + length + 3
        at = _next_tag(at + 1, stop)
    return NULL


cdef inline Py_ssize_t _lines(const uint8_t* at, const uint8_t* stop) noexcept nogil:
    cdef Py_ssize_t n, count = 0
    for n in range(stop - at):
        count += at[n] == c"\n"
    return count
