"""What Onoma knows of words before it sees a dictionary: how common they are, and a few roles."""

import lzma
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from onoma._kernel.index.indexing import describe_words
from onoma.index.packing import Array

NOT_ENGLISH = 100


@dataclass(frozen=True, slots=True)
class Background:
    """Words of ordinary abstracts and of English, one row for each spelling."""

    stems: Array
    roots: Array
    roles: Array
    loose: Array
    # The share of abstracts that hold the word, and whether it is in lower case there.
    shares: Array
    lower_case: Array
    # SCOWL's size level: 10 for the commonest words.
    levels: Array


@cache
def background() -> Background:
    (_, abstracts), *counted = _table("abstract-words.txt.xz")
    english = _table("english.txt.xz")
    words = [word for word, _ in counted + english]
    stems, roots, roles, loose = describe_words(words)
    shares = [int(count) / int(abstracts) for _, count in counted] + [0] * len(english)
    levels = [NOT_ENGLISH] * len(counted) + [int(level) for _, level in english]
    columns = (stems, roots, roles, loose, shares, [word.islower() for word in words], levels)
    return Background(*(np.asarray(column)[stems != 0] for column in columns))


def _table(name: str) -> list[list[str]]:
    text = lzma.decompress((files("onoma") / "data" / name).read_bytes()).decode()
    return [line.split("\t") for line in text.splitlines()]
