"""Looking a name up: the tiers in turn until one answers, then a learned ranking.

Scores are a softmax over the matches and "none of them", so they sum to less than one.
"""

import typing

import numpy as np

from onoma._kernel.workspace import TIERS
from onoma.errors import InputError
from onoma.records import MAX_NAME_LENGTH, Match, Status

from libc.math cimport exp, logf, round
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from onoma._kernel.forest cimport Forest
from onoma._kernel.lexicon cimport (
    FORMER, LEARNED, OFFICIAL, ONE_LETTER, PREFERRED, RELATED, Entry, Lexicon, expect, may_hold,
)
from onoma._kernel.nearest cimport CAREFUL, LENIENT, probe_nearest
from onoma._kernel.phrases cimport Phrase, Spelling, id_key, run, spell, spell_whole
from onoma._kernel.probe cimport (
    expect_words, probe_kin, probe_one_off, probe_partial, probe_rules, probe_spelling, probe_words,
)
from onoma._kernel.results cimport RecordMaker
from onoma._kernel.scan cimport find_sites
from onoma._kernel.tokens cimport (
    CAPITALS, HYPHEN, INITIAL_CAPITAL, NUMBER, PLURAL, SINGLE_LETTER, Token,
)
from onoma._kernel.workspace cimport (
    CONTAINED, EXACT, FUZZY, KIN, LISTED, LOOSE, MISSPELLED, PARTIAL, RULES, SAME_CASE,
    SAME_DECISIVE, SAME_HEAD, SAME_STYLE, SIMILAR, WORDS, Form, Link, Scope, Workspace,
)

cdef struct Cues:
    float always
    float exact
    float loose
    float rules
    float words
    float similar
    float kin
    float partial
    float affix
    float same_case
    float same_style
    float other_numbers
    float preferred
    float official
    float inexact_synonym
    float former
    float learned
    float names_hit
    float popularity
    float synonym_count
    float children
    float shortness
    float plural
    float phrase_covered
    float name_covered
    float phrase_whole
    float name_whole
    float phrase_in_traits
    float trigrams
    float missing_weight
    float missing_dropped
    float misspelled
    float same_head
    float contained
    float listed
    float shared_rarity
    float lacking_rarity
    float missing_share
    float word_count
    float name_word_count
    float overlap
    float overlap_lead
    float trigram_lead

cdef enum:
    # Symbols this short have too many neighbours for a near match to mean anything.
    LONGEST_PREFIX = 3
    SHORTEST_PREFIXED = 3
    LONGEST_SYMBOL = 6
    MOST_NEAR = 5
    MOST_FUZZY = 100
    CAPITALIZED = CAPITALS | INITIAL_CAPITAL

cdef int CUE_COUNT = sizeof(Cues) // sizeof(float)
cdef Cues _cues
CUES = np.asarray(<Cues[:1]> &_cues).dtype.names
cdef RecordMaker MATCH = RecordMaker(Match)
cdef tuple VIA = TIERS, STATUSES = typing.get_args(Status)
# The concept whose own symbol or name was typed leads every rival by these log odds at least.
cdef float OWN_NAME_LEAD = 2
cdef float LEAST_KINSHIP = 0.3
cdef float LEAST_DROPPED = 0.2
cdef float LEAST_INEXACT = 0.4
cdef const char* MONTHS = b"janfebmaraprmayjunjulaugsepoctnovdec"


