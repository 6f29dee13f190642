"""Measure the default method's accuracy: micro F1 over the documents' id lists.

Labels that the dictionary lacks are left out. Exits with 1 if a target is missed.

trained   each task trained on its training split, on its development split, with calibration
unseen    the general classifier trained without a whole domain, beside Gilda, on development splits
ablation  cross-validation on the training splits, with one part of the method left out
adapted   the general classifier alone, and after training on its own answers for unlabelled text
"""

import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import peers
from measuring import Row, command_line, parse, print_table

sys.path.append(str(Path(__file__).parent.parent / "scripts"))

from corpora import TASKS, prepared
from general import train_general

import onoma
from onoma._kernel.senses.evidence import FEATURES, RIVALRY_FEATURES
from onoma.evaluation.metrics import calibration, compare, totals
from onoma.evaluation.scoring import LIKELY
from onoma.matching.best import BestMatcher
from onoma.matching.protocol import Options
from onoma.model import contents_of
from onoma.rules.measures import names_of
from onoma.training import best, fit_model
from onoma.training.best import rounds
from onoma.training.examples import Example, TrainingData

MOST_CALIBRATION_ERROR = 0.05


def features(*parts: str) -> list[str]:
    return [name for name in FEATURES if any(part in name for part in parts)]


FEATURE_GROUPS = {
    "what labels say of a name or concept": features("_seen", "_rate", "_labels"),
    "the learned context words": features("context_"),
    "the neighbouring words": features("next_", "previous_", "_follows", "_precedes"),
    "word frequencies": features("_frequency", "english_level", "lower_case_share"),
    "what a definition says": features("long_form", "defined", "confirmed", "partner_"),
    "other names in the document": features("other_", "name_overlap", "description_", "overlap_"),
    "species": features("species_", "taxon_"),
    "the second round's features": list(RIVALRY_FEATURES),
}


def f1(examples: Sequence[Example], answers: Sequence[Collection[str]]) -> float:
    return totals(compare(set(a), e.ids) for a, e in zip(answers, examples, strict=True))[2]


def listed(annotations: Sequence[onoma.Annotation]) -> list[list[str]]:
    return [[concept.id for concept in annotation.concepts] for annotation in annotations]


def development(name: str, data: Path) -> tuple[Sequence[Example], list[onoma.Document]]:
    examples = TASKS[name].examples(prepared(name, data)[0], data, "dev").examples
    return examples, [example.document for example in examples]


def calibration_error(model: onoma.Model, examples: Sequence[Example]) -> float:
    """Concepts that score lower are not counted, since they are many and easy to calibrate."""
    found = model.annotate_many([e.document for e in examples], threshold=LIKELY)
    pairs = zip(found, examples, strict=True)
    scores, right = np.array([(c.score, c.id in e.ids) for a, e in pairs for c in a.concepts]).T
    return calibration(scores, right).error


def trained(data: Path) -> Iterator[Row]:
    for name, task in TASKS.items():
        model, (examples, documents) = prepared(name, data)[0], development(name, data)
        model = fit_model(model, task.examples(model, data))
        error = calibration_error(model, examples)
        figures = (
            cross_validated(model),
            f1(examples, listed(model.annotate_many(documents))),
            error,
        )
        cells = name, *(f"{figure:.3f}" for figure in figures)
        yield Row(cells, f"at most {MOST_CALIBRATION_ERROR}", error <= MOST_CALIBRATION_ERROR)


def cross_validated(model: onoma.Model) -> float:
    return contents_of(model).classifier.training["accuracy"][0]["f1"]


def unseen(data: Path) -> Iterator[Row]:
    for domain in dict.fromkeys(task.domain for task in TASKS.values()):
        classifier = train_general(data, [n for n, t in TASKS.items() if t.domain != domain])
        options = Options(classifier.threshold)
        for name in (n for n, task in TASKS.items() if task.domain == domain):
            model, (examples, documents) = prepared(name, data)[0], development(name, data)
            matcher = BestMatcher(contents_of(model).index, classifier)
            ours = listed(matcher.annotate(documents, options))
            texts = [document.text for document in documents]
            gilda = peers.Gilda([(c.id, names_of(c)) for c in model.concepts()]).annotate(texts)
            figures = [
                f1(examples, a) for a in (listed(model.annotate_many(documents)), ours, gilda)
            ]
            cells = name, *(f"{figure:.3f}" for figure in figures)
            yield Row(cells, "above Gilda", figures[1] > figures[2])


def ablation(data: Path) -> Iterator[Row]:
    """The general classifier has seen these splits and every feature, so it is not used here."""
    blank = best.Weights().classifier(0.5)
    fit_rounds = rounds.fit_rounds
    removals = {
        "nothing": {},
        "synonyms learned from labels": {"learn_synonyms": lambda corpus: {}},
        **{
            label: {"fit_rounds": partial(fit_rounds, restraints=rounds.Restraints(unused=names))}
            for label, names in FEATURE_GROUPS.items()
        },
    }
    for label, replaced in removals.items():
        with mock.patch.multiple(best, general_classifier=lambda: blank, **replaced):
            figures = [cross_validated(fit_model(*prepared(name, data))) for name in TASKS]
        yield Row((label, *(f"{figure:.3f}" for figure in (*figures, np.mean(figures)))))


def adapted(data: Path) -> Iterator[Row]:
    for name in TASKS:
        (model, training), (examples, documents) = prepared(name, data), development(name, data)
        bare = [replace(example.document, spans=()) for example in training.examples]
        guessed = listed(model.annotate_many(bare))
        own = tuple(Example(d, frozenset(ids)) for d, ids in zip(bare, guessed, strict=True))
        models = model, fit_model(model, TrainingData(own))
        yield Row(
            (name, *(f"{f1(examples, listed(m.annotate_many(documents))):.3f}" for m in models))
        )


PARTS = {
    trained: ("Task", "F1, cross-validated", "F1, development", "ECE"),
    unseen: ("Task", "Shipped", "Its domain left out", "Gilda"),
    ablation: ("Without", *TASKS, "Mean"),
    adapted: ("Task", "General", "Adapted"),
}


def main() -> int:
    arguments = parse(command_line(__doc__), [part.__name__ for part in PARTS])
    all_met = True
    for part, header in PARTS.items():
        if part.__name__ in arguments.parts:
            all_met &= print_table(header, part(arguments.data))
            print()
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
