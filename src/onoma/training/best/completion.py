"""Completing weak labels, which list what an article is about and omit what it only names."""

from dataclasses import replace

import numpy as np
from scipy.special import logit

from onoma.matching.best import Weights
from onoma.training.best.corpus import Corpus

_SURE = float(logit(0.75))


def complete_weak_labels(corpus: Corpus, judge: Weights) -> Corpus:
    """Add each concept that `judge` is sure of, unless its words name a listed concept too."""
    index, examples = corpus.index, list(corpus.examples)
    annotator = judge.annotator(index)
    for n in np.flatnonzero(corpus.weak):
        example = examples[n]
        links = annotator.examine(example.document.text, corpus.scopes[corpus.folds[n]])[0]
        listed = np.isin(links["concept"], np.array([*map(index.position, example.ids)]))
        sure = (links["logit"] > _SURE) & ~np.isin(links["form"], links["form"][listed])
        added = {index.catalog.ids[concept] for concept in links["concept"][sure].tolist()}
        examples[n] = replace(example, ids=example.ids | added)
    return replace(corpus, examples=examples)
