"""Abbreviations that a document defines, as "long form (LF)" or as "LF (long form)".

Letters are aligned as by Schwartz and Hearst (2003). Where that fails, the initials may come
in any order, as in "myotonic dystrophy (DM)".
"""

from libc.stdint cimport uint8_t, uint64_t

from onoma._kernel.base.hashing cimport pair
from onoma._kernel.candidates.generator cimport Generator
from onoma._kernel.index.phrases cimport Phrase, Spelling, run, spell
from onoma._kernel.links.forms cimport BY_NEAREST, BY_RULES, KEEP_EMPTY, find_form
from onoma._kernel.links.workspace cimport BORROWED, CONFIRMED, SAME_CASE, Link, Workspace
from onoma._kernel.text.fold cimport LETTER
from onoma._kernel.text.tokens cimport (
    APOSTROPHE, CLOSE, COMMA, DEFINING, FILLER, GREEK, HYPHEN, NUMBER, OPEN, PLURAL, ROMAN,
    SEMICOLON, SPACE, STOP, Token,
)

cdef enum:
    LONGEST_SHORT = 12
    MOST_SHORT_TOKENS = 6
    MOST_LONG_TOKENS = 16
    SHORT_START = 0x70000001
    SHORT_SPELLING = 0x70000002

cdef struct Letters:
    uint8_t units[LONGEST_SHORT]
    int count


cdef class Source(Generator):
    cdef int propose(self, Workspace work) except -1 nogil:
        # One bit of the stem that each defined abbreviation starts with.
        cdef uint64_t starts = 0
        cdef const Token* token
        cdef int n
        _find_definitions(work, &starts)
        for n in range(work.count if starts else 0):
            token = &work.tokens[n]
            if starts >> (token.stem & 63) & 1 and token.gap and token.gap != APOSTROPHE:
                _mark_short_form(work, n)
        return 0


cdef int _find_definitions(Workspace work, uint64_t* starts) except -1 nogil:
    cdef Phrase inner, outer
    cdef Letters letters
    cdef int n, first
    for n in range(1, work.count):
        if work.tokens[n].gap & (OPEN | STOP | CLOSE) != OPEN:
            continue
        inner = run(n, _bracket_end(work, n))
        if inner.stop < 0:
            continue
        if _read_short(work, &inner, &letters):
            first = _long_start(work, &letters, _clause_start(work, n, letters.count), n)
            if first >= 0:
                _define(work, inner, run(first, n), starts)
                continue
        outer = run(_word_start(work, n - 1), n)
        if work.tokens[inner.stop].gap & CLOSE and _read_short(work, &outer, &letters):
            first = _long_start(work, &letters, inner.first, inner.stop)
            if first >= 0:
                first = first if first > inner.first + 2 else n
                _define(work, outer, run(first, inner.stop), starts)
    return 0


cdef int _bracket_end(Workspace work, int first) except -2 nogil:
    cdef int n
    cdef unsigned int gap
    for n in range(first + 1, min(first + MOST_LONG_TOKENS, work.count) + 1):
        gap = work.tokens[n].gap
        if gap & (CLOSE | SEMICOLON) or gap & (COMMA | SPACE) == COMMA | SPACE:
            return n
        if gap & (STOP | OPEN):
            break
    return -1


cdef int _word_start(Workspace work, int token) except -1 nogil:
    cdef int limit = max(0, token - MOST_LONG_TOKENS)
    while token > limit and work.tokens[token].gap in (0, HYPHEN):
        token -= 1
    return token


cdef int _clause_start(Workspace work, int stop, int letters) except -1 nogil:
    """The earliest token that a long form ending at `stop` may start with."""
    cdef int first = stop - 1, words = 0
    while first > 0 and stop - first < MOST_LONG_TOKENS:
        words += work.tokens[first].gap & SPACE != 0
        if work.tokens[first].gap & (STOP | SEMICOLON) or words >= min(letters + 5, 2 * letters):
            break
        first -= 1
    return first


cdef bint _read_short(Workspace work, const Phrase* phrase, Letters* letters) except -1 nogil:
    """Whether the phrase looks like an abbreviation. Its numbers need no counterpart."""
    cdef const Token* token
    cdef Spelling spelling
    cdef int n, unit, spaces = 0
    if phrase.stop - phrase.first > MOST_SHORT_TOKENS:
        return False
    letters.count = 0
    for n in range(phrase.first, phrase.stop):
        token = &work.tokens[n]
        spaces += n > phrase.first and token.gap & SPACE != 0
        if token.shape & NUMBER and token.end - token.start > 3:
            return False
        if token.shape & NUMBER or token.shape & (FILLER | PLURAL) == FILLER | PLURAL:
            continue
        for unit in range(token.start, token.start + 1 if token.shape & GREEK else token.end):
            if letters.count == LONGEST_SHORT:
                return False
            letters.units[letters.count] = work.units[unit]
            letters.count += 1
    spell(work, phrase, &spelling)
    if spaces > 1 or letters.count == 0 or spelling.length < 2:
        return False
    return spelling.capitals > spaces or (not spaces and (spelling.digits or spelling.length <= 4))


