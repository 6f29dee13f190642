"""A generator written in Python, so that an idea can be measured before it is compiled."""

from onoma._kernel.candidates.drafts cimport Draft, begin_draft, copy_text, propose_draft
from onoma._kernel.candidates.generator cimport Generator
from onoma._kernel.links.workspace cimport Workspace
from onoma._kernel.text.tokens cimport Text


cdef class FromPython(Generator):
    """`function(text)` gives (start, end, name): the span is a candidate for what the name matches.

    A span takes in each token that it touches.
    """

    cdef object function
    via = "trial"

    def __init__(self, function):
        self.function = function

    cdef int propose(self, Workspace work) except -1 nogil:
        with gil:
            for start, end, name in self.function(work.original):
                _propose(work, start, end, name)
        return 0


cdef _propose(Workspace work, int start, int end, str name):
    cdef Draft draft = begin_draft(work)
    cdef Text text = Text()
    cdef int n
    touched = [
        n for n in range(work.count)
        if work.origins[work.tokens[n].start] < end and work.source_end(work.tokens[n].end) > start
    ]
    text.load(name)
    text.tokenize()
    work.lexicon.resolve(text)
    copy_text(work, &draft, text)
    if touched:
        propose_draft(work, &draft, min(touched), max(touched) + 1, 0)
