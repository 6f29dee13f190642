"""What an id's prefix tells: the kind of thing that it names, and where to read about it."""

from urllib.parse import quote

from onoma.documents.protocol import Provenance
from onoma.records import UNTYPED, Mention

_KINDS = {
    "Gene": "ncbigene hgnc ensembl mgi rgd flybase fb zfin sgd wormbase",
    "Protein": "uniprot uniprotkb up pr",
    "Disease": "doid mondo omim orpha orphanet",
    "Phenotype": "hp mp",
    "Chemical": "chebi drugbank",
    "Species": "ncbitaxon",
}
_TYPES = {prefix: kind for kind, prefixes in _KINDS.items() for prefix in prefixes.split()}


def type_of(prefix: str) -> str | None:
    return _TYPES.get(prefix.lower())


def entity_type(mention: Mention, provenance: Provenance) -> str:
    """One word, for formats that require a type: the mention's own if it has one, or its id's."""
    if mention.type != UNTYPED and (words := mention.type.split()):
        return "_".join(words)
    kind = type_of(mention.id.partition(":")[0])
    return kind or ("Disease" if provenance.model == "diseases" else UNTYPED)


def concept_url(id: str) -> str | None:
    """A web page for an id, through the Bioregistry. An id without a prefix has none."""
    if id.startswith(("http://", "https://")):
        return quote(id, safe=":/#?=&%", errors="replace")
    prefix, _, local = id.partition(":")
    if not (prefix and local):
        return None
    return "https://bioregistry.io/" + quote(id, safe=":", errors="replace")
