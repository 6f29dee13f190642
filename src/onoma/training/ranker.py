"""Fitting the lookup's ranking on labelled mentions, one set of weights for every dictionary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize

from onoma._kernel.finder import CUES
from onoma._kernel.workspace import Scope
from onoma.index import Index
from onoma.index.lookup import UNRANKED, NameLookup
from onoma.index.packing import Array
from onoma.matching.trees import LEAVES, Trees
from onoma.training.best.boosting import Recipe, boost
from onoma.training.examples import Example

_PRIOR = 0.5
# A fuzzy match that is less likely than this is no answer.
LEAST_FUZZY = 0.25
_START = -3.0
_TREES = Recipe(trees=95, learning_rate=0.1, min_data_in_leaf=30)
# More of these can only help a match, or only harm it, whatever a small sample suggests.
_DIRECTIONS = {
    **dict.fromkeys(
        [
            "phrase_covered",
            "name_covered",
            "phrase_whole",
            "name_whole",
            "phrase_in_traits",
            "trigrams",
            "same_head",
            "overlap",
            "overlap_lead",
            "trigram_lead",
            "shared_rarity",
            "popularity",
            "names_hit",
            "contained",
        ],
        1,
    ),
    **dict.fromkeys(["lacking_rarity", "missing_weight"], -1),
}


@dataclass(frozen=True, slots=True)
class Query:
    """The matches of one mention: the cues of each, and whether it is right."""

    fuzzy: bool
    cues: Array
    right: Array
    weight: float = 1


def queries_of(index: Index, examples: Sequence[Example]) -> list[Query]:
    """A precise and a fuzzy query for each distinct mention of a document."""
    finder = NameLookup(index, UNRANKED, Scope()).finder
    queries = []
    for example in examples:
        for text in dict(example.names):
            wanted = {identifier for name, identifier in example.names if name == text}
            for fuzzy in (False, True):
                concepts, cues = finder.examine(text, fuzzy)
                right = np.array([index.catalog.ids[n] in wanted for n in concepts], bool)
                queries.append(Query(fuzzy, cues, right))
    return queries


def fit_ranker(queries: Sequence[Query]) -> dict[str, Any]:
    """Weights for the precise tiers, where speed counts most, and trees for the fuzzy one."""
    precise, fuzzy = (
        _Softmax([q for q in queries if len(q.right) and q.fuzzy == wanted])
        for wanted in (False, True)
    )

    def loss(weights: Array) -> tuple[float, Array]:
        value, slopes, _ = precise.fit_of(precise.cues @ weights)
        penalty = _PRIOR * float(weights @ weights)
        return value + penalty, precise.cues.T @ slopes + 2 * _PRIOR * weights

    weights = minimize(loss, np.zeros(len(CUES)), jac=True, method="L-BFGS-B").x
    ones = np.ones(len(fuzzy.right))
    trees = Trees.constant(_START) + boost(
        fuzzy.cues,
        fuzzy.right,
        ones,
        ones * _START,
        _TREES,
        objective=lambda scores, _: fuzzy.fit_of(scores)[1:],
        monotone_constraints=[_DIRECTIONS.get(cue, 0) for cue in CUES],
    )
    return {
        "cues": CUES,
        "weights": np.round(weights, 3).tolist(),
        "features": trees.features.tolist(),
        "thresholds": np.round(np.minimum(trees.thresholds, 1e6).astype(float), 4).tolist(),
        "leaves": np.round(trees.values[:, LEAVES:].astype(float), 3).tolist(),
        "least": LEAST_FUZZY,
    }


class _Softmax:
    """The likelihood of a softmax over each query's matches and a "none" that scores 0."""

    def __init__(self, queries: Sequence[Query]) -> None:
        self.cues = np.vstack([query.cues for query in queries]).astype(float)
        self.right = np.concatenate([query.right for query in queries])
        self._owners = np.repeat(np.arange(len(queries)), [len(query.right) for query in queries])
        self._weights = np.array([query.weight for query in queries])
        self._none_right = np.bincount(self._owners, self.right) == 0

    def fit_of(self, scores: Array) -> tuple[float, Array, Array]:
        """The loss, and its first and second derivatives by each score."""
        odds, owners = np.exp(np.clip(scores, -50, 50)), self._owners
        total = 1 + np.bincount(owners, odds)
        good = self._none_right + np.bincount(owners, odds * self.right)
        chances, weights = odds / total[owners], self._weights[owners]
        slopes = (chances - odds * self.right / good[owners]) * weights
        return (
            float(self._weights @ np.log(total / good)),
            slopes,
            chances * (1 - chances) * weights,
        )
