"""Turning out-of-fold scores into the chance that a document lists a concept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from onoma.index.packing import Array
from onoma.matching.best import Weights
from onoma.training.best.corpus import Corpus
from onoma.training.folds import FOLDS

# How hard a small corpus is pulled toward leaving the scores as they are.
_PULL = 5.0
_SHOWN = 1e-4


@dataclass(frozen=True, slots=True)
class Calibration:
    slope: float
    shift: float
    threshold: float
    accuracy: list[dict[str, Any]]


def calibrate(
    corpora: Sequence[Corpus], weights: Sequence[Weights], fixed_threshold: float | None = None
) -> Calibration:
    """Fit on clean labels only, since weak ones miss many true mentions.

    Hopeless candidates count too. If all the others were right, nothing else would keep the
    line from lifting them over the threshold.
    """
    listed = [_listed(corpus, weights, -np.inf, "best") for corpus in corpora]
    scores, right = (np.concatenate(column) for column in zip(*listed, strict=True))

    def loss(line: Array) -> float:
        fitted = (line[0] * scores + line[1]) * np.where(right, 1, -1)
        return float(_PULL * ((line[0] - 1) ** 2 + line[1] ** 2) - log_expit(fitted).sum())

    slope, shift = np.round(minimize(loss, [1, 0], bounds=[(0.2, 5), (-5, 5)]).x, 3).tolist()
    wanted = sum(map(_wanted, corpora))
    # For calibrated scores, F1 peaks where the threshold is half of it (Lipton et al. 2014).
    threshold = 0.5
    for _ in range(3):
        f1 = _scores(right[expit(slope * scores + shift) >= threshold], wanted)["f1"]
        threshold = round(max(f1 / 2, 0.3), 2)
    threshold = fixed_threshold or threshold
    least = (logit(threshold) - shift) / slope
    accuracy = [
        {
            "split": f"training, {FOLDS}-fold cross-validation",
            **_scores(_listed(corpus, weights, least, "longest")[1], _wanted(corpus)),
        }
        for corpus in corpora
    ]
    return Calibration(slope, shift, threshold, accuracy)


def _listed(
    corpus: Corpus, weights: Sequence[Weights], least: float, overlap: str
) -> tuple[Array, Array]:
    """The log odds of each concept that a clean document is given, and whether it is right."""
    annotators = corpus.annotators(weights)
    pairs = [
        (concept.score, concept.id in example.ids)
        for example, fold, weak in zip(corpus.examples, corpus.folds, corpus.weak, strict=True)
        if not weak
        for annotation in annotators[fold].annotate(
            [example.document], corpus.scopes[fold], least, overlap
        )
        for concept in annotation.concepts
    ]
    scores = np.clip([score for score, _ in pairs], _SHOWN, 1 - _SHOWN)
    return logit(scores), np.array([right for _, right in pairs], bool)


def _wanted(corpus: Corpus) -> int:
    return sum(len(e.ids) for e, weak in zip(corpus.examples, corpus.weak, strict=True) if not weak)


def _scores(right: Array, wanted: int) -> dict[str, float]:
    hits = int(right.sum())
    return {
        "precision": round(hits / max(len(right), 1), 3),
        "recall": round(hits / max(wanted, 1), 3),
        "f1": round(2 * hits / max(len(right) + wanted, 1), 3),
    }
