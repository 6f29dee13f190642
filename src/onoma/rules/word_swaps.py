"""Finds the runs of words by which a concept's names differ, without comparing every pair.

A name's context for a run is the bag of its other words. Two names of a concept that have a
context in common differ by just their two runs, in whatever order their words come. So one
sort of hashed contexts finds every such pair, however many names a concept has.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_TOKEN = re.compile(r"[^\s\x00-@\[-`{-\x7f]+|[0-9]+|\n")
_LONGEST_RUN = 4
# Of the runs that fit one context, each is paired with this many others at most.
_NEIGHBOURS = 6

Numbers = NDArray[np.int64]
Hashes = NDArray[np.uint64]
Swap = tuple[str, str, int]


@dataclass(frozen=True, slots=True)
class _Runs:
    """Runs of tokens. An empty one stands for a whole name, in which a run may be left out."""

    start: Numbers
    length: Numbers
    words: Hashes
    context: Hashes
    owner: NDArray[np.int32]


def word_swaps(forms: Sequence[str], owners: NDArray[np.int32]) -> list[Swap]:
    """Two runs of words, and in how many concepts one stands where the other does.

    A swap seen in only one is left out, unless it is of two words that begin or end alike.
    """
    tokens = _TOKEN.findall("\n".join([*forms, ""]))
    vocabulary = sorted({"\n", *tokens})
    numbers = {word: number for number, word in enumerate(vocabulary)}
    ids = np.fromiter(map(numbers.__getitem__, tokens), np.int64, len(tokens))
    is_number = np.array([word.isdigit() for word in vocabulary])
    runs = _runs(ids, is_number[ids], owners)
    one, other = _neighbours(runs)
    swaps = _mix(runs.words[one]) + runs.words[other]
    _, once = np.unique(swaps + _mix(runs.owner[one]), return_index=True)
    _, first, counts = np.unique(swaps[once], return_index=True, return_counts=True)
    one, other = one[once[first]], other[once[first]]
    word, other_word = ids[runs.start[one]], ids[runs.start[other]]
    alike = np.zeros(len(one), np.bool_)
    for edge in (slice(2), slice(-3, None)):
        edges = np.array([each[edge] for each in vocabulary])
        alike |= edges[word] == edges[other_word]
    alike &= (runs.length[one] == 1) & (runs.length[other] == 1) & ~is_number[word]
    wanted = (counts > 1) | alike

    def spelled(chosen: Numbers) -> list[str]:
        places = zip(runs.start[chosen].tolist(), runs.length[chosen].tolist(), strict=True)
        return [" ".join(tokens[start : start + length]) for start, length in places]

    return list(
        zip(spelled(one[wanted]), spelled(other[wanted]), counts[wanted].tolist(), strict=True)
    )


def _mix(values: NDArray[np.integer]) -> Hashes:
    mixed = values.astype(np.uint64) + np.uint64(1)
    for _ in range(3):
        mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return mixed


def _runs(ids: Numbers, is_number: NDArray[np.bool_], owners: NDArray[np.int32]) -> _Runs:
    is_end = ids == 0
    ends = np.flatnonzero(is_end)
    name = np.cumsum(is_end) - is_end
    hashes = _mix(ids)
    sizes = np.diff(ends, prepend=-1) - 1
    bags = np.diff(np.cumsum(hashes)[ends], prepend=np.uint64(0)) + _mix(-2 - owners)
    parts = [(ends, np.zeros_like(ends), np.zeros_like(bags), bags, owners)]
    start = np.flatnonzero(~is_end)
    bag = words = np.zeros(len(start), np.uint64)
    for length in range(1, _LONGEST_RUN + 1):
        last = start + length - 1
        # A number is a run only by itself, and a run leaves some of its name as context.
        fits = ~is_end[last] & (length < sizes[name[start]])
        if length > 1:
            fits &= ~is_number[start] & ~is_number[last]
        start, added = start[fits], hashes[last[fits]]
        bag, words = bag[fits] + added, _mix(words[fits] + added)
        context = bags[name[start]] - bag
        parts.append((start, np.full(len(start), length), words, context, owners[name[start]]))
    return _Runs(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _neighbours(runs: _Runs) -> tuple[Numbers, Numbers]:
    """Pairs of different runs that have one context, each pair in a fixed order."""
    order = np.argsort(runs.context)
    repeated = np.flatnonzero(np.diff(runs.context[order]) == 0)
    shared = np.zeros(len(order), np.bool_)
    shared[repeated] = shared[repeated + 1] = True
    order = order[shared]
    order = order[np.lexsort((runs.words[order], runs.context[order]))]
    context, words = runs.context[order], runs.words[order]
    ones, others = [], []
    for distance in range(1, _NEIGHBOURS + 1):
        paired = np.flatnonzero(
            (context[:-distance] == context[distance:]) & (words[:-distance] != words[distance:])
        )
        ones.append(order[paired])
        others.append(order[paired + distance])
    return np.concatenate(ones), np.concatenate(others)
