"""The features by which a lookup's matches are ranked."""

import numpy as np

from libc.math cimport logf
from libc.string cimport memset

from onoma._kernel.index.lexicon cimport FORMER, LEARNED, OFFICIAL, PREFERRED, RELATED, Entry
from onoma._kernel.links.workspace cimport (
    CONTAINED, EXACT, FUZZY, KIN, LISTED, LOOSE, MISSPELLED, PARTIAL, RULES, SAME_CASE,
    SAME_DECISIVE, SAME_HEAD, SAME_STYLE, SIMILAR, WORDS, Form, word_agreement, word_safety,
)
from onoma._kernel.text.tokens cimport PLURAL

cdef MatchFeatures _features
MATCH_FEATURES = np.asarray(<MatchFeatures[:1]> &_features).dtype.names


cdef int describe_match(Workspace work, const Link* link, MatchFeatures* out) except -1 nogil:
    cdef const Entry* entry = &work.lexicon.entries[link.concept]
    cdef const Form* form = &work.forms[link.form]
    memset(out, 0, sizeof(MatchFeatures))
    out.always = 1
    out.affix = link.form > 0
    out.exact, out.loose, out.rules = link.tier == EXACT, link.tier == LOOSE, link.tier == RULES
    out.words, out.similar = link.tier == WORDS, link.tier == SIMILAR
    out.kin, out.partial = link.tier == KIN, link.tier == PARTIAL
    out.same_case, out.same_style = link.trace & SAME_CASE != 0, link.trace & SAME_STYLE != 0
    out.other_numbers = link.trace & SAME_DECISIVE == 0
    out.misspelled = link.trace & MISSPELLED != 0
    out.preferred, out.official = link.status == PREFERRED, link.status == OFFICIAL
    out.inexact_synonym = RELATED <= link.status < FORMER
    out.former, out.learned = link.status == FORMER, link.status == LEARNED
    out.names_hit = logf(link.name_count) if link.name_count > 1 else 0
    out.popularity, out.synonym_count = entry.popularity, entry.name_count
    out.children = entry.children
    out.shortness = 1.0 / max(form.spelling.length, 2)
    out.plural = link.tier > LOOSE and work.tokens[work.count - 1].shape & PLURAL != 0
    out.word_agreement, out.name_covered = word_agreement(link) - 1, link.covering - 1
    out.phrase_whole, out.name_whole = word_agreement(link) > 0.999, link.covering > 0.999
    out.word_safety, out.trigrams = word_safety(link) - 1, link.trigrams - 1
    if link.missing >= 0:
        out.missing_weight = work.lexicon.words[link.missing].weight / 10
        out.missing_dropped = work.lexicon.words[link.missing].dropped
    out.word_count = logf(work.count) if link.tier >= SIMILAR else 0
    if link.tier == FUZZY:
        _describe_fuzzy(work, link, out)
    return 0


cdef inline float _overlap(const Link* link) noexcept nogil:
    return link.covered * link.covering


cdef int _describe_fuzzy(Workspace work, const Link* link, MatchFeatures* out) except -1 nogil:
    cdef const Link* other
    cdef int n
    out.same_head, out.listed = link.trace & SAME_HEAD != 0, link.trace & LISTED != 0
    out.contained = link.trace & CONTAINED != 0
    out.shared_rarity, out.lacking_rarity = link.shared_rarity, link.lacking_rarity
    out.missing_share = work.lexicon.words[link.missing].share if link.missing >= 0 else 1
    out.name_word_count = work.lexicon.names[link.name].word_count
    out.overlap = out.overlap_margin = _overlap(link)
    out.trigram_margin = link.trigrams
    for n in range(work.link_count):
        other = &work.links[n]
        if other != link:
            out.overlap_margin = min(out.overlap_margin, out.overlap - _overlap(other))
            out.trigram_margin = min(out.trigram_margin, link.trigrams - other.trigrams)
    return 0