cdef class Finder:
    """`weights` score the cues of a match, and `near` those of a fuzzy one.

    `special(term, matches)` is called for the rare term that may be an id or a date.
    """

    cdef Lexicon lexicon
    cdef Scope scope
    cdef const float[::1] weights
    cdef Forest near
    cdef float least_near
    cdef object special
    # One thread needs only `spare`, and so never resizes the list.
    cdef Workspace spare
    cdef list idle

    def __init__(
        self,
        Lexicon lexicon not None,
        Scope scope not None,
        weights,
        Forest near not None,
        float least_near,
        special,
    ):
        if near.width > CUE_COUNT:
            raise ValueError("the trees ask for more cues than there are")
        self.lexicon, self.scope, self.special = lexicon, scope, special
        self.weights, self.near, self.least_near = weights, near, least_near
        self.idle = []

    cdef Workspace _take(self, str term):
        if len(term) > MAX_NAME_LENGTH:
            raise InputError(
                f"a name may have at most {MAX_NAME_LENGTH:,} characters, and this one has "
                f"{len(term):,}. To find the names in a text, annotate it."
            )
        cdef Workspace work = self.spare
        self.spare = None
        if work is None:
            work = self.idle.pop() if self.idle else Workspace(self.lexicon)
        work.scope = self.scope
        work.load(term)
        return work

    def lookup(self, str term not None, bint fuzzy):
        cdef Workspace work = self._take(term)
        cdef bint unusual
        with nogil:
            _search(work)
            self._score(work)
            if _is_doubtful(work):
                work.link_count = 0
                if fuzzy and not _is_symbol(work):
                    _probe_fuzzy(work)
                    self._score(work)
            unusual = _may_be_date(work) or _is_id(work)
        cdef list matches = _matches(work, self.least_near)
        if self.spare is None:
            self.spare = work
        else:
            self.idle.append(work)
        return self.special(term, matches) if unusual else matches

    def nearest(self, str term not None):
        """The closest names, however poor, and whatever their numbers."""
        cdef Workspace work = self._take(term)
        _start(work)
        self.lexicon.resolve(work)
        probe_nearest(work, 0, LENIENT)
        self._score(work)
        return _matches(work, 0)

    def examine(self, str term not None, bint fuzzy):
        """For training: the concepts and cues of the precise tiers, or of the fuzzy one.

        The fuzzy tier has none for a term that it would never be asked about.
        """
        cdef Workspace work = self._take(term)
        _search(work)
        if fuzzy:
            asked = all([work.links[n].tier >= SIMILAR for n in range(work.link_count)])
            work.link_count = 0
            if asked and not _is_symbol(work):
                _probe_fuzzy(work)
        cues = np.empty((work.link_count, CUE_COUNT), np.float32)
        cdef float[:, ::1] view = cues
        for n in range(work.link_count):
            _describe(work, &work.links[n], <Cues*> &view[n, 0])
        concepts = [work.links[n].concept for n in range(work.link_count)]
        self.idle.append(work)
        return concepts, cues

    cdef int _score(self, Workspace work) except -1 nogil:
        cdef Cues cues
        cdef Link* link
        cdef float rival = -1e9
        cdef int n, cue
        for n in range(work.link_count):
            link = &work.links[n]
            self.lexicon.expect_strings(link.concept, link.name)
            _describe(work, link, &cues)
            link.logit = self.near.score(<float*> &cues) if link.tier == FUZZY else 0
            for cue in range(0 if link.tier == FUZZY else CUE_COUNT):
                link.logit += (<float*> &cues)[cue] * self.weights[cue]
            if not _is_own_name(work, link):
                rival = max(rival, link.logit)
        for n in range(work.link_count):
            if _is_own_name(work, &work.links[n]):
                work.links[n].logit = max(work.links[n].logit, rival + OWN_NAME_LEAD)
        return 0


cdef inline bint _is_own_name(Workspace work, const Link* link) except -1 nogil:
    return link.tier == EXACT and work.lexicon.names[link.name].status == PREFERRED


cdef inline int _start(Workspace work) except -1 nogil:
    cdef Spelling spelling
    cdef int n
    work.clear()
    work.tokenize()
    cdef Phrase phrase = run(0, work.count)
    spell_whole(work, &spelling)
    expect(work.lexicon, spelling.loose)
    work.lexicon.keys.foresee(spelling.loose)
    for n in range(work.count):
        work.lexicon.vocabulary.foresee(work.tokens[n].stem)
    return work.add_form(&phrase, &spelling)


