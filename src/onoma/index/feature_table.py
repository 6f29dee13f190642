"""The form in which features are defined: a line each, under headings.

A feature that is marked + can only raise a score where training is restrained, and one marked -
can only lower it. A released feature keeps its meaning for good; after a / comes the name that
older models know it by. A meaning may go on in lines that are indented further.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Feature(NamedTuple):
    """`direction` is 1, -1, or 0 where it is not known."""

    name: str
    meaning: str
    heading: str
    direction: int
    former_name: str


def read_table(table: str) -> dict[str, Feature]:
    features, heading = {}, ""
    for line in re.sub(r"\n {5,}", " ", table).strip("\n").splitlines():
        if line.startswith(" "):
            names, meaning = line[4:].split(maxsplit=1)
            name, _, former = names.partition("/")
            features[name] = Feature(name, meaning, heading, "- +".index(line[2]) - 1, former)
        else:
            heading = line
    return features


def renamed(stored: Iterable[str], features: Mapping[str, Feature]) -> list[str]:
    """Today's names for those that a model has stored."""
    current = {f.former_name: f.name for f in features.values() if f.former_name}
    return [current.get(name, name) for name in stored]
