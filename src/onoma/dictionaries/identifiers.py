"""One spelling for each namespace, so that files agree and `--to` has one name to ask for."""

import re
from collections.abc import Iterable
from functools import lru_cache

from onoma.files.numeric_ids import whole_id
from onoma.files.tables import header_key

_SPELLINGS = {
    "CAS": "casrn",
    "CHEBI": "",
    "CL": "",
    "DOID": "do",
    "DrugBank": "",
    "EC": "eccode",
    "EFO": "",
    "Ensembl": "ensemblgene",
    "FlyBase": "",
    "GO": "",
    "HGNC": "",
    "HP": "hpo",
    "ICD10CM": "",
    "ICD9CM": "",
    "KEGG": "keggcompound keggdrug keggglycan",
    "MedDRA": "mdr",
    "MESH": "msh",
    "MGI": "mgd",
    "MONDO": "",
    "NCBIGene": "geneid entrez entrezgene",
    "NCBITaxon": "",
    "NCIT": "nci",
    "OMIM": "mim",
    "Orphanet": "ordo orpha",
    "RefSeq": "",
    "RGD": "",
    "RxNorm": "",
    "SGD": "",
    "SNOMEDCT": "snomedctus sctid",
    "SYMP": "",
    "UBERON": "",
    "UMLS": "umlscui",
    "UniProt": "uniprotkb uniprotkbswissprot up",
    "ZFIN": "",
}
_NAMESPACES = {
    key: name for name, others in _SPELLINGS.items() for key in (name.lower(), *others.split())
}
# Spreadsheets and data frames take these ids for numbers. OMIM's variants, as 113705.0001, stay.
_NUMBERED = {"CHEBI", "HGNC", "MedDRA", "MGI", "NCBIGene", "NCBITaxon", "OMIM", "Orphanet", "RGD"}
# These cite a source; they do not identify the concept.
_CITATIONS = {"citexplore", "doi", "http", "https", "isbn", "patent", "pmid", "pubmed", "url"}
_RELEASE = re.compile(r"(?:_\d{2,4}){3}$")
_OBO_IRI = re.compile(r"https?://purl\.obolibrary\.org/obo/([A-Za-z]\w*?)_([A-Z]*\d[\w.-]*)")
_OTHER_IRI = re.compile(
    r"https?://(?:identifiers\.org/|bioregistry\.io/|id\.nlm\.nih\.gov/|www\.ebi\.ac\.uk/efo/"
    r"|www\.orpha\.net/ORDO/|purl\.bioontology\.org/ontology/|linkedlifedata\.com/resource/)"
    r"([A-Za-z][A-Za-z0-9.]*)[/:_](?:id/)?([^/#]+)"
)


def known_namespace(spelling: str) -> str | None:
    """The usual spelling of a well-known namespace."""
    return _NAMESPACES.get(header_key(_RELEASE.sub("", spelling)))


@lru_cache(maxsize=1024)
def _namespace(spelling: str) -> str:
    return known_namespace(spelling) or spelling.strip().replace(" ", "_")


def curie(prefix: str, local: str) -> str:
    """An id in a namespace. The local part may repeat the prefix, as in `HGNC:HGNC:5`."""
    namespace = _namespace(prefix)
    inner, colon, rest = local.partition(":")
    local = (rest if colon and _namespace(inner) == namespace else local).strip()
    if not local.isdecimal() and namespace in _NUMBERED:
        local = whole_id(local)
    return f"{namespace}:{local}"


def from_iri(iri: str) -> str:
    """The CURIE of an IRI in a well-known scheme; any other IRI is its own id."""
    if match := _OBO_IRI.fullmatch(iri):
        return f"{match[1]}:{match[2]}"
    match = _OTHER_IRI.fullmatch(iri)
    return curie(match[1], match[2]) if match else iri


def cross_references(written: Iterable[str]) -> list[str]:
    """References in their usual spelling, without citations and those of no namespace."""
    references = []
    for reference in written:
        prefix, _, local = (from_iri(reference) if "//" in reference else reference).partition(":")
        if local.strip() and prefix.strip().lower() not in _CITATIONS:
            references.append(curie(prefix, local))
    return references
