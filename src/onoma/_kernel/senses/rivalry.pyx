"""The second round's features: what the first round believes of the rest of the document."""

from libc.math cimport expf
from libc.stdint cimport uint32_t, uint64_t

from onoma._kernel.base.hashing cimport pair
from onoma._kernel.links.workspace cimport SHARED, Form, Link, Site
from onoma._kernel.senses.evidence cimport NOTHING, Named, RivalryFeatures, named_key
from onoma._kernel.text.tokens cimport STOP

cdef enum:
    FAMILY_SALT = 0x70000003
    MOST_TAXA = 16
    # Items of a list lie at most this many tokens apart.
    NEIGHBOURHOOD = 1
    MOST_SITES_ASIDE = 6

cdef struct Votes:
    uint32_t taxa[MOST_TAXA]
    float weights[MOST_TAXA]
    int count
    float total
    float believed


cdef inline float _chance(float logit) noexcept nogil:
    return 1 / (1 + expf(-logit))


cdef inline float _best(Evidence work, int form) except? -1 nogil:
    if form < 0 or work.forms[form].best_link < 0:
        return NOTHING
    return max(work.links[work.forms[form].best_link].logit, NOTHING)


cdef int rank_links(Evidence work) except -1 nogil:
    """Find each form's best two links. Of equals, the earlier in the dictionary wins."""
    cdef Form* form
    cdef int f, n
    for f in range(work.form_count):
        form = &work.forms[f]
        form.best_link = form.second_link = -1
        for n in range(form.first_link, form.first_link + form.link_count * (form.site_count > 0)):
            if form.best_link < 0 or work.links[n].logit > work.links[form.best_link].logit:
                form.best_link, form.second_link = n, form.best_link
            elif form.second_link < 0 or work.links[n].logit > work.links[form.second_link].logit:
                form.second_link = n
    return 0


cdef int describe_rivalry(Evidence work, float floor) except -1 nogil:
    """Fill the last part of the row of each link whose first score is above `floor`."""
    cdef Votes votes
    cdef int n
    rank_links(work)
    _score_named(work, floor, &votes)
    _score_nesting(work)
    for n in range(work.link_count):
        if work.links[n].logit > floor:
            _describe(work, n, &votes, &work.rows[n].rivalry)
    return 0


cdef inline uint64_t _family_key(Evidence work, int form) except? 1 nogil:
    return pair(FAMILY_SALT, work.tokens[work.forms[form].phrase.first].stem)


cdef int _score_named(Evidence work, float floor, Votes* votes) except -1 nogil:
    cdef const Link* link
    cdef Named* named
    cdef int n, other, parent
    votes.count, votes.total, votes.believed = 0, 1e-6, 0
    for n in range(work.link_count):
        link = &work.links[n]
        if link.logit <= floor:
            continue
        named = &work.named[link.named]
        named.second = max(named.second, min(named.best, link.logit))
        if link.logit > named.best:
            named.best, named.best_form = link.logit, link.form
        if n == work.forms[link.form].best_link:
            other = work.seen.get(_family_key(work, link.form))
            if other < 0 or work.links[other].logit < link.logit:
                work.seen.put(_family_key(work, link.form), n)
    for n in range(work.named_count):
        named = &work.named[n]
        if named.best_form < 0:
            continue
        votes.believed += _chance(named.best)
        _vote(votes, work.lexicon.entries[named.concept].taxon, _chance(named.best))
        parent = work.lexicon.entries[named.concept].parent
        other = work.seen.get(named_key(parent)) if parent >= 0 else -1
        if other >= 0:
            work.named[other].child_best = max(work.named[other].child_best, named.best)
    return 0


cdef void _vote(Votes* votes, uint32_t taxon, float weight) noexcept nogil:
    cdef int n = 0
    while n < votes.count and votes.taxa[n] != taxon:
        n += 1
    if n == votes.count < MOST_TAXA:
        votes.taxa[n], votes.weights[n] = taxon, 0
        votes.count += 1
    if n < votes.count:
        votes.weights[n] += weight
    votes.total += weight


