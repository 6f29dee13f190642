"""The trained weights in the package: containers without a dictionary, compressed."""

import lzma
from functools import cache
from importlib.resources import files

from onoma.index import Index
from onoma.index.kinds import KINDS
from onoma.matching.protocol import Classifier
from onoma.storage.container import Container, parse
from onoma.storage.contents import unpack_classifier

OF_KIND: dict[str | None, str] = {"gene": "any-genes", "disease": "any-diseases"}


def shipped_weights(name: str) -> Container:
    file = files("onoma") / "data" / f"{name}.weights.xz"
    return parse(lzma.decompress(file.read_bytes()), file.name)


@cache
def shipped_classifier(name: str) -> Classifier:
    return unpack_classifier(shipped_weights(name))


def untrained_classifier(index: Index) -> Classifier:
    """The one that a dictionary has until it is trained on labels: its kind's, or the general."""
    return shipped_classifier(OF_KIND.get(kind_of(index), "general"))


def kind_of(index: Index) -> str | None:
    """The kind of name that the dictionary has much of, if there is just one."""
    return {1 << n: kind for n, kind in enumerate(KINDS)}.get(index.summary["own_kinds"])
