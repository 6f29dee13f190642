"""What the classifier remembers: how often each thing was right, and which contexts help."""

import warnings

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from onoma._kernel.base.tables import hash_strings
from onoma._kernel.senses.evidence import Remembered
from onoma.index.packing import Array, Arrays, run_starts
from onoma.training.best.corpus import Corpus, Findings
from onoma.training.best.wording import learn_wording
from onoma.training.best.workers import in_parallel

_CONTEXT_PRIOR = 0.1
_CONTEXT_STEPS = 40
_LEAST_WEIGHT = 0.01


def learn_memories(corpus: Corpus, findings: Findings) -> tuple[Arrays, list[Arrays]]:
    """The memory of all folds, and for each fold that of the others."""
    keys, documents, right = _observations(corpus, findings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        slots, contexts = _contexts(corpus, findings)
        *wordings, wording = learn_wording(corpus)
    folds = corpus.folds[documents]

    def memory(rows: Array, context: Array) -> Arrays:
        kept = np.abs(context) >= _LEAST_WEIGHT
        return {
            **_tally(keys[rows], right[rows], corpus.weak[documents[rows]]),
            "context_slots": slots[kept],
            "context_weights": context[kept].astype(np.float16),
        }

    # The mean of the folds' weights has the scale that the trees were trained on.
    whole = memory(folds >= 0, np.mean(contexts, axis=0)) | wording
    return whole, [memory(folds != n, context) | wordings[n] for n, context in enumerate(contexts)]


def _observations(corpus: Corpus, findings: Findings) -> tuple[Array, Array, Array]:
    """Each key once for each document that has it, and whether it was ever right there."""
    labels = [(n, i) for n, example in enumerate(corpus.examples) for i in sorted(example.ids)]
    kinds = int(Remembered.KINDS_REMEMBERED)
    keys = np.append(findings.keys.ravel(), hash_strings([i for _, i in labels]))
    documents = np.append(np.repeat(findings.documents, kinds), [n for n, _ in labels])
    right = np.append(np.repeat(findings.right, kinds), np.ones(len(labels), bool))
    order = np.lexsort((~right, documents, keys))
    order = order[run_starts(keys[order], documents[order]) & (keys[order] != 0)]
    return keys[order], documents[order], right[order]


def _tally(keys: Array, right: Array, weak: Array) -> dict[str, Array]:
    starts = run_starts(keys)
    places = np.cumsum(starts) - 1
    columns = (~weak, ~weak & right, weak, weak & right)
    tallies = np.stack([np.bincount(places, column) for column in columns], axis=1)
    return {"memory_keys": keys[starts], "memory_tallies": tallies.astype(np.float32)}


def _contexts(corpus: Corpus, findings: Findings) -> tuple[Array, list[Array]]:
    """For each fold, a logistic regression on the words around the other folds' sites."""
    slots, columns = np.unique(findings.contexts.ravel(), return_inverse=True)
    starts = np.arange(0, len(columns) + 1, findings.contexts.shape[1], dtype=np.int32)
    matrix = csr_array((np.ones(len(columns), np.float32), columns.astype(np.int32), starts))
    # Lighter rows make the penalty stronger. scikit-learn is renaming its argument for that.
    weights = corpus.document_weights[findings.site_documents] * _CONTEXT_PRIOR
    folds = corpus.folds[findings.site_documents]

    def fit(fold: int) -> Array:
        rows = folds != fold
        if len(np.unique(findings.site_right[rows])) < 2:
            return np.zeros(len(slots))
        regression = LogisticRegression(max_iter=_CONTEXT_STEPS)
        regression.fit(matrix[rows], findings.site_right[rows], sample_weight=weights[rows])
        return np.asarray(regression.coef_[0])

    return slots, in_parallel(fit, range(corpus.fold_count))
