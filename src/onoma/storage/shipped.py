"""The trained weights in the package: containers without a dictionary, compressed."""

import lzma
from functools import cache
from importlib.resources import files

from onoma.matching.protocol import Classifier
from onoma.storage.container import Container, parse
from onoma.storage.contents import unpack_classifier


def shipped_weights(name: str) -> Container:
    file = files("onoma") / "data" / f"{name}.weights.xz"
    return parse(lzma.decompress(file.read_bytes()), file.name)


@cache
def general_classifier() -> Classifier:
    """The classifier that every dictionary has until it is trained on labels."""
    return unpack_classifier(shipped_weights("general"))
