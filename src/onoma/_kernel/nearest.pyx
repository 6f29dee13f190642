"""The fuzzy tier: names that share the phrase's rare words, found through an inverted index."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

from onoma._kernel.lexicon cimport (
    DECISIVE, KNOWN, ONE_LETTER, Entry, Lexicon, Name, Posting, Word,
)
from onoma._kernel.phrases cimport Phrase, after, decisive_key
from onoma._kernel.probe cimport link_name, offer
from onoma._kernel.stems cimport LONGEST_STEMMED, root_hash, stem_hash
from onoma._kernel.tables cimport Strings
from onoma._kernel.tokens cimport CAPITALS, FILLER, GREEK, NUMBER, ROMAN, Token
from onoma._kernel.workspace cimport FUZZY, MISSPELLED, Link

cdef enum:
    MOST_GROUPS = 32
    MOST_KEPT = 24
    QUICK_KEPT = 4
    MOST_READ = 4000
    QUICK_READ = 300
    SHORTEST_CORRECTED = 5
    SHORTEST_COMPONENT = 6
    TRIGRAM_BITS = 1024

cdef float LEAST_OVERLAP = 0.3
cdef float QUICK_OVERLAP = 0.5

cdef struct Query:
    const Word* groups[MOST_GROUPS]
    int count
    float weight
    uint32_t decisive
    bint misspelled

cdef struct Shortlist:
    int names[MOST_KEPT]
    float overlaps[MOST_KEPT]
    int count
    int room

cdef struct Trigrams:
    uint8_t present[TRIGRAM_BITS]
    uint32_t window
    int count


cdef int probe_nearest(Workspace work, int form, Effort effort) except -1 nogil:
    cdef Phrase phrase = work.forms[form].phrase
    cdef Query query
    cdef Shortlist shortlist
    cdef Trigrams trigrams
    cdef Link link
    cdef int n
    _read_query(work, &phrase, effort, &query)
    _shortlist(work, form, &query, effort, &shortlist)
    if shortlist.count:
        _phrase_trigrams(work, &phrase, &trigrams)
    for n in range(shortlist.count):
        link_name(work, form, shortlist.names[n], FUZZY, &link)
        if _compare(work.lexicon, &query, &link) or effort == LENIENT:
            link.trigrams = _shared_trigrams(work.lexicon, link.name, &trigrams)
            link.trace |= MISSPELLED if query.misspelled else 0
            offer(work, &link)
    return 0


cdef int _read_query(
    Workspace work, const Phrase* phrase, Effort effort, Query* query
) except -1 nogil:
    """Collect the phrase's word groups, rarest first."""
    cdef const Token* token
    cdef const Word* group
    cdef int place, at, n = phrase.first
    query.count, query.weight, query.misspelled = 0, 1e-6, False
    query.decisive = decisive_key(work, phrase)
    while n < phrase.stop:
        token = &work.tokens[n]
        n = after(phrase, n)
        if token.shape & FILLER:
            continue
        place = token.word
        if place < 0 and effort != QUICK:
            place = _correct(work, token)
            query.misspelled |= place >= 0
        if place < 0 or not work.lexicon.words[place].role & KNOWN:
            place = _component(work, token)
            if place < 0 and token.word >= 0:
                query.weight += work.lexicon.words[token.word].weight
            else:
                query.weight += work.lexicon.unknown_weight / (1 if place < 0 else 2)
        if place < 0 or query.count == MOST_GROUPS:
            continue
        group = &work.lexicon.words[work.lexicon.words[place].group]
        if _place_in(query, group.group) < 0:
            at = query.count
            while at and query.groups[at - 1].posting_count > group.posting_count:
                query.groups[at] = query.groups[at - 1]
                at -= 1
            query.groups[at] = group
            query.count += 1
            query.weight += group.weight
    return 0


cdef inline int _place_in(const Query* query, int group) noexcept nogil:
    cdef int n
    for n in range(query.count):
        if query.groups[n].group == group:
            return n
    return -1


