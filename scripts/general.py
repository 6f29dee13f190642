"""Training the general classifier, which must suit dictionaries that it has never seen."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from corpora import TASKS, about_human_genes, built_in, diseases, prepared

import onoma
from onoma._kernel.links.workspace import TIERS, Scope
from onoma._kernel.senses.evidence import FEATURES
from onoma.matching.best import Weights
from onoma.matching.protocol import Classifier
from onoma.model import contents_of
from onoma.training.best.corpus import Corpus
from onoma.training.best.rounds import Restraints, fit_rounds
from onoma.training.examples import Example, TrainingData
from onoma.training.folds import FOLDS

RESTRAINTS = Restraints(
    monotone=True,
    # These tell more about which dictionary it is than about a match.
    held_back=("style", "name_style", "capital_share", "digit_share", "length"),
    unused=("popularity", "synonym_count", "children", "depth"),
    # Below the best for known domains, since scores run low in an unknown one.
    threshold=0.3,
)
SMALL_DICTIONARIES = (16, 100, 1000)
# With several species there are ten times the links, which would drown the other corpora.
MOST_WITH_SPECIES = 180


def train_general(data: Path, names: list[str]) -> Classifier:
    """No memory and no learned synonyms, so that nothing in it belongs to one dictionary."""
    corpora = [corpora_of(name, data) for name in names]
    ordered = [own[0] for own in corpora] + [more for own in corpora for more in own[1:]]
    classifier = fit_rounds(ordered, Weights(), {}, lambda *_: None, RESTRAINTS)
    measured = zip(names, classifier.training["accuracy"], strict=False)
    accuracy = [{"corpus": name, **scores} for name, scores in measured if not TASKS[name].broad]
    training = {"general": True, "accuracy": accuracy}
    return replace(classifier, training=training)


@cache
def corpora_of(name: str, data: Path) -> list[Corpus]:
    """The task's own corpus, then the variants of it."""
    model, training = prepared(name, data)
    if len(model.info["taxa"]) > 1:
        some = TrainingData(training.examples[:MOST_WITH_SPECIES])
        return [Corpus.of(contents_of(model).index, some)]
    parts = [(model, training), *small_dictionaries(model, training)]
    if name == "bc2gn":
        # Only the built-in dictionary says how well known each concept is.
        genes = built_in("human-genes")
        parts.append((genes, TrainingData(about_human_genes(genes, data))))
    if name == "ncbi-disease":
        # Unlike the corpora's own dictionaries, and like most others, it lists no plurals.
        parts.append(diseases(data))
    corpora = [Corpus.of(contents_of(model).index, training) for model, training in parts]
    return list(map(within_scope, corpora)) if TASKS[name].broad else corpora


def small_dictionaries(
    model: onoma.Model, training: TrainingData
) -> Iterator[tuple[onoma.Model, TrainingData]]:
    """Users' own lists are small. In these samples, up to half the concepts are labelled."""
    concepts, chance = list(model.concepts()), random.Random(0)
    labelled = sorted({i for example in training.examples for i in example.ids})
    for size in SMALL_DICTIONARIES:
        ids = set(chance.sample(labelled, min(size, len(labelled)) // 2))
        ids |= {concept.id for concept in chance.sample(concepts, size - len(ids))}
        examples = tuple(Example(e.document, e.ids & ids) for e in training.examples)
        yield onoma.build([c for c in concepts if c.id in ids]), TrainingData(examples)


def within_scope(corpus: Corpus) -> Corpus:
    """Hide the concepts that the text names in plain words, but that no label ever has.

    Otherwise the trees would learn to distrust every ordinary word that a dictionary lists.
    """
    annotator, allowed = Weights().annotator(corpus.index), np.ones(len(corpus.index.entries), "u1")
    for example in corpus.examples:
        links, rows = annotator.examine(example.document.text, Scope())[:2]
        style, nested = (rows[:, FEATURES.index(name)] for name in ("style", "nested"))
        plain = (links["named"] >= 0) & (links["tier"] <= TIERS.index("words"))
        allowed[links["concept"][plain & (style <= 1) & (nested < 1)]] = False
    allowed[[corpus.index.position(i) for example in corpus.examples for i in example.ids]] = True
    return replace(corpus, scopes=[Scope(allowed)] * FOLDS)
