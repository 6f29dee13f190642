"""The default method's one pass over a document: scan, describe, score twice, and choose."""

import numpy as np

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from onoma._kernel.base.forest cimport Forest
from onoma._kernel.candidates.generator cimport Pipeline
from onoma._kernel.index.lexicon cimport Lexicon
from onoma._kernel.links.workspace cimport Link, Scope, Site
from onoma._kernel.mentions.overlaps cimport Policy, policy_of
from onoma._kernel.mentions.selection cimport Selection
from onoma._kernel.senses.context cimport CONTEXT_WIDTH, list_context, read_species, score_contexts
from onoma._kernel.senses.evidence cimport Evidence, Memory, RivalryFeatures, Row
from onoma._kernel.senses.link_features cimport describe_links
from onoma._kernel.senses.rivalry cimport describe_rivalry, rank_links

cdef enum:
    # A workspace that has held more text than this is freed, not kept for the next call.
    LONGEST_KEPT = 200000
    BATCH = 48

cdef int WIDTH = sizeof(Row) // sizeof(float)
cdef float UNSCORED = -20


cdef class Annotator:
    """Scores a link with up to three forests, and drops it once it is hopeless.

    A small `screen` must put it above `cutoff`. Then `first` must put it above `floor`, and
    `second` adds to that. `slope` and `shift` calibrate the sum. Each call takes a workspace
    of its own, so threads can share an annotator.
    """

    cdef Lexicon lexicon
    cdef Pipeline generators
    cdef Memory memory
    cdef Forest screen, first, second
    cdef float cutoff, floor, slope, shift
    cdef list idle

    def __init__(
        self,
        Lexicon lexicon not None,
        Pipeline generators not None,
        Memory memory not None,
        Forest screen not None,
        Forest first not None,
        Forest second not None,
        *,
        float cutoff,
        float floor,
        float slope,
        float shift,
    ):
        if max(screen.width, first.width, second.width) > WIDTH:
            raise ValueError("the trees ask for more features than there are")
        self.lexicon, self.generators, self.memory = lexicon, generators, memory
        self.screen, self.first, self.second = screen, first, second
        self.cutoff, self.floor = max(cutoff, UNSCORED), min(max(floor, UNSCORED), -1)
        self.slope, self.shift = slope, shift
        self.idle = []

    cdef tuple _take(self, Scope scope):
        cdef tuple pair = self.idle.pop() if self.idle else (Evidence(self.lexicon), Selection())
        (<Evidence> pair[0]).scope = scope
        (<Evidence> pair[0]).weak = False
        return pair

    cdef _give_back(self, tuple pair):
        if (<Evidence> pair[0]).units.shape[0] < LONGEST_KEPT:
            self.idle.append(pair)

    cdef int _score(self, Evidence work) except -1 nogil:
        cdef int n
        work.clear()
        work.cut()
        work.lexemes.read(work)
        self.generators.find_sites(work)
        read_species(work)
        score_contexts(work, self.memory)
        describe_links(work, self.memory)
        for n in range(work.link_count):
            work.links[n].logit = 0 if work.links[n].named >= 0 else UNSCORED
            memset(&work.rows[n].rivalry, 0, sizeof(RivalryFeatures))
        _add_scores(work, self.screen, UNSCORED)
        for n in range(work.link_count):
            if work.links[n].logit > self.cutoff:
                work.links[n].logit = 0
            else:
                work.links[n].logit = min(work.links[n].logit, self.floor)
        _add_scores(work, self.first, self.floor)
        for n in range(work.link_count):
            work.links[n].first_logit = work.links[n].logit
        describe_rivalry(work, self.floor)
        _add_scores(work, self.second, self.floor)
        for n in range(work.link_count):
            work.links[n].logit = self.slope * work.links[n].logit + self.shift
        return rank_links(work)

    def annotate(self, texts, Scope scope not None, float least_logit, str overlap):
        cdef Policy policy = policy_of(overlap)
        cdef tuple pair = self._take(scope)
        cdef Evidence work = pair[0]
        cdef Selection selection = pair[1]
        cdef list annotations = []
        for text in texts:
            work.load(<str?> text)
            with nogil:
                self._score(work)
                selection.choose(work, least_logit, policy)
            annotations.append(selection.annotation(work, self.generators.ways))
        self._give_back(pair)
        return annotations

    def candidates(self, str text not None, Scope scope not None, float least_logit, str overlap):
        """Each (mention, link, chosen), then each link's features and first score."""
        cdef Policy policy = policy_of(overlap)
        cdef tuple pair = self._take(scope)
        cdef Evidence work = pair[0]
        cdef Selection selection = pair[1]
        work.load(text)
        with nogil:
            self._score(work)
            selection.choose(work, least_logit, policy)
        listed = selection.everything(work, self.generators.ways)
        found = listed, _rows(work), _links(work)["first_logit"]
        self._give_back(pair)
        return found

    def examine(self, str text not None, Scope scope not None, *, weak=False):
        """What training learns from: the links, their features and keys, and the sites."""
        cdef tuple pair = self._take(scope)
        cdef Evidence work = pair[0]
        cdef const Site* site
        cdef int n
        work.weak = weak
        work.load(text)
        with nogil:
            self._score(work)
        keys = np.array(work.memory_keys[:work.link_count])
        sites = np.empty((work.site_count, 3), np.int32)
        context = np.empty((work.site_count, CONTEXT_WIDTH), np.uint32)
        cdef int32_t[:, ::1] site_view = sites
        cdef uint32_t[:, ::1] context_view = context
        for n in range(work.site_count):
            site = &work.sites[n]
            site_view[n, 0] = site.form
            site_view[n, 1] = work.origins[work.tokens[site.first].start]
            site_view[n, 2] = work.source_end(work.tokens[site.stop - 1].end)
            list_context(work, n, &context_view[n, 0])
        examined = _links(work), _rows(work), keys, sites, context
        self._give_back(pair)
        return examined


cdef int _add_scores(Evidence work, Forest forest, float least) except -1 nogil:
    """Add the forest's score to that of each link above `least`."""
    cdef const float* rows[BATCH]
    cdef Link* links[BATCH]
    cdef float totals[BATCH]
    cdef int at, count = 0, n
    for n in range(work.link_count):
        if work.links[n].logit > least:
            rows[count], links[count] = <const float*> &work.rows[n], &work.links[n]
            totals[count] = work.links[n].logit
            count += 1
        if count == BATCH or n + 1 == work.link_count:
            forest.add_scores(rows, totals, count)
            for at in range(count):
                links[at].logit = totals[at]
            count = 0
    return 0


cdef _rows(Evidence work):
    rows = np.empty((work.link_count, WIDTH), np.float32)
    if work.link_count:
        rows[:] = <float[:work.link_count, :WIDTH]> <float*> &work.rows[0]
    return rows


cdef _links(Evidence work):
    return work.links.base[:work.link_count].copy()
