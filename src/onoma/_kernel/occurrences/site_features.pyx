"""A site's edges, its neighbours, its passage, and the candidates that compete for its words."""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from onoma._kernel.index.usage cimport Use, as_share
from onoma._kernel.links.workspace cimport SHARED, Site
from onoma._kernel.occurrences.kind_features cimport Spans, describe_kinds, list_spans
from onoma._kernel.senses.evidence cimport NOTHING, PlaceFeatures, SiteFeatures
from onoma._kernel.senses.form_features cimport add_place
from onoma._kernel.text.tokens cimport (
    APOSTROPHE, CAPTION, CLOSE, COMMA, HEADING, HYPHEN, INITIAL_CAPITAL, NUMBER, OPEN, OTHER,
    REFERENCE, SEMICOLON, SLASH, SPACE, STOP, TABLE, TITLE, Token,
)
from onoma._kernel.text.words cimport word_key, word_start, word_stop


cdef enum:
    # No more sites than this start inside one that can still overlap it.
    MOST_SITES_BACK = 24


cdef int describe_site(Evidence work, int n, Row* out) except -1 nogil:
    """The row of its form's best link, with this site's place and the site's own features."""
    cdef const Site* site = &work.sites[n]
    cdef int link = work.forms[site.form].best_link
    cdef int token, passage = work.tokens[site.first].passage
    cdef SiteFeatures* own = &out.site
    cdef Spans spans
    list_spans(work, site, &spans)
    out[0] = work.rows[link]
    memset(&out.form.place, 0, sizeof(PlaceFeatures))
    memset(own, 0, sizeof(SiteFeatures))
    add_place(work, site, 1, &out.form.place)
    own.sense_score = work.links[link].logit
    own.in_heading, own.in_caption = passage in (TITLE, HEADING), passage in (CAPTION, TABLE)
    own.in_references = passage == REFERENCE
    own.mark_before = _strength(work.tokens[site.first].gap)
    own.mark_after = _strength(work.tokens[site.stop].gap)
    for token in range(site.first + 1, site.stop):
        own.inner_marks += work.tokens[token].gap & ~(SPACE | HYPHEN | APOSTROPHE) != 0
    _describe_overlaps(work, n, own)
    _describe_before(work, site, own)
    _describe_after(work, site, own)
    return describe_kinds(work, site, &spans, own)


cdef inline float _strength(uint32_t gap) noexcept nogil:
    if gap & (STOP | SEMICOLON):
        return 6
    if gap & (OPEN | CLOSE):
        return 5
    return 4 if gap & (COMMA | OTHER) else 3 if gap & SPACE else 2 if gap & SLASH else gap != 0


cdef int _describe_overlaps(Evidence work, int n, SiteFeatures* out) except -1 nogil:
    cdef const Site* site = &work.sites[n]
    cdef const Site* other
    cdef float score
    cdef int at
    out.longer_score = out.shorter_score = NOTHING
    for at in range(max(0, n - MOST_SITES_BACK), work.site_count):
        other = &work.sites[at]
        if other.first >= site.stop:
            break
        if at == n or other.stop <= site.first or (other.cut | site.cut) & SHARED:
            continue
        score = work.links[work.forms[other.form].best_link].logit
        if other.stop - other.first > site.stop - site.first:
            out.longer_score = max(out.longer_score, score)
        elif other.stop - other.first < site.stop - site.first:
            out.shorter_score = max(out.shorter_score, score)
    return 0


cdef inline bint _is_proper(const Token* token) noexcept nogil:
    return token.shape & INITIAL_CAPITAL and not token.gap & STOP


cdef inline float _fit(const Use* use) noexcept nogil:
    return max(as_share(use.like_names), as_share(use.like_heads))


cdef int _describe_before(Evidence work, const Site* site, SiteFeatures* out) except -1 nogil:
    cdef const Token* first = &work.tokens[site.first]
    cdef Use use
    out.before_names = out.previous_fit = -1
    if first.gap & ~(SPACE | HYPHEN | OTHER):
        return 0
    out.after_quantity = (first - 1).shape & NUMBER != 0 and (first - 1).gap & (SPACE | OTHER) != 0
    if not first.gap & OTHER:
        work.lexicon.usage.find(word_key(work, word_start(work, site.first - 1), site.first), &use)
        out.before_names, out.previous_fit = as_share(use.before_names), _fit(&use)
        out.capitalized_beside = _is_proper(first - 1) if first.shape & INITIAL_CAPITAL else 0
    return 0


cdef int _describe_after(Evidence work, const Site* site, SiteFeatures* out) except -1 nogil:
    cdef const Token* following = &work.tokens[site.stop]
    cdef int at
    cdef Use use
    out.after_names = out.next_fit = -1
    if following.gap & OTHER and following.shape & NUMBER:
        for at in range((following - 1).end, following.start):
            out.compared += work.units[at] in b"=<>"
    if not following.gap & ~(SPACE | HYPHEN):
        work.lexicon.usage.find(word_key(work, site.stop, word_stop(work, site.stop)), &use)
        out.after_names, out.next_fit = as_share(use.after_names), _fit(&use)
        if (following - 1).shape & INITIAL_CAPITAL:
            out.capitalized_beside += _is_proper(following)
    return 0
