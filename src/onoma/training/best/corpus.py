"""Labelled documents in folds, and the labelled links that the kernel finds in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from onoma._kernel.annotator import Annotator
from onoma._kernel.links.workspace import Scope
from onoma.index import Index
from onoma.index.packing import Array, Arrays
from onoma.matching.best import Weights
from onoma.training.examples import Example, TrainingData
from onoma.training.folds import FOLDS, assign_folds

WEAK_WEIGHT = 0.2


@dataclass(frozen=True, slots=True)
class Findings:
    """The links of all documents end to end, then their sites."""

    rows: Array
    keys: Array
    first_scores: Array
    right: Array
    documents: Array
    contexts: Array
    site_right: Array
    site_documents: Array


@dataclass(frozen=True, slots=True)
class Corpus:
    """Clean examples, then weak ones. A fold sees no synonym or memory that came from itself."""

    index: Index
    examples: Sequence[Example]
    weak: Array
    folds: Array
    scopes: Sequence[Scope]
    memories: Sequence[Arrays]

    @classmethod
    def of(cls, index: Index, data: TrainingData) -> Self:
        examples = [*data.examples, *data.weak]
        weak = np.arange(len(examples)) >= len(data.examples)
        folds = np.append(assign_folds(data.examples, FOLDS), assign_folds(data.weak, FOLDS))
        index = index.with_synonyms(())
        return cls(index, examples, weak, folds, [Scope()] * FOLDS, [{}] * FOLDS)

    @property
    def fold_count(self) -> int:
        return len(self.scopes)

    @property
    def document_weights(self) -> Array:
        return np.where(self.weak, WEAK_WEIGHT, 1)

    def with_synonyms(self, synonyms: Mapping[tuple[str, str], set[int]]) -> Self:
        """`synonyms` gives the folds in which each (name, id) was seen."""
        index = self.index.with_synonyms(list(synonyms))
        listed = np.zeros(len(index.catalog.spellings), np.uint8)
        scopes = [
            Scope(hidden=np.append(listed, np.array([f == {k} for f in synonyms.values()], "u1")))
            for k in range(self.fold_count)
        ]
        return replace(self, index=index, scopes=scopes)

    def annotators(self, weights: Sequence[Weights]) -> list[Annotator]:
        """One for each fold, from weights that were fitted without it."""
        return [
            replace(own, memory=memory).annotator(self.index)
            for own, memory in zip(weights, self.memories, strict=True)
        ]

    def examine(self, weights: Sequence[Weights]) -> Findings:
        annotators = self.annotators(weights)
        parts = []
        for n, (example, fold) in enumerate(zip(self.examples, self.folds, strict=True)):
            links, rows, keys, sites, contexts = annotators[fold].examine(
                example.document.text, self.scopes[fold], weak=self.weak[n]
            )
            right, site_right = self._label(example, links, sites)
            kept = links["named"] >= 0
            linked = (rows, keys, links["first_logit"], right, np.full(len(links), n))
            parts.append([*(a[kept] for a in linked), contexts, site_right, np.full(len(sites), n)])
        return Findings(*map(np.concatenate, zip(*parts, strict=True)))

    def _label(self, example: Example, links: Array, sites: Array) -> tuple[Array, Array]:
        """A link is right if its concept is listed and, where it has spans, a site is on one."""
        forms, starts, ends = sites.T
        right, site_right = np.zeros(len(links), bool), np.zeros(len(sites), bool)
        for identifier in example.ids:
            spans = [s for s in example.document.spans if identifier in s.ids]
            placed = np.full(len(sites), not spans)
            for span in spans:
                placed |= (starts < span.end) & (ends > span.start)
                site_right |= (starts == span.start) & (ends == span.end)
            for link in np.flatnonzero(links["concept"] == self.index.position(identifier)):
                on_it = placed & (forms == links["form"][link])
                right[link] = on_it.any()
                site_right |= on_it
        return right, site_right
