"""Split examples for cross-validation, the same way every time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from onoma.errors import InputError
from onoma.training.examples import Example, TrainingData


def assign_folds(examples: Sequence[Example], count: int, *, seed: int = 0) -> list[list[int]]:
    """The positions in each fold. Labelled examples are dealt first, so that each fold has some."""
    labelled = sum(bool(example.ids) for example in examples)
    if count < 2:
        raise InputError(f"cross-validation needs 2 folds or more, not {count}.")
    if labelled < count:
        raise InputError(
            f"cross-validation in {count} folds needs at least {count} labelled documents, and "
            f"there are {labelled}."
        )
    shuffled = np.random.default_rng(seed).permutation(len(examples)).tolist()
    dealt = sorted(shuffled, key=lambda position: not examples[position].ids)
    return [sorted(dealt[fold::count]) for fold in range(count)]


def splits(data: TrainingData, count: int) -> Iterator[tuple[TrainingData, list[Example]]]:
    """Each fold's data to train on, with every weak example, and its held-out examples."""
    for fold in assign_folds(data.examples, count):
        held = set(fold)
        kept = tuple(e for position, e in enumerate(data.examples) if position not in held)
        yield replace(data, examples=kept), [data.examples[position] for position in fold]
