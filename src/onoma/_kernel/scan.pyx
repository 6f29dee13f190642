"""Finding every span of a document that may be a name, in time linear in its length.

A span grows only while its letters begin some name, or while each pair of its neighbouring
words occurs together in one. Only spans that are still growing are rewritten by the rules.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport qsort

from onoma._kernel.abbreviations cimport find_definitions, mark_short_form
from onoma._kernel.coordination cimport find_coordinated
from onoma._kernel.forms cimport AS_SPELLED, BY_RULES, find_form
from onoma._kernel.hashing cimport SEED, mix
from onoma._kernel.lexicon cimport (
    KNOWN, OPTIONAL, PAIR_SALT, PARTIAL_SALT, PREFIX_SALT, TRIVIAL, Word, expect, is_rare, may_hold,
    salted,
)
from onoma._kernel.phrases cimport Phrase, extend_loose, run
from onoma._kernel.tokens cimport (
    APOSTROPHE, CAPITALS, CLOSE, COMMA, FILLER, HYPHEN, INDEX, INITIAL_CAPITAL, NUMBER, OPEN,
    PLURAL, SEMICOLON, SINGLE_LETTER, SPACE, STOP, Token,
)
from onoma._kernel.workspace cimport CUT_LEFT, CUT_RIGHT, Site

cdef enum:
    MOST_TOKENS = 48
    MOST_BAG_TOKENS = 10
    NOT_A_BOUNDARY = 0x100
    AHEAD = 6

cdef struct Growth:
    uint64_t loose
    uint64_t stems
    uint64_t indexes
    uint64_t groups
    uint64_t last_group
    uint64_t last_kin
    uint64_t kin_keys[MOST_BAG_TOKENS]
    int kin_count
    int required
    bint spelling_alive
    bint bag_alive
    bint informative
    # Has more than numbers and letters that tell siblings apart.
    bint worded
    bint trivial


cdef int find_sites(Workspace work, bint exhaustive) except -1 nogil:
    """Fill the workspace with the text's sites, in order of start and then longest first."""
    cdef int n, short_stop
    cdef uint32_t cut
    work.lexicon.resolve(work)
    find_definitions(work)
    for n in range(work.count):
        if n + AHEAD < work.count:
            _expect_spans(work, n + AHEAD)
        cut = _left_cut(work, n)
        if cut != NOT_A_BOUNDARY:
            short_stop = mark_short_form(work, n) if work.definition_count and not cut else 0
            _grow(work, n, cut, short_stop, exhaustive)
    find_coordinated(work)
    _order_sites(work)
    return 0


cdef inline int _expect_spans(Workspace work, int first) except -1 nogil:
    """Nearly all probes are for one token or two."""
    cdef const Token* token = &work.tokens[first]
    cdef const Token* following = &work.tokens[first + 1]
    cdef uint64_t group, loose = extend_loose(SEED, &work.units[0], token, NULL)
    expect(work.lexicon, mix(loose))
    expect(work.lexicon, mix(extend_loose(loose, &work.units[0], following, token)))
    if token.word >= 0:
        group = work.lexicon.words[token.word].group_key
        expect(work.lexicon, group)
        if following.word >= 0:
            expect(work.lexicon, group + work.lexicon.words[following.word].group_key)
    return 0


cdef inline uint32_t _left_cut(Workspace work, int first) except? 0xFFFF nogil:
    """A name may start inside a word after a species letter (hMSH2) or a number (p27Kip1)."""
    cdef const Token* token = &work.tokens[first]
    if token.gap:
        return NOT_A_BOUNDARY if token.gap == APOSTROPHE else 0
    cdef uint32_t before = work.tokens[first - 1].shape
    if not token.shape & (CAPITALS | INITIAL_CAPITAL) or token.shape & SINGLE_LETTER:
        return NOT_A_BOUNDARY
    if before & NUMBER or (before & SINGLE_LETTER and work.tokens[first - 1].gap):
        return CUT_LEFT
    return NOT_A_BOUNDARY


cdef inline uint32_t _right_cut(const Token* last, const Token* following) noexcept nogil:
    """It may end inside a word before a suffix (Cdc42p, BRCA1mut), but never before a number."""
    if following.gap:
        return 0
    if following.shape & (NUMBER | PLURAL):
        return NOT_A_BOUNDARY
    if last.shape & NUMBER or (last.shape & CAPITALS and not last.shape & SINGLE_LETTER):
        return CUT_RIGHT
    return NOT_A_BOUNDARY


