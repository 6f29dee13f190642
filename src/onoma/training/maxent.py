"""Fit Crim's match classifier: logistic regression with a Gaussian prior, by L-BFGS."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from onoma._kernel.maxent import FEATURES, Weights
from onoma.errors import InputError
from onoma.matching.hits import accepted
from onoma.matching.maxent import LooseDictionary
from onoma.matching.protocol import Classifier
from onoma.model import Model
from onoma.training import tuning
from onoma.training.examples import NOTHING_NAMED, Example, Progress, TrainingData

PRIOR = 1.0
THRESHOLD = 0.5

_PRIORS = (PRIOR, 3.0, 0.3, 10.0, 0.1, 30.0)
_MOST_ITERATIONS = 1000

_Floats = NDArray[np.float64]


def fit(
    model: Model,
    data: TrainingData,
    *,
    ignore_numbers: bool = False,
    prior: float | None = None,
    tune: bool = False,
    progress: Progress | None = None,
) -> Classifier:
    """A match is right if its id is on its document's list. Weak documents count like the rest."""
    if prior is not None and not 0 < prior < math.inf:
        raise InputError(f"the prior is a variance, so it must be above 0, not {prior:g}.")
    if tune and prior is not None:
        raise InputError("the prior is given, so there is nothing to tune. Leave one of them out.")
    dictionary = LooseDictionary(model._index.catalog, ignore_numbers=ignore_numbers)
    matches = Matches(dictionary, (*data.examples, *data.weak), progress)
    if not matches.right.any():
        raise InputError(NOTHING_NAMED)

    training: dict[str, Any] = {
        "matches": len(matches.right),
        "right_matches": int(matches.right.sum()),
    }
    if tune:
        training["tuning"] = tuning.tune(data, {"prior": _PRIORS}, _fitter(dictionary), progress)
        prior = training["tuning"]["chosen"]["prior"]
    prior = prior or PRIOR
    return Classifier(
        method="maxent",
        threshold=THRESHOLD,
        settings={"features": list(FEATURES), "ignore_numbers": ignore_numbers, "prior": prior},
        arrays={"features": matches.features, "weights": matches.fit_weights(prior, progress)},
        training=training,
    )


class Matches:
    """The matches of some examples, as a matrix of binary features, and which ones are right."""

    def __init__(
        self, dictionary: LooseDictionary, examples: Sequence[Example], progress: Progress | None
    ) -> None:
        positions = {identifier: n for n, identifier in enumerate(dictionary.ids)}
        rows, right = [], []
        for done, example in enumerate(examples, 1):
            matches = dictionary.match(example.document.text)
            rows.append(matches["features"].copy())
            right.append(np.isin(matches["concept"], [positions[i] for i in example.ids]))
            if progress:
                progress("Matching", done, len(examples))
        self.right = np.concatenate(right)
        self.features, columns = np.unique(np.concatenate(rows).ravel(), return_inverse=True)
        self._matrix = csr_array(
            (np.ones(len(columns)), columns, np.arange(0, len(columns) + 1, len(FEATURES))),
            shape=(len(self.right), len(self.features)),
        )

    def fit_weights(self, prior: float, progress: Progress | None = None) -> NDArray[np.float32]:
        """The most probable weight of each of `features`, given the variance of their prior."""
        # The bias is in every row and most words in one. Evening out the curvature that follows
        # leaves the optimum where it is, and L-BFGS reaches it in far fewer steps.
        scale = 1 / np.sqrt(1 / prior + 0.05 * self._matrix.sum(axis=0))
        steps = 0

        def cost(scaled: _Floats) -> tuple[float, _Floats]:
            nonlocal steps
            steps += 1
            if progress:
                progress("Fitting", steps, 0)
            weights = scaled * scale
            odds = self._matrix @ weights
            loss = np.logaddexp(0, odds).sum() - odds[self.right].sum()
            slope = self._matrix.T @ (expit(odds) - self.right) + weights / prior
            return loss + np.square(weights).sum() / (2 * prior), slope * scale

        if not len(scale):
            return np.zeros(0, np.float32)
        options = {"maxiter": _MOST_ITERATIONS}
        found = minimize(cost, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options)
        return np.asarray(found.x * scale, np.float32)


def _fitter(dictionary: LooseDictionary) -> tuning.FoldFitter:
    def fit_fold(
        rest: TrainingData, held: list[Example]
    ) -> Callable[[tuning.Setting], Iterator[set[str]]]:
        matches = Matches(dictionary, (*rest.examples, *rest.weak), None)
        match = cache(dictionary.match)

        def answer(setting: tuning.Setting) -> Iterator[set[str]]:
            weights = Weights(matches.features, matches.fit_weights(setting["prior"]))
            for text in (example.document.text for example in held):
                hits = dictionary.hits(text, match(text), weights, floor=THRESHOLD, evidence=False)
                yield {dictionary.ids[concept] for concept in accepted(hits, THRESHOLD)}

        return answer

    return fit_fold
