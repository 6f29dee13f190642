"""Constant-time probes of the index, one for each tier. Each links the newest form."""

from libc.stdint cimport uint32_t, uint64_t

from onoma._kernel.lexicon cimport (
    CODE, OPTIONAL, PARTIAL_SALT, Name, Word, may_hold, salted,
)
from onoma._kernel.phrases cimport (
    Bag, Phrase, Spelling, after, decisive_key, fill_bag, rule_key,
)
from onoma._kernel.tables cimport Range
from onoma._kernel.workspace cimport (
    CASE, EXACT, LOOSE, PARTIAL, RULES, SAME_CASE, SAME_DECISIVE, SAME_STYLE, SIMILAR, WORDS,
)

cdef enum:
    # In text, a key with more names than this ("uncharacterized protein") singles out nothing.
    MOST_NAMES = 120
    MOST_PARTIAL_NAMES = 12


cdef inline int _names(Workspace work, uint64_t key, int most, Range* found) except -1 nogil:
    found.start = found.stop = 0
    if may_hold(work.lexicon, key) and work.lexicon.keys.find_all(key, found) > most > 0:
        found.stop = found.start
    return found.stop - found.start


cdef int link_name(Workspace work, int form, int name, int tier, Link* link) except -1 nogil:
    """Start a link from a form to the concept of a name."""
    cdef const Name* entry = &work.lexicon.names[name]
    cdef const Spelling* spelling = &work.forms[form].spelling
    cdef uint32_t trace = SAME_DECISIVE
    trace |= SAME_CASE if entry.cased == <uint32_t> spelling.cased else 0
    trace |= SAME_STYLE if entry.style == spelling.style else 0
    link[0] = Link(form, entry.concept, name, -1, tier, entry.status, 1, -1, trace, 1, 1, 1, 1, 0, 0)
    return 0


cdef int offer(Workspace work, const Link* link) except -1 nogil:
    """Add the link, or merge it with the form's link to the same concept."""
    if not work.admits(link.form, link.name):
        return 0
    cdef int at = work.find_link(link.form, link.concept)
    if at < 0:
        work.add_link(link)
        return 0
    cdef Link* held = &work.links[at]
    cdef Link before = held[0]
    if link.name == held.name:
        return 0
    if link.tier < held.tier or (link.tier == held.tier and _closer(link, held)):
        held[0] = link[0]
    held.name_count = before.name_count + 1
    if max(link.tier, before.tier) <= LOOSE:
        held.status = min(link.status, before.status)
        held.trace = link.trace | before.trace
    return 0


cdef inline bint _closer(const Link* link, const Link* held) noexcept nogil:
    cdef float lead = link.covered + link.covering - held.covered - held.covering
    return lead > 0 or (lead == 0 and link.status < held.status)


cdef int probe_spelling(Workspace work, int form, bint in_text) except -1 nogil:
    """Names with the same letters and digits. A code must be whole, and is not sought in text."""
    cdef Spelling spelling = work.forms[form].spelling
    cdef const Name* name
    cdef Range found
    cdef Link link
    cdef int n, tier
    _names(work, spelling.loose, MOST_NAMES * in_text, &found)
    for n in range(found.start, found.stop):
        name = &work.lexicon.names[work.lexicon.key_names[n]]
        if name.exact == <uint32_t> spelling.exact:
            tier = EXACT
        else:
            tier = CASE if name.folded == <uint32_t> spelling.folded else LOOSE
        if name.loose != <uint32_t> spelling.loose:
            continue
        if name.status == CODE and (in_text or tier == LOOSE):
            continue
        link_name(work, form, work.lexicon.key_names[n], tier, &link)
        offer(work, &link)
    return 0


