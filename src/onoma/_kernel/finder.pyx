"""Looking a name up: the tiers in turn until one answers, then a learned ranking.

Scores are a softmax over the matches and "none of them", so they sum to less than one.
"""

import typing

import numpy as np

from onoma._kernel.workspace import TIERS
from onoma.errors import InputError
from onoma.records import MAX_NAME_LENGTH, Match, Status

from libc.math cimport exp, logf, round
from libc.string cimport memset

from onoma._kernel.lexicon cimport (
    FORMER, ID_SALT, LEARNED, OFFICIAL, PREFERRED, RELATED, Entry, Lexicon, may_hold, salted,
)
from onoma._kernel.nearest cimport CAREFUL, LENIENT, probe_nearest
from onoma._kernel.phrases cimport Phrase, Spelling, run, spell, spell_whole
from onoma._kernel.probe cimport probe_rules, probe_spelling, probe_words
from onoma._kernel.results cimport make_record
from onoma._kernel.tokens cimport CAPITALS, HYPHEN, INITIAL_CAPITAL, NUMBER, PLURAL, SINGLE_LETTER
from onoma._kernel.workspace cimport (
    EXACT, FUZZY, LOOSE, MISSPELLED, RULES, SAME_CASE, SAME_DECISIVE, SAME_STYLE, SIMILAR,
    WORDS, Form, Link, Scope, Workspace,
)

cdef struct Cues:
    float always
    float exact
    float loose
    float rules
    float words
    float similar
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

cdef enum:
    # Symbols this short have too many neighbours for a near match to mean anything.
    LONGEST_SYMBOL = 6
    MOST_NEAR = 5

cdef int CUE_COUNT = sizeof(Cues) // sizeof(float)
cdef Cues _cues
CUES = np.asarray(<Cues[:1]> &_cues).dtype.names
cdef tuple MATCH = Match.__slots__, VIA = TIERS, STATUSES = typing.get_args(Status)
# The concept whose own symbol or name was typed leads every rival by these log odds at least.
cdef float OWN_NAME_LEAD = 2


cdef class Finder:
    """`weights` has a row for the precise tiers and one for the fuzzy tier.

    `special(term, matches)` is called for the rare term that may be an id or a date.
    """

    cdef Lexicon lexicon
    cdef Scope scope
    cdef const float[:, ::1] weights
    cdef float least_near
    cdef object special
    cdef list idle

    def __init__(self, Lexicon lexicon not None, Scope scope not None, weights, least_near, special):
        self.lexicon, self.scope, self.special = lexicon, scope, special
        self.weights, self.least_near = weights, least_near
        self.idle = []

    cdef Workspace _take(self, str term):
        if len(term) > MAX_NAME_LENGTH:
            raise InputError(
                f"a name may have at most {MAX_NAME_LENGTH:,} characters, and this one has "
                f"{len(term):,}. To find the names in a text, annotate it."
            )
        cdef Workspace work = self.idle.pop() if self.idle else Workspace(self.lexicon)
        work.scope = self.scope
        work.load(term)
        return work

    def lookup(self, str term not None, bint fuzzy):
        cdef Workspace work = self._take(term)
        cdef bint unusual
        with nogil:
            _search(work, fuzzy)
            self._score(work)
            unusual = _may_be_date(work) or may_hold(
                self.lexicon, salted(work.forms[0].spelling.folded, ID_SALT)
            )
        cdef list matches = _matches(work, self.least_near)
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

    def examine(self, str term not None):
        """For training: each link's concept, whether it is fuzzy, and its cues."""
        cdef Workspace work = self._take(term)
        _search(work, True)
        cues = np.empty((work.link_count, CUE_COUNT), np.float32)
        cdef float[:, ::1] view = cues
        for n in range(work.link_count):
            _describe(work, &work.links[n], <Cues*> &view[n, 0])
        concepts = [work.links[n].concept for n in range(work.link_count)]
        near = work.link_count > 0 and work.links[0].tier == FUZZY
        self.idle.append(work)
        return concepts, near, cues

    cdef int _score(self, Workspace work) except -1 nogil:
        cdef Cues cues
        cdef Link* link
        cdef float rival = -1e9
        cdef int n, cue
        for n in range(work.link_count):
            link = &work.links[n]
            _describe(work, link, &cues)
            link.logit = 0
            for cue in range(CUE_COUNT):
                link.logit += (<float*> &cues)[cue] * self.weights[<int> (link.tier == FUZZY), cue]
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
    work.begin()
    cdef Phrase phrase = run(0, work.count)
    spell_whole(work, &spelling)
    return work.add_form(&phrase, &spelling)