cdef int _long_start(Workspace work, const Letters* letters, int floor, int stop) except -2 nogil:
    """The first token of the long form that ends at `stop`, or -1."""
    cdef int first = _aligned_start(work, letters, floor, stop)
    cdef int shuffled = _initials_start(work, letters, floor, stop)
    if shuffled >= 0 and (first < 0 or first < shuffled):
        first = shuffled
    if first < 0 or work.tokens[first].shape & FILLER:
        return -1
    while first > floor and _leans_left(work, first):
        first -= 1
    if work.tokens[stop - 1].end - work.tokens[first].start < letters.count + 4:
        return -1
    return first


cdef inline bint _leans_left(Workspace work, int token) except -1 nogil:
    """A token that is glued to the one before it, or to a number, as in "5-fluorouracil"."""
    cdef unsigned int gap = work.tokens[token].gap
    return gap == 0 or (gap in (HYPHEN, COMMA) and work.tokens[token - 1].shape & NUMBER)


cdef int _aligned_start(
    Workspace work, const Letters* letters, int floor, int stop
) except -2 nogil:
    cdef int unit, n, wanted = letters.count - 1
    cdef const Token* token
    for n in range(stop - 1, floor - 1, -1):
        token = &work.tokens[n]
        for unit in range(token.end - 1, token.start - 1, -1):
            if work.units[unit] != letters.units[wanted]:
                continue
            if wanted:
                wanted -= 1
            elif unit == token.start and not token.shape & FILLER:
                return n
    return -1


cdef int _initials_start(
    Workspace work, const Letters* letters, int floor, int stop
) except -2 nogil:
    cdef Letters left = letters[0]
    cdef const Token* token
    cdef int n, at
    for n in range(stop - 1, floor - 1, -1):
        token = &work.tokens[n]
        for at in range(left.count):
            if left.units[at] == work.units[token.start] and not token.shape & FILLER:
                left.count -= 1
                left.units[at] = left.units[left.count]
                break
        else:
            if work.marks[token.start] & LETTER and not token.shape & (FILLER | ROMAN):
                return -1
        if left.count == 0:
            return n if letters.count > 1 else -1
    return -1


cdef inline int _singular_stop(Workspace work, int stop) except -1 nogil:
    return stop - (work.tokens[stop - 1].shape & (FILLER | PLURAL) == FILLER | PLURAL)


cdef int _define(Workspace work, Phrase brief, Phrase full, uint64_t* starts) except -1 nogil:
    """Give the short form the links of the long one. The first definition of it stands."""
    cdef Spelling spelling
    cdef Link link
    cdef int n, held, forms_before
    brief.stop = max(_singular_stop(work, brief.stop), brief.first + 1)
    spell(work, &brief, &spelling)
    if work.seen.get(pair(SHORT_SPELLING, spelling.cased)) >= 0:
        return 0
    cdef int long_form = find_form(work, &full, BY_RULES | BY_NEAREST)
    forms_before = work.form_count
    cdef int form = find_form(work, &brief, KEEP_EMPTY)
    if work.form_count == forms_before:
        return 0
    work.forms[form].definition, work.forms[form].long_form = full, long_form
    work.seen.put(pair(SHORT_SPELLING, spelling.cased), form)
    cdef uint64_t start_key = pair(SHORT_START, work.tokens[brief.first].stem)
    work.seen.put(start_key, max(work.seen.get(start_key), brief.stop - brief.first))
    starts[0] |= 1ULL << (work.tokens[brief.first].stem & 63)
    for n in range(full.first, full.stop):
        work.tokens[n].shape |= DEFINING
    if long_form < 0:
        return 0
    work.forms[long_form].short_form = form
    for n in range(work.forms[long_form].link_count):
        link = work.links[work.forms[long_form].first_link + n]
        held = work.find_link(form, link.concept)
        if held >= 0:
            work.links[held].trace |= CONFIRMED
        elif work.admits(form, link.name):
            link.form, link.trace = form, link.trace & ~SAME_CASE | BORROWED
            work.add_link(&link)
    work.add_site(long_form, full.first, full.stop, 0)
    return 0


cdef int _mark_short_form(Workspace work, int first) except -1 nogil:
    """Add a site if a defined abbreviation starts here."""
    cdef int form, stop, longest = work.seen.get(pair(SHORT_START, work.tokens[first].stem))
    cdef Spelling spelling
    cdef Phrase phrase
    for stop in range(min(first + longest, work.count), first, -1):
        phrase = run(first, stop)
        spell(work, &phrase, &spelling)
        form = work.seen.get(pair(SHORT_SPELLING, spelling.cased))
        if form < 0:
            continue
        if not work.tokens[stop].gap and work.tokens[stop].shape & PLURAL:
            stop += 1
        if work.tokens[stop].gap:
            work.add_site(form, first, stop, 0)
            work.tokens[first].settled = stop - first
            break
    return 0
