"""Fitting the three forests, each fold's without it, and then the calibration."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from onoma._kernel.senses.evidence import FEATURES
from onoma.index.packing import Array, Arrays
from onoma.matching.best import Weights
from onoma.matching.features import DEFINITIONS
from onoma.matching.protocol import Classifier
from onoma.matching.trees import Trees
from onoma.training.best.boosting import Recipe, boost
from onoma.training.best.calibration import calibrate
from onoma.training.best.corpus import Corpus
from onoma.training.best.workers import in_parallel
from onoma.training.examples import Progress
from onoma.training.folds import FOLDS

SCREEN = Recipe(trees=7, learning_rate=0.7, feature_fraction=1)
FIRST = Recipe(trees=63, learning_rate=0.16)
SECOND = Recipe(trees=88, learning_rate=0.065, min_data_in_leaf=30)
# The log odds below which a link gets no second round.
FLOOR = -3.5
# The screen lets through all but this share of the right links, and all above the floor.
_SCREEN_LOSS = 0.004
_FEWEST_TO_SCREEN = 500
_MOST_SCREEN_ROWS = 150_000


@dataclass(frozen=True, slots=True)
class _Links:
    rows: Array
    right: Array
    weights: Array
    folds: Array
    first_scores: Array

    def __getitem__(self, kept: Array | slice) -> "_Links":
        return _Links(*(getattr(self, name)[kept] for name in self.__slots__))

    def boost(self, start: Array, recipe: Recipe, **limits: Any) -> Trees:
        return boost(self.rows, self.right, self.weights, start, recipe, **limits)


@dataclass(frozen=True, slots=True)
class Restraints:
    """For a classifier that must carry over to other dictionaries. They cost others accuracy.

    If `monotone`, a feature whose direction is known acts only in that direction. Those in
    `held_back` are for the second forest alone, and those in `unused` for none. `threshold`
    takes the place of the best one.
    """

    monotone: bool = False
    held_back: Collection[str] = ()
    unused: Collection[str] = ()
    threshold: float | None = None

    def limits(self, *, second: bool = False) -> dict[str, Any]:
        hidden = {*self.unused, *(() if second else self.held_back)}
        return {
            "monotone_constraints": [self.monotone * DEFINITIONS[f].direction for f in FEATURES],
            "feature_contri": [float(f not in hidden) for f in FEATURES],
        }


def fit_rounds(
    corpora: Sequence[Corpus],
    start: Weights,
    memory: Arrays,
    progress: Progress,
    restraints: Restraints | None = None,
) -> Classifier:
    """The first forest continues that of `start`. Fit number FOLDS leaves no fold out."""
    restraints = restraints or Restraints()
    early, late = restraints.limits(), restraints.limits(second=True)
    progress("Fitting trees", 0, 3)
    links = _examine(corpora, [Weights(generators=start.generators)] * FOLDS)
    screen, cutoff, passed = _fit_screen(links, start, early)
    links = links[passed]
    base = Weights(screen=screen, cutoff=cutoff, floor=FLOOR, generators=start.generators)
    progress("Fitting trees", 1, 3)

    links = replace(links, first_scores=start.first.forest().predict(links.rows))
    firsts = _each_fold(links, lambda part: part.boost(part.first_scores, FIRST, **early))
    weights = [replace(base, first=start.first + first) for first in firsts]
    progress("Fitting trees", 2, 3)

    links = _examine(corpora, weights[:FOLDS])
    links = links[links.first_scores > FLOOR]
    seconds = _each_fold(links, lambda part: part.boost(part.first_scores, SECOND, **late))
    weights = [replace(w, second=second) for w, second in zip(weights, seconds, strict=True)]
    progress("Fitting trees", 3, 3)

    fitted = calibrate(corpora, weights[:FOLDS], restraints.threshold)
    final = replace(weights[FOLDS], memory=memory, slope=fitted.slope, shift=fitted.shift)
    return replace(final.classifier(fitted.threshold), training={"accuracy": fitted.accuracy})


def _examine(corpora: Sequence[Corpus], weights: Sequence[Weights]) -> _Links:
    parts = []
    for corpus in corpora:
        found = corpus.examine(weights)
        of_documents = (corpus.document_weights[found.documents], corpus.folds[found.documents])
        parts.append((found.rows, found.right, *of_documents, found.first_scores))
    return _Links(*map(np.concatenate, zip(*parts, strict=True)))


def _each_fold(links: _Links, fit: Callable[[_Links], Trees]) -> list[Trees]:
    return in_parallel(lambda fold: fit(links[links.folds != fold]), range(FOLDS + 1))


def _fit_screen(
    links: _Links, start: Weights, limits: dict[str, Any]
) -> tuple[Trees, float, Array]:
    """A few trees, the score that they must give, and which links get it."""
    screen, cutoff = start.screen, start.cutoff
    if links.right.sum() >= _FEWEST_TO_SCREEN and not links.right.all():
        prior = np.log(links.right.mean() / (1 - links.right.mean()))
        sample = links[:: len(links.right) // _MOST_SCREEN_ROWS + 1]
        learned = sample.boost(np.full(len(sample.right), prior), SCREEN, **limits)
        screen = Trees.constant(prior) + learned
        scores = screen.forest().predict(links.rows[links.right])
        cutoff = min(float(np.quantile(scores, _SCREEN_LOSS)) - 1e-3, FLOOR)
    return screen, cutoff, screen.forest().predict(links.rows) > cutoff