cdef int _search(Workspace work, bint fuzzy) except -1 nogil:
    _start(work)
    probe_spelling(work, 0, False)
    if work.link_count or work.count == 0:
        return 0
    work.lexicon.resolve(work)
    probe_rules(work, 0, 0, work.length, False)
    probe_words(work, 0, False)
    if work.link_count == 0 and work.count > 1:
        _probe_without_affix(work)
    if work.link_count == 0 and fuzzy and not _is_symbol(work):
        probe_nearest(work, 0, CAREFUL)
    return 0


cdef int _probe_without_affix(Workspace work) except -1 nogil:
    """A species letter before a symbol (hMSH2), or yeast's p for protein after one (Cdc42p)."""
    cdef Phrase phrase = run(0, work.count)
    cdef Spelling spelling
    cdef int word = work.tokens[0].word, last = work.count - 1
    if work.tokens[0].shape & SINGLE_LETTER and word >= 0 and work.lexicon.words[word].taxon:
        if work.tokens[1].gap in (0, HYPHEN) and work.tokens[1].shape & (CAPITALS | INITIAL_CAPITAL):
            phrase.first = not work.tokens[0].shape & CAPITALS
    if work.tokens[last].shape == SINGLE_LETTER and work.units[work.tokens[last].start] == c"p":
        phrase.stop -= work.tokens[last].gap == 0
    if 0 < phrase.stop - phrase.first < work.count:
        spell(work, &phrase, &spelling)
        probe_spelling(work, work.add_form(&phrase, &spelling), True)
    return 0


cdef bint _is_symbol(Workspace work) except -1 nogil:
    cdef const Spelling* spelling = &work.forms[0].spelling
    if spelling.length > LONGEST_SYMBOL:
        return False
    return spelling.length < LONGEST_SYMBOL or spelling.digits > 0 or spelling.capitals > 1


cdef inline bint _may_be_date(Workspace work) except -1 nogil:
    """A number and a month's three letters in either order, or three numbers."""
    if not 2 <= work.count <= 7 or not work.tokens[1].gap:
        return False
    if work.tokens[0].shape & NUMBER:
        return work.tokens[1].shape & NUMBER or work.tokens[1].end - work.tokens[1].start == 3
    return work.count == 2 and work.tokens[0].end == 3 and work.length == 6


cdef int _describe(Workspace work, const Link* link, Cues* out) except -1 nogil:
    cdef const Entry* entry = &work.lexicon.entries[link.concept]
    cdef const Form* form = &work.forms[link.form]
    memset(out, 0, sizeof(Cues))
    out.always = 1
    out.affix = link.form > 0
    out.exact, out.loose, out.rules = link.tier == EXACT, link.tier == LOOSE, link.tier == RULES
    out.words, out.similar = link.tier == WORDS, link.tier == SIMILAR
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
    return 0


cdef list _matches(Workspace work, float least_near):
    cdef const Link* link
    cdef double total = 1, score
    cdef list matches = [], order
    cdef int n
    for n in range(work.link_count):
        total += exp(work.links[n].logit)
    if work.link_count == 1:
        order = [(0, 0)]
    else:
        order = sorted([(-work.links[n].logit, n) for n in range(work.link_count)])
    for _, n in order:
        link = &work.links[n]
        score = exp(link.logit) / total
        if link.tier == FUZZY and (
            score < (least_near / 3 if matches else least_near) or len(matches) == MOST_NEAR
        ):
            break
        matches.append(make_record(Match, MATCH, (
            work.lexicon.ids.get(link.concept),
            work.lexicon.preferred.get(link.concept),
            work.lexicon.spelling(link.name),
            round(score * 1e4) / 1e4,
            "affix" if link.form > 0 else VIA[link.tier],
            STATUSES[work.lexicon.names[link.name].status],
        )))
    return matches
