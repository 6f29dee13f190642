from libc.stdint cimport uint64_t

from onoma._kernel.base.tables cimport Range
from onoma._kernel.index.phrases cimport Phrase
from onoma._kernel.links.workspace cimport Link, Workspace


cdef int prefetch_bag(Workspace work, int form) except -1 nogil
cdef int probe_spelling(Workspace work, int form, bint in_text) except -1 nogil
cdef int probe_rules(Workspace work, int form, int start, int end, bint in_text) except -1 nogil
cdef int probe_words(Workspace work, int form, bint in_text) except -1 nogil
cdef int probe_kin(Workspace work, int form, float least, bint in_text) except -1 nogil
cdef int probe_partial(Workspace work, int form, float least) except -1 nogil
cdef int probe_one_off(Workspace work, int form) except -1 nogil
cdef int link_name(Workspace work, int form, int name, int tier, Link* link) except -1 nogil
cdef int offer(Workspace work, const Link* link) except -1 nogil
cdef int names_under(Workspace work, uint64_t key, int most, Range* found) except -1 nogil
cdef int weigh_missing(Workspace work, const Phrase* phrase, Link* link) except -1 nogil
