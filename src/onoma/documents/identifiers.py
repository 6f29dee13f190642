"""What an id's prefix tells: the kind of thing that it names, and where to read about it."""

from operator import attrgetter
from urllib.parse import quote

from onoma.documents.protocol import Provenance
from onoma.documents.result_fields import MENTION
from onoma.records import Mention

_KINDS = {
    "Gene": "ncbigene hgnc ensembl mgi rgd flybase fb zfin sgd wormbase",
    "Protein": "uniprot uniprotkb up pr",
    "Disease": "doid mondo omim orpha orphanet",
    "Phenotype": "hp mp",
    "Chemical": "chebi drugbank",
    "Species": "ncbitaxon",
}
_TYPES = {prefix: kind for kind, prefixes in _KINDS.items() for prefix in prefixes.split()}
_own_type = attrgetter("type") if "type" in MENTION.fields else None


def entity_type(mention: Mention, provenance: Provenance) -> str:
    """One word, for formats that require a type: the mention's own if it has one, or its id's."""
    if _own_type and (words := (_own_type(mention) or "").split()):
        return "_".join(words)
    kind = _TYPES.get(mention.id.partition(":")[0].lower())
    return kind or ("Disease" if provenance.model == "diseases" else "Concept")


def concept_url(id: str) -> str | None:
    """A web page for an id, through the Bioregistry. An id without a prefix has none."""
    if id.startswith(("http://", "https://")):
        return quote(id, safe=":/#?=&%", errors="replace")
    prefix, _, local = id.partition(":")
    if not (prefix and local):
        return None
    return "https://bioregistry.io/" + quote(id, safe=":", errors="replace")
