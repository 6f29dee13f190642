"""Fitting the lookup's ranking on labelled mentions, one set of weights for every dictionary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize

from onoma._kernel.finder import CUES
from onoma._kernel.workspace import Scope
from onoma.index import Index
from onoma.index.lookup import NameLookup
from onoma.index.packing import Array
from onoma.training.examples import Example

_PRIOR = 0.5
# A fuzzy match that is less likely than this is no answer.
LEAST_FUZZY = 0.2


@dataclass(frozen=True, slots=True)
class Query:
    """The matches of one mention: the cues of each, and whether it is right."""

    fuzzy: bool
    cues: Array
    right: Array
    weight: float = 1


def queries_of(index: Index, examples: Sequence[Example]) -> list[Query]:
    """One query for each distinct mention of a document."""
    finder = NameLookup(index, {"precise": {}, "fuzzy": {}, "least": 0}, Scope()).finder
    queries = []
    for example in examples:
        for text in dict(example.names):
            concepts, fuzzy, cues = finder.examine(text)
            wanted = {identifier for name, identifier in example.names if name == text}
            right = np.array([index.catalog.ids[n] in wanted for n in concepts], bool)
            queries.append(Query(fuzzy, cues, right))
    return queries


def fit_ranker(queries: Sequence[Query]) -> dict[str, Any]:
    answered = [query for query in queries if len(query.right)]
    return {
        "precise": _fit([query for query in answered if not query.fuzzy]),
        "fuzzy": _fit([query for query in answered if query.fuzzy]),
        "least": LEAST_FUZZY,
    }


def _fit(queries: Sequence[Query]) -> dict[str, float]:
    """Maximum likelihood for a softmax over each query's matches and a "none" that scores 0."""
    cues = np.vstack([query.cues for query in queries]).astype(float)
    right = np.concatenate([query.right for query in queries])
    owners = np.repeat(np.arange(len(queries)), [len(query.right) for query in queries])
    weights = np.array([query.weight for query in queries])
    none_right = np.bincount(owners, right) == 0

    def loss(coefficients: Array) -> tuple[float, Array]:
        odds = np.exp(np.clip(cues @ coefficients, -50, 50))
        total = 1 + np.bincount(owners, odds)
        good = none_right + np.bincount(owners, odds * right)
        slopes = odds * (1 / total[owners] - right / good[owners]) * weights[owners]
        value = weights @ np.log(total / good) + _PRIOR * coefficients @ coefficients
        return float(value), cues.T @ slopes + 2 * _PRIOR * coefficients

    fitted = minimize(loss, np.zeros(len(CUES)), jac=True, method="L-BFGS-B").x
    return {cue: round(float(w), 3) for cue, w in zip(CUES, fitted, strict=True) if abs(w) > 5e-4}
