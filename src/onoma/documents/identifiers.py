"""What an id's prefix tells: the kind of thing that it names, and where to read about it."""

from urllib.parse import quote

from onoma.documents.protocol import Provenance

_KINDS = {
    "Gene": "ncbigene hgnc ensembl mgi rgd flybase fb zfin sgd wormbase",
    "Protein": "uniprot uniprotkb up pr",
    "Disease": "doid mondo omim orpha orphanet",
    "Phenotype": "hp mp",
    "Chemical": "chebi drugbank",
    "Species": "ncbitaxon",
}
_TYPES = {prefix: kind for kind, prefixes in _KINDS.items() for prefix in prefixes.split()}


def entity_type(id: str, provenance: Provenance) -> str:
    """The type for formats that require one on every mention."""
    unknown = "Disease" if provenance.model == "diseases" else "Concept"
    return _TYPES.get(id.partition(":")[0].lower(), unknown)


def concept_url(id: str) -> str | None:
    """A web page for an id, through the Bioregistry. An id without a prefix has none."""
    if id.startswith(("http://", "https://")):
        return quote(id, safe=":/#?=&%", errors="replace")
    prefix, _, local = id.partition(":")
    if not (prefix and local):
        return None
    return "https://bioregistry.io/" + quote(id, safe=":", errors="replace")