cdef int probe_rules(Workspace work, int form, int start, int end, bint in_text) except -1 nogil:
    """Names that the learned rules rewrite as they do the folded bytes from `start` to `end`."""
    cdef uint64_t key = rule_key(work.lexicon.rewriter, work, start, end)
    cdef const Name* name
    cdef Range found
    cdef Link link
    cdef int n
    if key == 0 or not _names(work, key, MOST_NAMES * in_text, &found):
        return 0
    cdef uint32_t decisive = decisive_key(work, &work.forms[form].phrase)
    for n in range(found.start, found.stop):
        name = &work.lexicon.names[work.lexicon.key_names[n]]
        if name.status != CODE:
            link_name(work, form, work.lexicon.key_names[n], RULES, &link)
            link.trace &= ~(0 if name.decisive == decisive else SAME_DECISIVE)
            offer(work, &link)
    return 0


cdef int probe_words(Workspace work, int form, bint in_text) except -1 nogil:
    """Names with the same stems in any order, or with words of the same groups."""
    cdef Phrase phrase = work.forms[form].phrase
    cdef const Name* name
    cdef Range found
    cdef Link link
    cdef Bag bag
    cdef int n, tier
    fill_bag(work.lexicon, work, &phrase, &bag)
    if bag.size == 0 or not _names(work, bag.groups, MOST_NAMES * in_text, &found):
        return 0
    # "p53 protein" would be a second, longer mention of what "p53" already is.
    cdef bint padded = in_text and (_optional(work, phrase.first) or _optional(work, phrase.stop - 1))
    for n in range(found.start, found.stop):
        name = &work.lexicon.names[work.lexicon.key_names[n]]
        tier = WORDS if name.bag == <uint32_t> bag.stems else SIMILAR
        if name.status == CODE or (tier == SIMILAR and padded and name.word_count < bag.size):
            continue
        link_name(work, form, work.lexicon.key_names[n], tier, &link)
        if tier == SIMILAR:
            link.trace &= ~(0 if name.decisive == <uint32_t> bag.decisive else SAME_DECISIVE)
            _weigh_missing(work, &phrase, &link)
        offer(work, &link)
    return 0


cdef int probe_partial(Workspace work, int form) except -1 nogil:
    """Names that have one word more."""
    cdef Phrase phrase = work.forms[form].phrase
    cdef Range found
    cdef Link link
    cdef Bag bag
    cdef int n, name
    fill_bag(work.lexicon, work, &phrase, &bag)
    if bag.required < 2:
        return 0
    _names(work, salted(bag.groups, PARTIAL_SALT), MOST_PARTIAL_NAMES, &found)
    for n in range(found.start, found.stop):
        name = work.lexicon.key_names[n]
        link_name(work, form, name, PARTIAL, &link)
        if work.lexicon.names[name].decisive != <uint32_t> bag.decisive:
            link.trace &= ~SAME_DECISIVE
        _weigh_missing(work, &phrase, &link)
        offer(work, &link)
    return 0


cdef inline bint _optional(Workspace work, int token) except -1 nogil:
    cdef int word = work.tokens[token].word
    return word >= 0 and work.lexicon.words[word].role & OPTIONAL


cdef int _weigh_missing(Workspace work, const Phrase* phrase, Link* link) except -1 nogil:
    """Note how much of the name is in the phrase by group, and how much word for word."""
    cdef const Name* name = &work.lexicon.names[link.name]
    cdef const Word* word
    cdef float total = 1e-6, grouped = 0, same = 0, heaviest = -1
    cdef int i, n, place, other, best
    for i in range(name.word_count):
        place = work.lexicon.name_words[name.first_word + i]
        word = &work.lexicon.words[place]
        best, n = 0, phrase.first
        while n < phrase.stop and best < 2:
            other = work.tokens[n].word
            if other >= 0 and work.lexicon.words[other].group == word.group:
                best = 1 + (other == place)
            n = after(phrase, n)
        total += word.weight
        grouped += word.weight * (best > 0)
        same += word.weight * (best > 1)
        if best == 0 and word.weight > heaviest:
            heaviest, link.missing = word.weight, place
    link.covering, link.covered = grouped / total, same / total
    return 0