cdef int _search(Workspace work) except -1 nogil:
    _start(work)
    probe_spelling(work, 0, False)
    if work.link_count or work.count == 0:
        return 0
    work.lexicon.resolve(work)
    expect_words(work, 0)
    if work.count > 1:
        _probe_without_affix(work)
    if work.link_count == 0:
        probe_rules(work, 0, 0, work.length, False)
        probe_words(work, 0, False)
    if work.link_count == 0 and work.count > 1:
        probe_kin(work, 0, LEAST_KINSHIP, False)
        probe_partial(work, 0, LEAST_DROPPED)
        _drop_siblings(work)
    if work.link_count == 0 and work.count > 2:
        probe_one_off(work, 0)
        _drop_siblings(work)
    return 0


cdef int _drop_siblings(Workspace work) except -1 nogil:
    """Drop names with a lone letter more, which sets a sibling apart as a number does."""
    cdef const Link* link
    cdef int n, kept = 0
    for n in range(work.link_count):
        link = &work.links[n]
        if link.missing < 0 or not work.lexicon.words[link.missing].role & ONE_LETTER:
            work.links[kept] = link[0]
            kept += 1
    work.link_count = work.forms[0].link_count = kept
    work.seen.clear()
    return 0


cdef bint _is_doubtful(Workspace work) except -1 nogil:
    """Whether no match has the name's own words, and none is likely."""
    cdef double total = 1, best = 0
    cdef int n
    for n in range(work.link_count):
        if work.links[n].tier < SIMILAR:
            return False
        total += exp(work.links[n].logit)
        best = max(best, exp(work.links[n].logit))
    return best < LEAST_INEXACT * total


cdef int _probe_fuzzy(Workspace work) except -1 nogil:
    """Near names, and the names inside the query, which is scanned like a document."""
    cdef Form query = work.forms[0]
    cdef int n, form, first
    work.seen.clear()
    work.lexicon.resolve(work)
    find_sites(work, False)
    form = work.add_form(&query.phrase, &query.spelling)
    probe_nearest(work, form, CAREFUL)
    first = work.forms[form].first_link
    work.link_count = min(work.forms[form].link_count, MOST_FUZZY)
    for n in range(work.link_count):
        work.links[n] = work.links[first + n]
        work.links[n].form = 0
    return 0


cdef int _probe_without_affix(Workspace work) except -1 nogil:
    """A few small letters before a symbol (hMSH2, c-Jun), or yeast's p after one (Cdc42p)."""
    cdef Phrase phrase = run(0, work.count)
    cdef Spelling spelling
    cdef int last = work.count - 1
    phrase.first = _has_prefix(work)
    if work.tokens[last].shape == SINGLE_LETTER and work.units[work.tokens[last].start] == c"p":
        phrase.stop -= work.tokens[last].gap == 0
    if 0 < phrase.stop - phrase.first < work.count:
        spell(work, &phrase, &spelling)
        probe_spelling(work, work.add_form(&phrase, &spelling), True)
    return 0


cdef bint _has_prefix(Workspace work) except -1 nogil:
    """Outside a dictionary of symbols only a species letter is one, since "non-" is not idle."""
    cdef const Token* prefix = &work.tokens[0]
    cdef const Token* rest = &work.tokens[1]
    if prefix.shape & (CAPITALIZED | NUMBER) or rest.gap not in (0, HYPHEN):
        return False
    if prefix.shape & SINGLE_LETTER and prefix.word >= 0 and work.lexicon.words[prefix.word].taxon:
        if rest.shape & CAPITALIZED:
            return True
    if not work.lexicon.symbol_share or work.length - rest.start < SHORTEST_PREFIXED:
        return False
    if rest.shape & CAPITALIZED:
        return prefix.end <= LONGEST_PREFIX
    return prefix.shape & SINGLE_LETTER and not rest.shape & NUMBER


