"""What OBO, OBO Graph JSON and OWL share, so that one ontology reads the same in each."""

import re
from dataclasses import dataclass, field

from onoma.dictionaries.codes import is_code_type
from onoma.dictionaries.identifiers import cross_references
from onoma.dictionaries.protocol import Entry, Name, Retired
from onoma.records import Status

SCOPES: dict[str, Status] = {
    "hasExactSynonym": "synonym",
    "hasRelatedSynonym": "related",
    "hasBroadSynonym": "broad",
    "hasNarrowSynonym": "narrow",
}
REPLACED_BY = "IAO_0100001"

_FORMER_TYPE = re.compile(r"obsolete|deprecated|previous|OMO[:_]0003008", re.IGNORECASE)
_OBSOLETE = re.compile(r"^obsolete[ _:]+", re.IGNORECASE)
_RELEASE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(slots=True)
class Term:
    """A class of an ontology, filled in as its statements are read."""

    id: str = ""
    line: int | None = None
    names: list[Name] = field(default_factory=list)
    alternative_ids: list[str] = field(default_factory=list)
    xrefs: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    replacements: list[str] = field(default_factory=list)
    definition: str | None = None
    obsolete: bool = False

    def record(self) -> Entry | Retired:
        """The term as a record. Serialisations order statements differently, so they are sorted."""
        names = sorted(self.names, key=lambda name: "" if name[1] == "preferred" else name[0])
        if self.obsolete:
            exact = [text for text, status in names if status in ("preferred", "synonym")]
            texts = [_OBSOLETE.sub("", text) for text in exact]
            return Retired(self.id, sorted(self.replacements), texts)
        return Entry(
            self.id,
            names,
            self.line,
            sorted(self.alternative_ids),
            sorted(cross_references(self.xrefs)),
            sorted(self.parents),
            description=self.definition,
        )


def typed_status(scope: Status, synonym_type: str) -> Status:
    """A synonym's status, where its type says more than its scope."""
    if is_code_type(synonym_type):
        return "code"
    return "former" if _FORMER_TYPE.search(synonym_type) else scope


def local_name(iri: str) -> str:
    """The last part of an IRI, by which the properties in use are told apart."""
    return iri[max(iri.rfind("#"), iri.rfind("/")) + 1 :]


def release(version: str) -> str:
    """The date in a version such as `releases/2024-01-31/doid.obo`, or else all of it."""
    dated = _RELEASE.search(version)
    return dated[0] if dated else version.strip()