cdef int _score_nesting(Evidence work) except -1 nogil:
    """Give each site the best score of a longer site over it, and of a shorter one under it."""
    cdef Site* site
    cdef Site* other
    cdef int n, later
    for n in range(work.site_count):
        work.sites[n].outer_score = work.sites[n].inner_score = NOTHING
    for n in range(work.site_count):
        site = &work.sites[n]
        for later in range(n + 1, work.site_count):
            other = &work.sites[later]
            if other.first >= site.stop:
                break
            if (other.cut | site.cut) & SHARED:
                continue
            if other.stop - other.first > site.stop - site.first:
                site.outer_score = max(site.outer_score, _best(work, other.form))
                other.inner_score = max(other.inner_score, _best(work, site.form))
            else:
                other.outer_score = max(other.outer_score, _best(work, site.form))
                site.inner_score = max(site.inner_score, _best(work, other.form))
    return 0


cdef float _neighbour(Evidence work, int n) except? -1 nogil:
    cdef const Site* site = &work.sites[n]
    cdef const Site* other
    cdef float best = NOTHING
    cdef int at
    for at in range(max(0, n - MOST_SITES_ASIDE), min(work.site_count, n + MOST_SITES_ASIDE + 1)):
        other = &work.sites[at]
        if 0 <= other.first - site.stop <= NEIGHBOURHOOD and not work.tokens[site.stop].gap & STOP:
            best = max(best, _best(work, other.form))
        elif 0 <= site.first - other.stop <= NEIGHBOURHOOD:
            best = max(best, _best(work, other.form))
    return best


cdef int _describe(Evidence work, int n, const Votes* votes, RivalryFeatures* out) except -1 nogil:
    cdef const Link* link = &work.links[n]
    cdef const Form* form = &work.forms[link.form]
    cdef const Named* named = &work.named[link.named]
    cdef int at, rival = form.second_link if n == form.best_link else form.best_link
    cdef int partner = form.long_form if form.long_form >= 0 else form.short_form
    cdef int parent = work.lexicon.entries[link.concept].parent
    cdef float own = _chance(named.best)
    out.first_score = link.logit
    out.form_score = _best(work, link.form)
    out.margin = link.logit - (max(work.links[rival].logit, NOTHING) if rival >= 0 else NOTHING)
    out.other_form_score = named.second if named.best_form == link.form else named.best
    out.partner_best = _best(work, partner)
    at = work.find_link(partner, link.concept) if partner >= 0 else -1
    out.partner_score = max(work.links[at].logit, NOTHING) if at >= 0 else NOTHING
    at = work.seen.get(_family_key(work, link.form))
    out.sibling_score = NOTHING
    if at >= 0 and work.links[at].form != link.form and work.links[at].concept != link.concept:
        out.sibling_score = work.links[at].logit
    at = work.seen.get(named_key(parent)) if parent >= 0 else -1
    out.relative_score = max(named.child_best, work.named[at].best if at >= 0 else NOTHING)
    out.believed_concepts = min(votes.believed - own, 12)
    out.taxon_vote = 0
    for at in range(votes.count if work.lexicon.taxon_count > 1 else 0):
        if votes.taxa[at] == work.lexicon.entries[link.concept].taxon:
            out.taxon_vote = (votes.weights[at] - own) / (votes.total - own + 0.1)
    # The freest site counts, since one free occurrence is enough to list the concept.
    out.outer_score, out.inner_score, out.neighbour_score = -NOTHING, NOTHING, NOTHING
    at = form.last_site
    while at >= 0:
        out.outer_score = min(out.outer_score, work.sites[at].outer_score)
        out.inner_score = max(out.inner_score, work.sites[at].inner_score)
        out.neighbour_score = max(out.neighbour_score, _neighbour(work, at))
        at = work.sites[at].previous
    return 0