cdef bint _is_symbol(Workspace work) except -1 nogil:
    cdef const Spelling* spelling = &work.forms[0].spelling
    if spelling.length > LONGEST_SYMBOL:
        return False
    return spelling.length < LONGEST_SYMBOL or spelling.digits > 0 or spelling.capitals > 1


cdef inline bint _is_id(Workspace work) except -1 nogil:
    cdef uint64_t key = id_key(&work.forms[0].spelling)
    return may_hold(work.lexicon, key) and work.lexicon.id_keys.find(key) >= 0


cdef inline bint _may_be_date(Workspace work) except -1 nogil:
    """A number and a month's abbreviation in either order, or three numbers."""
    if not 2 <= work.count <= 7 or not work.tokens[1].gap:
        return False
    cdef bint leads = work.tokens[0].shape & NUMBER, follows = work.tokens[1].shape & NUMBER
    if leads == follows:
        return leads
    cdef int month, start = work.tokens[leads].start
    for month in range(12 if 3 <= work.tokens[leads].end - start <= 4 else 0):
        if memcmp(&work.units[start], MONTHS + 3 * month, 3) == 0:
            return True
    return False


cdef int _describe(Workspace work, const Link* link, Cues* out) except -1 nogil:
    cdef const Entry* entry = &work.lexicon.entries[link.concept]
    cdef const Form* form = &work.forms[link.form]
    memset(out, 0, sizeof(Cues))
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
    out.phrase_covered, out.name_covered = link.covered - 1, link.covering - 1
    out.phrase_whole, out.name_whole = link.covered > 0.999, link.covering > 0.999
    out.phrase_in_traits, out.trigrams = link.in_traits - 1, link.trigrams - 1
    if link.missing >= 0:
        out.missing_weight = work.lexicon.words[link.missing].weight / 10
        out.missing_dropped = work.lexicon.words[link.missing].dropped
    out.word_count = logf(work.count) if link.tier >= SIMILAR else 0
    if link.tier == FUZZY:
        _describe_fuzzy(work, link, out)
    return 0


cdef inline float _overlap(const Link* link) noexcept nogil:
    return link.covered * link.covering


cdef int _describe_fuzzy(Workspace work, const Link* link, Cues* out) except -1 nogil:
    cdef const Link* other
    cdef int n
    out.same_head, out.listed = link.trace & SAME_HEAD != 0, link.trace & LISTED != 0
    out.contained = link.trace & CONTAINED != 0
    out.shared_rarity, out.lacking_rarity = link.shared_rarity, link.lacking_rarity
    out.missing_share = work.lexicon.words[link.missing].share if link.missing >= 0 else 1
    out.name_word_count = work.lexicon.names[link.name].word_count
    out.overlap = out.overlap_lead = _overlap(link)
    out.trigram_lead = link.trigrams
    for n in range(work.link_count):
        other = &work.links[n]
        if other != link:
            out.overlap_lead = min(out.overlap_lead, out.overlap - _overlap(other))
            out.trigram_lead = min(out.trigram_lead, link.trigrams - other.trigrams)
    return 0


cdef list _matches(Workspace work, float least_near):
    cdef const Link* link
    cdef double total = 1, score
    cdef list matches = [], order = None
    cdef int n, rank
    for n in range(work.link_count):
        total += exp(work.links[n].logit)
    if work.link_count > 1:
        order = sorted([(-work.links[n].logit, n) for n in range(work.link_count)])
    for rank in range(work.link_count):
        n = 0 if order is None else order[rank][1]
        link = &work.links[n]
        score = exp(link.logit) / total
        if link.tier == FUZZY and (
            score < (least_near / 3 if matches else least_near) or len(matches) == MOST_NEAR
        ):
            break
        matches.append(MATCH.make((
            work.lexicon.ids.get(link.concept),
            work.lexicon.preferred.get(link.concept),
            work.lexicon.spelling(link.name),
            round(score * 1e4) / 1e4,
            "affix" if link.form > 0 else VIA[link.tier],
            STATUSES[work.lexicon.names[link.name].status],
        )))
    return matches
