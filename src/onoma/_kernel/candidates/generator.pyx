"""The one interface of candidate generation, and running generators in turn."""

from libc.stdlib cimport qsort

from onoma._kernel.candidates.faults cimport mark_faults, mark_lists
from onoma._kernel.links.workspace cimport Site
from onoma._kernel.text.fold cimport SLACK


cdef class Generator:
    """Adds sites to a workspace, and sees those of the generators before it.

    Threads share it, so it keeps nothing about a text. `via` is what its mentions report, if
    not the tier that matched.
    """

    via = None
    # Whether it reads the tables that an index of version 1 lacks.
    needs_usage = False

    cdef int propose(self, Workspace work) except -1 nogil:
        return 0


cdef class Pipeline:
    def __init__(self, generators):
        self.generators = list(generators)
        if len(self.generators) > MOST_GENERATORS:
            raise ValueError("there are too many generators")
        self.ways = tuple([generator.via for generator in self.generators])
        for generator in self.generators:
            self.needs_usage |= generator.needs_usage
            self.borrowed[self.count] = <PyObject*> <Generator?> generator
            self.count += 1

    cdef int find_sites(self, Workspace work) except -1 nogil:
        """Add the sites of the resolved tokens, in order of start and then longest first."""
        cdef int n
        work.spare_token, work.spare_unit = work.count + 1, work.length + SLACK
        for n in range(self.count):
            work.source = n
            (<Generator> self.borrowed[n]).propose(work)
        if work.strict:
            mark_faults(work)
        return _order_sites(work)


cdef int _compare_sites(const void* one, const void* other) noexcept nogil:
    cdef const Site* a = <const Site*> one
    cdef const Site* b = <const Site*> other
    if (a.fault != 0) != (b.fault != 0):
        return a.fault - b.fault
    if a.first != b.first:
        return a.first - b.first
    if a.stop != b.stop:
        return b.stop - a.stop
    return a.form - b.form if a.form != b.form else a.source - b.source


cdef inline bint _repeats(const Site* site, const Site* other) noexcept nogil:
    return site.first == other.first and site.stop == other.stop and site.form == other.form


cdef int _order_sites(Workspace work) except -1 nogil:
    """Sort the sites, drop repeats, set those with a fault aside, and chain each form's."""
    cdef int n, kept = 0
    cdef Site site
    qsort(&work.sites[0], work.site_count, sizeof(Site), _compare_sites)
    if work.strict and mark_lists(work):
        qsort(&work.sites[0], work.site_count, sizeof(Site), _compare_sites)
    for n in range(work.site_count):
        site = work.sites[n]
        if kept and _repeats(&site, &work.sites[kept - 1]):
            continue
        if site.fault:
            work.faulty_count += 1
        else:
            site.previous = work.forms[site.form].last_site
            work.forms[site.form].last_site = kept
            work.forms[site.form].site_count += 1
        work.sites[kept] = site
        kept += 1
    work.site_count = kept - work.faulty_count
    return 0