cdef int _grow(
    Workspace work, int first, uint32_t cut, int short_stop, bint exhaustive
) except -1 nogil:
    cdef Growth span
    cdef const Token* token
    cdef const Token* previous = NULL
    cdef uint64_t key = 0
    cdef uint32_t right
    cdef bint hit, rewrite
    cdef Phrase phrase
    cdef int n, form, search
    span.loose, span.stems, span.groups, span.required, span.kin_count = SEED, 0, 0, 0, 0
    span.indexes = span.last_group = span.last_kin = 0
    span.spelling_alive, span.bag_alive = True, _may_open_bag(work, first)
    span.informative, span.worded, span.trivial = False, False, True
    for n in range(first, min(first + MOST_TOKENS, work.count)):
        token = &work.tokens[n]
        if n > first and token.gap & STOP:
            break
        if span.spelling_alive:
            span.loose = extend_loose(span.loose, &work.units[0], token, previous)
            key = mix(span.loose)
            span.spelling_alive = may_hold(work.lexicon, salted(key, PREFIX_SALT))
        rewrite = n == first and token.word < 0 and token.end - token.start > 4
        if span.bag_alive:
            _add_word(work, &span, token, n - first)
        if exhaustive:
            rewrite = n - first < MOST_BAG_TOKENS
        if not (span.spelling_alive or span.bag_alive or rewrite):
            break
        previous = token
        right = _right_cut(token, &work.tokens[n + 1])
        # A letter and a number say nothing apart, but together they are a name: p53.
        span.trivial = span.trivial and _is_trivial(work, token) and (n == first or token.gap != 0)
        if right == NOT_A_BOUNDARY or n + 1 == short_stop or span.trivial:
            continue
        hit = span.spelling_alive and may_hold(work.lexicon, key)
        search = AS_SPELLED
        if span.bag_alive and (not token.shape & FILLER or token.shape & PLURAL):
            search = 0
            hit = hit or _bag_may_match(work, &span, n > first)
            rewrite |= span.informative and n > first
        if hit or rewrite:
            phrase = run(first, n + 1)
            form = find_form(work, &phrase, BY_RULES if rewrite else search)
            if form >= 0 and work.forms[form].link_count:
                work.add_site(form, first, n + 1, cut | right)
    return 0


cdef inline bint _is_trivial(Workspace work, const Token* token) except -1 nogil:
    if token.shape & CAPITALS:
        return token.shape & SINGLE_LETTER and token.gap & STOP
    if token.shape & (NUMBER | SINGLE_LETTER):
        return True
    if token.shape & INITIAL_CAPITAL and not token.gap & STOP:
        return False
    return token.word >= 0 and work.lexicon.words[token.word].role & TRIVIAL


cdef inline bint _may_open_bag(Workspace work, int first) except -1 nogil:
    """Not the 5 of "IL-5 receptor", nor a word such as "a" or "as"."""
    cdef const Token* token = &work.tokens[first]
    if token.shape & FILLER or (token.shape & NUMBER and token.gap == HYPHEN):
        return False
    if token.shape & (CAPITALS | NUMBER) or token.end - token.start > 2:
        return True
    return work.tokens[first + 1].gap != SPACE or not _is_trivial(work, token)


cdef inline bint _bag_may_match(Workspace work, const Growth* span, bint several) noexcept nogil:
    cdef int n
    if may_hold(work.lexicon, span.groups if span.required else span.stems):
        return True
    for n in range(span.kin_count if several and span.worded else 0):
        if may_hold(work.lexicon, span.groups + span.kin_keys[n]):
            return True
    if span.required < 2 or not span.informative:
        return False
    return may_hold(work.lexicon, salted(span.groups, PARTIAL_SALT))


cdef inline bint _paired(Workspace work, uint64_t groups) noexcept nogil:
    return may_hold(work.lexicon, salted(groups, PAIR_SALT))


cdef inline int _add_word(
    Workspace work, Growth* span, const Token* token, int place
) except -1 nogil:
    cdef uint64_t both
    if place and (place >= MOST_BAG_TOKENS or _parts_words(token)):
        span.bag_alive = False
        return 0
    if token.shape & FILLER:
        span.bag_alive = span.stems != span.indexes or token.shape & SINGLE_LETTER
        return 0
    cdef const Word* word = &work.lexicon.words[token.word] if token.word >= 0 else NULL
    if word == NULL or not word.role & KNOWN:
        span.bag_alive = False
        return 0
    span.stems += token.stem
    span.indexes += token.stem if token.shape & INDEX else 0
    span.informative |= is_rare(word) and not token.shape & (NUMBER | SINGLE_LETTER)
    if word.kin_key:
        span.kin_keys[span.kin_count] = word.kin_key
        span.kin_count += 1
    if word.role & OPTIONAL:
        return 0
    if span.required:
        both = span.last_group + word.group_key
        span.bag_alive = (
            _paired(work, both)
            or (word.kin_key != 0 and _paired(work, both + word.kin_key))
            or (span.last_kin != 0 and _paired(work, both + span.last_kin))
        )
    span.groups += word.group_key
    span.last_group, span.last_kin = word.group_key, word.kin_key
    span.required += 1
    span.worded |= not token.shape & INDEX
    return 0


cdef inline bint _parts_words(const Token* token) noexcept nogil:
    """Words on either side of these marks are a name only as the dictionary spells it."""
    return token.gap & (OPEN | CLOSE | SEMICOLON) or token.gap & (COMMA | SPACE) == COMMA | SPACE


cdef int _compare_sites(const void* one, const void* other) noexcept nogil:
    cdef const Site* a = <const Site*> one
    cdef const Site* b = <const Site*> other
    if a.first != b.first:
        return a.first - b.first
    return b.stop - a.stop if a.stop != b.stop else a.form - b.form


cdef int _order_sites(Workspace work) except -1 nogil:
    """Sort the sites, drop repeats, and chain those of each form."""
    cdef int n, kept = 0
    cdef Site site
    qsort(&work.sites[0], work.site_count, sizeof(Site), _compare_sites)
    for n in range(work.site_count):
        site = work.sites[n]
        if kept and _compare_sites(&site, &work.sites[kept - 1]) == 0:
            continue
        site.previous = work.forms[site.form].last_site
        work.forms[site.form].last_site = kept
        work.forms[site.form].site_count += 1
        work.sites[kept] = site
        kept += 1
    work.site_count = kept
    return 0
