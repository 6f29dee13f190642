"""Precision, recall and F1 with bootstrap intervals, and the calibration of scores."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
BINS = 10

_Floats = NDArray[np.float64]


class Counts(NamedTuple):
    """One document's tally. `right` and `found` differ only where items match by overlap."""

    right: int
    given: int
    found: int
    wanted: int


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure, and its 95% interval from resampling documents."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Scores:
    """Precision, recall and F1, each with its interval."""

    precision: Estimate
    recall: Estimate
    f1: Estimate


@dataclass(frozen=True, slots=True)
class Bin:
    """Some scores that are close together: their mean, and the share that were right."""

    score: float
    right: float
    count: int


@dataclass(frozen=True, slots=True)
class Calibration:
    """How well scores serve as probabilities. `error` is the expected calibration error."""

    error: float
    bins: tuple[Bin, ...]


def compare(given: Set[object], wanted: Set[object]) -> Counts:
    """Tally one document's answers against its labels."""
    right = len(given & wanted)
    return Counts(right, len(given), right, len(wanted))


def totals(counts: Iterable[Counts]) -> tuple[float, float, float]:
    """Micro precision, recall and F1, without intervals."""
    precision, recall, f1 = _micro(_table(counts)).tolist()
    return precision, recall, f1


def micro(counts: Sequence[Counts]) -> Scores:
    """Scores over all documents' items together."""
    return Scores(*_bootstrap(_table(counts), _micro))


def macro(counts: Sequence[Counts]) -> Scores:
    """The means of the documents' own scores, each over the documents where it is defined."""
    return Scores(*_bootstrap(_table(counts), _macro))


def share(parts: Sequence[tuple[int, int]]) -> Estimate:
    """The overall share, from each document's (hits, tries)."""
    table = np.array(parts, dtype=np.float64).reshape(-1, 2)
    return _bootstrap(table, lambda rows: _ratio(rows[:, :1].sum(0), rows[:, 1:].sum(0)))[0]


def calibration(scores: ArrayLike, right: ArrayLike) -> Calibration:
    """Compare scores with the share that were right, in ten bins of equal width."""
    values = np.asarray(scores, dtype=np.float64)
    place = np.minimum((values * BINS).astype(np.intp), BINS - 1)
    sizes = np.bincount(place, minlength=BINS)
    said = np.bincount(place, values, BINS)
    were = np.bincount(place, np.asarray(right, dtype=np.float64), BINS)
    bins = tuple(
        Bin(float(said[b] / sizes[b]), float(were[b] / sizes[b]), int(sizes[b]))
        for b in np.flatnonzero(sizes)
    )
    return Calibration(float(np.abs(said - were).sum() / max(1, len(values))), bins)


def _table(counts: Iterable[Counts]) -> _Floats:
    return np.array(list(counts), dtype=np.float64).reshape(-1, len(Counts._fields))


def _ratio(part: _Floats, whole: _Floats) -> _Floats:
    ratio = np.zeros_like(part)
    np.divide(part, whole, out=ratio, where=whole > 0)
    return ratio


def _by_row(table: _Floats) -> _Floats:
    right, given, found, wanted = table.T
    precision, recall = _ratio(right, given), _ratio(found, wanted)
    return np.stack([precision, recall, _ratio(2 * precision * recall, precision + recall)])


def _micro(table: _Floats) -> _Floats:
    return _by_row(table.sum(axis=0, keepdims=True))[:, 0]


def _macro(table: _Floats) -> _Floats:
    _, given, _, wanted = table.T
    defined = np.array([np.count_nonzero(n) for n in (given, wanted, given + wanted)], np.float64)
    return _ratio(_by_row(table).sum(axis=1), defined)


def _bootstrap(table: _Floats, figures: Callable[[_Floats], _Floats]) -> list[Estimate]:
    random = np.random.default_rng(0)
    size = len(table)
    samples = [figures(table[random.integers(max(1, size), size=size)]) for _ in range(RESAMPLES)]
    low, high = np.percentile(samples, [2.5, 97.5], axis=0).tolist()
    return [Estimate(*row) for row in zip(figures(table).tolist(), low, high, strict=True)]