cdef int _known(Lexicon lexicon, uint64_t key) except -2 nogil:
    cdef int place = lexicon.vocabulary.find(key)
    return place if place >= 0 and lexicon.words[place].role & (KNOWN | DECISIVE) == KNOWN else -1


cdef int _component(Workspace work, const Token* token) except -2 nogil:
    """The longest dictionary word that a compound ends in: "carcinoma" for "hepatocarcinoma"."""
    cdef int start, place
    if token.shape & NUMBER:
        return -1
    for start in range(max(token.start + 2, token.end - 24), token.end - SHORTEST_COMPONENT + 1):
        place = _known(work.lexicon, root_hash(&work.units[start], token.end - start, False))
        if place >= 0:
            return place
    return -1


cdef int _correct(Workspace work, const Token* token) except -2 nogil:
    """The commonest dictionary word one slip away: a letter dropped, added, swapped or wrong."""
    cdef uint8_t variant[LONGEST_STEMMED + 1]
    cdef const uint8_t* word = &work.units[token.start]
    cdef int at, best = -1, length = token.end - token.start
    cdef uint8_t letter
    if token.shape & (NUMBER | ROMAN | GREEK) or length >= LONGEST_STEMMED:
        return -1
    if length < SHORTEST_CORRECTED + (2 if token.shape & CAPITALS else 0):
        return -1
    for at in range(length + 1):
        memcpy(variant, word, at)
        memcpy(variant + at + 1, word + at, length - at)
        for letter in range(c"a", c"z" + 1):
            variant[at] = letter
            best = _commoner(work.lexicon, variant, length + 1, best)
        if at == length:
            break
        memcpy(variant, word, length)
        for letter in range(c"a", c"z" + 1):
            variant[at] = letter
            best = _commoner(work.lexicon, variant, length, best)
        if at + 1 < length:
            variant[at], variant[at + 1] = word[at + 1], word[at]
            best = _commoner(work.lexicon, variant, length, best)
        memcpy(variant + at, word + at + 1, length - at - 1)
        best = _commoner(work.lexicon, variant, length - 1, best)
    return best


cdef inline int _commoner(
    Lexicon lexicon, const uint8_t* word, int length, int best
) except -2 nogil:
    cdef int place = _known(lexicon, stem_hash(word, length, False))
    if place < 0 or (best >= 0 and lexicon.words[best].share >= lexicon.words[place].share):
        return best
    return place


cdef int _shortlist(
    Workspace work, int form, const Query* query, Effort effort, Shortlist* out
) except -1 nogil:
    """Rank names by an estimate from their postings alone, since reading a name misses cache."""
    cdef const Posting* posting
    cdef const Word* group
    cdef int n, other, at, count, budget = QUICK_READ if effort == QUICK else MOST_READ
    cdef float shared, overlap, unread = query.weight
    cdef float floor = QUICK_OVERLAP if effort == QUICK else LEAST_OVERLAP
    cdef uint32_t bits[MOST_GROUPS]
    cdef float weights[MOST_GROUPS]
    for n in range(query.count):
        bits[n], weights[n] = 1U << (query.groups[n].group & 31), query.groups[n].weight
    out.count, out.room = 0, QUICK_KEPT if effort == QUICK else MOST_KEPT
    for n in range(query.count):
        # A name with none of the words read so far cannot beat the floor.
        if 2 * unread / (unread + query.weight) < floor:
            break
        group = query.groups[n]
        unread -= group.weight
        count = min(group.posting_count, <uint32_t> budget)
        budget -= count
        for at in range(count):
            posting = &work.lexicon.postings[group.first_posting + at]
            if posting.decisive != <uint16_t> query.decisive and effort != LENIENT:
                continue
            shared = 0
            for other in range(n, query.count):
                shared += weights[other] if posting.signature & bits[other] else 0
            overlap = 2 * shared / (query.weight + <float> posting.weight / WEIGHT_PARTS)
            if overlap > floor and work.admits(form, posting.name):
                _keep(out, posting.name, overlap)
                floor = out.overlaps[out.count - 1] if out.count == out.room else floor
    return 0


