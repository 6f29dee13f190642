"""Which words a dictionary leaves out, and which it uses for one another.

The evidence is pairs of names that differ by one word. A pair within a concept is a join, and
a pair across concepts is a clash: "renal" and "kidney" join often and seldom clash.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from onoma._kernel.index.indexing import pair_keys
from onoma.index.packing import Array, among, distinct, row_order, run_starts

_FEWEST_SWAPS = 3
_FEWEST_DROPS = 10
_MOST_OPTIONAL = 40
_JOINS_PER_CLASH = 2
# Of the concepts that use the word, the share that must show the join.
_SWAP_SHARE = 0.1
_DROP_SHARE = 0.1
_PURITY = 0.6
_KIN_PURITY = 0.2
_NEIGHBOURS = 6
_MOST_PAIRS_TRIED = 5_000


@dataclass(frozen=True, slots=True)
class Uses:
    """One row for each use of a word in a name. `rests` hashes the name's other words."""

    words: Array
    concepts: Array
    rests: Array
    whole_names: Array
    whole_concepts: Array


class Swap(NamedTuple):
    """`purity` is the share of the two words' common contexts in which they join."""

    one: int
    other: int
    joins: int
    purity: float


def droppable(uses: Uses, concept_counts: Array) -> tuple[Array, Array]:
    """For each word, joins against clashes from -1 to 1, and whether it is optional."""
    own = distinct(pair_keys(uses.whole_names, uses.whole_concepts.astype(np.uint64)))
    joined = among(pair_keys(uses.rests, uses.concepts.astype(np.uint64)), own)
    clashed = among(uses.rests, distinct(uses.whole_names)) & ~joined
    joins, clashes = (
        count_concepts(uses.words[rows], uses.concepts[rows], len(concept_counts))
        for rows in (joined, clashed)
    )
    optional = (joins >= np.maximum(_FEWEST_DROPS, _JOINS_PER_CLASH * clashes)) & (
        joins >= _DROP_SHARE * concept_counts
    )
    optional[np.argsort(-joins * optional, kind="stable")[_MOST_OPTIONAL:]] = False
    return (joins - clashes) / (joins + clashes + 3), optional


def swaps(uses: Uses, short: Array) -> list[Swap]:
    """The pairs of words that join, most often first. Two `short` words are never a pair."""
    size = len(short)
    by_word = row_order(uses.words, uses.rests)
    by_word = by_word[run_starts(uses.words[by_word], uses.rests[by_word])]
    rests, bounds = uses.rests[by_word], np.searchsorted(uses.words[by_word], np.arange(size + 1))
    found = []
    for one, other, joins, contexts in _joined_pairs(uses, size):
        if not (short[one] and short[other]):
            sides = sorted((rests[bounds[w] : bounds[w + 1]] for w in (one, other)), key=len)
            found.append(Swap(one, other, joins, contexts / (int(among(*sides).sum()) + 1)))
    return found


def representatives(found: list[Swap], concept_counts: Array, optional: Array) -> Array:
    """For each word, the commonest word that stands for it. Groups never form chains."""
    leaders, has_members = np.arange(len(optional)), np.zeros(len(optional), bool)
    for one, other, joins, purity in found:
        rare, common = sorted((one, other), key=lambda word: (concept_counts[word], word))
        if leaders[rare] != rare or has_members[rare] or optional[rare] or optional[common]:
            continue
        habitual = joins >= _SWAP_SHARE * concept_counts[rare]
        if habitual and leaders[common] == common and purity >= _PURITY:
            leaders[rare], has_members[common] = common, True
    return leaders


def closest_kin(found: list[Swap], leaders: Array) -> dict[int, tuple[int, float]]:
    """For each group, the other that it joins most, and how purely. These are only hints."""
    kin: dict[int, tuple[int, float]] = {}
    for swap in sorted(found, key=lambda swap: -swap.joins * swap.purity):
        one, other = int(leaders[swap.one]), int(leaders[swap.other])
        if one != other and swap.purity >= _KIN_PURITY:
            kin.setdefault(one, (other, swap.purity))
            kin.setdefault(other, (one, swap.purity))
    return kin


def count_concepts(words: Array, concepts: Array, size: int) -> Array:
    """In how many distinct concepts each word occurs."""
    pairs = distinct(words.astype(np.int64) << 32 | concepts)
    return np.bincount(pairs >> 32, minlength=size)


def _joined_pairs(uses: Uses, size: int) -> list[tuple[int, int, int, int]]:
    """Pairs of words, most joined first, with the concepts and the contexts that join them."""
    order = row_order(uses.rests, uses.concepts, uses.words)
    order = order[run_starts(uses.rests[order], uses.concepts[order], uses.words[order])]
    words, concepts, rests = uses.words[order], uses.concepts[order], uses.rests[order]
    found = [
        (rows, rows + gap)
        for gap in range(1, _NEIGHBOURS + 1)
        for rows in np.nonzero((rests[gap:] == rests[:-gap]) & (concepts[gap:] == concepts[:-gap]))
    ]
    first, second = (np.concatenate(side) for side in zip(*found, strict=True))
    codes = words[first].astype(np.int64) * size + words[second]
    pairs, places = np.unique(codes, return_inverse=True)
    joins = count_concepts(places, concepts[first], len(pairs))
    contexts = count_concepts(places, (rests[first] >> np.uint64(33)).astype(np.int64), len(pairs))
    best = np.argsort(-joins, kind="stable")[:_MOST_PAIRS_TRIED]
    return [
        (*divmod(int(pairs[n]), size), int(joins[n]), int(contexts[n]))
        for n in best
        if min(joins[n], contexts[n]) >= _FEWEST_SWAPS
    ]
