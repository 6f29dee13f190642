"""The dictionary as a model file keeps it. Every index can be made again from this."""

import json
import typing
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from onoma.errors import InputError
from onoma.index.packing import Array, Arrays, pack_strings, unpack_strings
from onoma.records import MAX_NAME_LENGTH, Concept, Status, Synonym

STATUSES: tuple[Status, ...] = typing.get_args(Status)
_CODES = {status: code for code, status in enumerate(STATUSES)}
_ENCODER = json.JSONEncoder(separators=(",", ":"))


class Details(NamedTuple):
    """All of a concept but its id and names. Stored as a JSON list, less its empty tail."""

    taxon: int | None = None
    popularity: int | None = None
    alternative_ids: Sequence[str] = ()
    parents: Sequence[str] = ()
    xrefs: Sequence[str] = ()
    description: str | None = None


_NO_DETAILS = Details()


class Catalog:
    """Concepts by position. Those of concept n's names run from `first_names[n]`."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.ids = unpack_strings("ids", arrays)
        self.preferred = unpack_strings("preferred", arrays)
        self.spellings = unpack_strings("spellings", arrays)
        self.statuses: Array = arrays["statuses"]
        self.first_names: Array = arrays["first_names"]
        self._details = unpack_strings("details", arrays)

    @classmethod
    def of(cls, concepts: Sequence[Concept]) -> Self:
        _check(concepts)
        statuses, first_names = bytearray(), [0]

        def spellings() -> Iterator[str]:
            for concept in concepts:
                if all(synonym.text != concept.name for synonym in concept.synonyms):
                    statuses.append(_CODES["preferred"])
                    yield concept.name
                for synonym in concept.synonyms:
                    statuses.append(_CODES[synonym.status])
                    yield synonym.text
                first_names.append(len(statuses))

        arrays = pack_strings("spellings", spellings())
        arrays |= pack_strings("ids", (concept.id for concept in concepts))
        arrays |= pack_strings("preferred", (concept.name for concept in concepts))
        arrays |= pack_strings("details", map(_encode, concepts))
        arrays["statuses"] = np.frombuffer(statuses, np.uint8)
        arrays["first_names"] = np.array(first_names, np.int64)
        return cls(arrays)

    def verify(self) -> None:
        """Raise ValueError unless the names are shared out among the concepts as `of` does it."""
        bounds = self.first_names
        whole = bounds[0] == 0 and bounds[-1] == len(self.spellings) == len(self.statuses)
        if not whole or len(bounds) != len(self) + 1 or (bounds[1:] <= bounds[:-1]).any():
            raise ValueError("the concepts and their names do not fit together")

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Concept]:
        return (self[n] for n in range(len(self)))

    def __getitem__(self, n: int) -> Concept:
        name, details = self.preferred[n], self.details(n)
        synonyms = [
            Synonym(self.spellings[place], STATUSES[self.statuses[place]])
            for place in range(self.first_names[n], self.first_names[n + 1])
        ]
        if synonyms[0] == Synonym(name, "preferred"):
            del synonyms[0]
        return Concept(
            self.ids[n],
            name,
            tuple(synonyms),
            tuple(details.alternative_ids),
            tuple(details.xrefs),
            tuple(details.parents),
            details.taxon,
            details.popularity,
            details.description,
        )

    def details(self, n: int) -> Details:
        stored = self._details[n]
        return Details(*json.loads(stored)) if stored else _NO_DETAILS


def _encode(concept: Concept) -> str:
    values: list[Any] = [getattr(concept, field) for field in Details._fields]
    while values and values[-1] in (None, ()):
        values.pop()
    return _ENCODER.encode(values) if values else ""


def _check(concepts: Sequence[Concept]) -> None:
    if not concepts:
        raise InputError("the dictionary has no concepts, so there is nothing to build.")
    seen = set()
    for concept in concepts:
        if not concept.id or concept.id in seen:
            raise InputError(f"each concept needs an id of its own, and {concept.id!r} is not one.")
        seen.add(concept.id)
        if not 0 <= (concept.taxon or 0) < 2**32 or (concept.popularity or 0) < 0:
            raise InputError(f"{concept.id} has a taxon or a popularity that is out of range.")
        for synonym in (Synonym(concept.name), *concept.synonyms):
            if not isinstance(synonym, Synonym):
                raise TypeError(f"{concept.id} needs Synonym({synonym!r}) in place of {synonym!r}")
            if synonym.status not in _CODES:
                raise InputError(
                    f"{concept.id} has a synonym of status {synonym.status!r}. "
                    f"Use one of: {', '.join(STATUSES)}."
                )
            if len(synonym.text) > MAX_NAME_LENGTH:
                raise InputError(
                    f"{concept.id} has a name of over {MAX_NAME_LENGTH:,} characters. Shorten it."
                )
