"""Find the concept that a label means, however the corpus spells its id."""

from collections import defaultdict
from functools import cached_property

from onoma.model import Model

# Other names that corpora and ontologies give to the same namespace.
_NAMESPACES = {
    "mim": "omim",
    "msh": "mesh",
    "geneid": "ncbigene",
    "entrez": "ncbigene",
    "ncbi gene": "ncbigene",
}


def _split(identifier: str) -> tuple[str, str]:
    prefix, _, local = identifier.rpartition(":")
    prefix = prefix.lower()
    return _NAMESPACES.get(prefix, prefix), local


class LabelResolver:
    """Maps labels to main ids: by a concept's own ids first, then by a cross-reference."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._resolved: dict[str, str | None] = {}
        self.through_xrefs: set[str] = set()

    def __call__(self, label: str) -> str | None:
        if label not in self._resolved:
            found = self._by_id(label)
            if found is None and (found := self._by_xref.get(_split(label))):
                self.through_xrefs.add(label)
            self._resolved[label] = found
        return self._resolved[label]

    def _by_id(self, label: str) -> str | None:
        if concept := self._model.concept(label):
            return concept.id
        prefix, local = _split(label)
        if prefix and (concept := self._model.concept(local)):
            # HGNC:672 is not NCBIGene:672, but OMIM:114480 is a dictionary's bare 114480.
            own = {_split(known) for known in (concept.id, *concept.alternative_ids)}
            if own & {(prefix, local), ("", local)}:
                return concept.id
        return None

    @cached_property
    def _by_xref(self) -> dict[tuple[str, str], str]:
        owners: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for concept in self._model.concepts():
            for xref in concept.xrefs:
                prefix, local = _split(xref)
                owners[prefix, local].add(concept.id)
                # A bare number could belong to any database; D001943 or FBgn0001308 could not.
                if not local.isdigit():
                    owners["", local].add(concept.id)
        return {xref: ids.pop() for xref, ids in owners.items() if len(ids) == 1}