cdef void _keep(Shortlist* shortlist, int name, float overlap) noexcept nogil:
    cdef int at, moved
    for at in range(shortlist.count):
        if shortlist.names[at] == name:
            return
    shortlist.count = min(shortlist.count + 1, shortlist.room)
    at = shortlist.count - 1
    while at and shortlist.overlaps[at - 1] < overlap:
        at -= 1
    moved = shortlist.count - 1 - at
    memmove(&shortlist.names[at] + 1, &shortlist.names[at], moved * sizeof(int))
    memmove(&shortlist.overlaps[at] + 1, &shortlist.overlaps[at], moved * sizeof(float))
    shortlist.names[at], shortlist.overlaps[at] = name, overlap


cdef bint _compare(Lexicon lexicon, const Query* query, Link* link) except -1 nogil:
    """Weigh the overlap. False where a number, a Greek letter or a lone letter would change."""
    cdef const Name* name = &lexicon.names[link.name]
    cdef const Entry* entry = &lexicon.entries[name.concept]
    cdef const Word* word
    cdef uint64_t shared = 0, in_traits
    cdef float extra = 1e-6, weight = 0, trait_weight = 0, heaviest = -1
    cdef bint letter_missing = False, letter_extra = False
    cdef int n, at
    for n in range(name.word_count):
        word = &lexicon.words[lexicon.name_words[name.first_word + n]]
        at = _place_in(query, word.group)
        if at >= 0:
            shared |= 1ULL << at
            continue
        extra += word.weight
        letter_missing |= word.role & ONE_LETTER
        if word.weight > heaviest:
            heaviest, link.missing = word.weight, lexicon.name_words[name.first_word + n]
    in_traits = shared
    for n in range(entry.name_traits):
        at = _place_in(query, lexicon.traits[entry.first_trait + n].group)
        in_traits |= 1ULL << at if at >= 0 else 0
    for n in range(query.count):
        weight += query.groups[n].weight if shared >> n & 1 else 0
        trait_weight += query.groups[n].weight if in_traits >> n & 1 else 0
        letter_extra |= shared >> n & 1 == 0 and query.groups[n].role & ONE_LETTER != 0
    link.covered, link.covering = weight / query.weight, weight / (weight + extra)
    link.in_traits = trait_weight / query.weight
    return name.decisive == query.decisive and not (letter_missing and letter_extra)


cdef inline int _shift(uint32_t* window, uint8_t unit) noexcept nogil:
    window[0] = (window[0] << 8 | unit) & 0xFFFFFF
    return (window[0] * 2654435761U) >> 22


cdef int _phrase_trigrams(Workspace work, const Phrase* phrase, Trigrams* out) except -1 nogil:
    cdef int unit, n = phrase.first
    memset(out, 0, sizeof(Trigrams))
    while n < phrase.stop:
        for unit in range(work.tokens[n].start, work.tokens[n].end):
            out.present[_shift(&out.window, work.units[unit])] = 1
            out.count += 1
        n = after(phrase, n)
    return 0


cdef float _shared_trigrams(Lexicon lexicon, int name, const Trigrams* phrase) except -1 nogil:
    """The Dice overlap of the letters and digits, three at a time."""
    cdef int listed = lexicon.spellings.ends.shape[0] - 1
    if name < listed:
        return _dice(lexicon.spellings, name, phrase)
    return _dice(lexicon.learned, name - listed, phrase)


cdef float _dice(Strings strings, int n, const Trigrams* phrase) except -1 nogil:
    cdef uint32_t window = 0
    cdef int count = 0, shared = 0
    cdef int64_t at
    cdef uint8_t unit
    for at in range(strings.ends[n], strings.ends[n + 1]):
        unit = strings.data[at]
        if c"a" <= unit | 32 <= c"z" or c"0" <= unit <= c"9":
            shared += phrase.present[_shift(&window, unit | 32)]
            count += 1
    return 2.0 * min(shared, phrase.count) / (count + phrase.count + 1e-6)
