"""Learn from labelled documents which of a dictionary's matches to believe."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any, Literal, TypeAlias

from onoma.errors import InputError
from onoma.model import Model, with_classifier
from onoma.training.examples import MAX_WEAK_IDS, Documents, Labels, Progress, TrainingData, gather

__all__ = ["Method", "check_settings", "fit_model", "train"]

Method: TypeAlias = Literal["best", "maxent", "pattern"]

# The keyword arguments of each method's `fit`, which lives in the module of the same name.
_SETTINGS = {
    "best": (),
    "maxent": ("ignore_numbers", "prior", "tune"),
    "pattern": ("informative", "candidates", "stem", "delta", "neighbours", "similarity", "tune"),
}


def train(
    model: Model,
    documents: Documents,
    *,
    labels: Labels = (),
    types: str | Iterable[str] = (),
    weak: Documents = (),
    weak_labels: Labels = (),
    max_weak_ids: int = MAX_WEAK_IDS,
    method: Method = "best",
    encoding: str = "utf-8",
    progress: Progress | None = None,
    **settings: Any,
) -> Model:
    """Give a new model: the dictionary and rules of `model`, with a classifier fitted here.

    `documents` are paths or `Document`s. `labels` are files of `document TAB id` rows, or a
    mapping from document to ids. Without them the documents' spans are the labels, and `types`
    picks among those. `weak` documents have noisy labels, and are skipped if they list more than
    `max_weak_ids`. What was used and what was not is in the new model's `info["training"]`.

    `settings` belong to the method. For "pattern": `informative`, `candidates`, `stem`, `delta`,
    `neighbours` and `similarity`. For "maxent": `ignore_numbers` and `prior`. With `tune=True`,
    either chooses the numbers that you leave out by cross-validation.
    """
    check_settings(method, settings)
    data = gather(
        model,
        documents,
        labels=labels,
        types=types,
        weak=weak,
        weak_labels=weak_labels,
        max_weak_ids=max_weak_ids,
        encoding=encoding,
    )
    return fit_model(model, data, method=method, progress=progress, **settings)


def check_settings(method: str, settings: Mapping[str, Any]) -> None:
    """Refuse an unknown method, or a setting that it would ignore."""
    if method not in _SETTINGS:
        raise InputError(f"there is no method {method!r}. Choose from: {', '.join(_SETTINGS)}.")
    for name in settings:
        if name not in _SETTINGS[method]:
            owners = " or ".join(other for other, names in _SETTINGS.items() if name in names)
            fix = f"It belongs to --method {owners}." if owners else "No method has."
            raise InputError(f"the {method} method has no setting {name!r}. {fix}")


def fit_model(
    model: Model,
    data: TrainingData,
    *,
    method: str = "best",
    progress: Progress | None = None,
    **settings: Any,
) -> Model:
    """Train on examples that are already gathered."""
    check_settings(method, settings)
    fit = import_module(f"onoma.training.{method}").fit
    classifier = fit(model, data, progress=progress, **settings)
    training = {**data.report, **(classifier.training or {})}
    return with_classifier(model, replace(classifier, training=training))
