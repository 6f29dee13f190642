"""Training the default method. Whatever comes from labels is computed out of fold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from onoma._kernel.candidates import TRIALS
from onoma.errors import InputError
from onoma.matching.best import Weights
from onoma.matching.protocol import Classifier
from onoma.model import Model, contents_of
from onoma.storage.shipped import untrained_classifier
from onoma.training.best.completion import complete_weak_labels
from onoma.training.best.corpus import Corpus
from onoma.training.best.memory import learn_memories
from onoma.training.best.rounds import Restraints, fit_rounds
from onoma.training.best.synonyms import learn_synonyms
from onoma.training.examples import NOTHING_NAMED, Progress, TrainingData


def fit(
    model: Model,
    data: TrainingData,
    *,
    progress: Progress | None = None,
    restraints: Restraints | None = None,
    known_names: Iterable[tuple[str, str]] = (),
    auxiliary: Callable[[Corpus], Sequence[Corpus]] = lambda _: (),
) -> Classifier:
    """Start from the untrained classifier, and learn what these labels add to it.

    The shipped models are also given (name, id) pairs that come from no label, and a way to make
    `auxiliary` corpora beside the labelled one.
    """
    report = progress or (lambda *_: None)
    report("Learning synonyms", 0, 1)
    corpus = Corpus.of(contents_of(model).index, data)
    synonyms = learn_synonyms(corpus) | {pair: set[int]() for pair in known_names}
    general = Weights.of(untrained_classifier(corpus.index))
    general = replace(general, generators=(*general.generators, *TRIALS))
    corpus = complete_weak_labels(corpus.with_synonyms(synonyms), general)
    report("Learning synonyms", 1, 1)
    report("Learning contexts", 0, 1)
    findings = corpus.examine([Weights(generators=general.generators)] * corpus.fold_count)
    if not findings.right.any():
        raise InputError(NOTHING_NAMED)
    memory, fold_memories = learn_memories(corpus, findings)
    del findings
    report("Learning contexts", 1, 1)
    corpus = replace(corpus, memories=fold_memories)
    classifier = fit_rounds([corpus, *auxiliary(corpus)], general, memory, report, restraints)
    training = {**(classifier.training or {}), "learned_synonyms": len(synonyms)}
    return replace(classifier, synonyms=tuple(synonyms), training=training)
