"""What the `model` argument of an integration may be."""

import os

import onoma
from onoma.model import Model

ModelLike = Model | str | os.PathLike[str]


def as_model(model: ModelLike) -> Model:
    """A model as it is, or the one at a path or with a built-in name."""
    return model if isinstance(model, Model) else onoma.load(model)
