"""Real files, checked against their published counts or against a plain count of their lines."""

import gzip
import os
import re

import pytest

from onoma.dictionaries import read_dictionaries


def count(path, pattern):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return len(set(re.findall(pattern.encode(), content, re.MULTILINE)))


# What marks a record, and what the number of concepts falls short of the records by.
RECORDS = {
    "dictionaries/entrezGeneLexicon.list": (r"^\d+\t", 0),
    "dictionaries/medic_06Jul2012.txt": (r"^\w+\|", 0),
    "dictionaries/CTD_diseases.tsv.gz": (r"^[^#\t\n]+\t(\w+:\w+)", 0),
    "dictionaries/Saccharomyces_cerevisiae.gene_info.gz": (r"^559292\t\d+\t(?!NEWENTRY)", 0),
    "dictionaries/doid.obo.gz": (r"^id: DOID:\d+", 2_481),
    "dictionaries/hp.obo.gz": (r"^id: HP:\d+", 450),
    "formats/genes/gene_info.sample": (r"^9606\t\d+", 0),
    "formats/genes/hgnc_complete_set.sample.txt": (r"^HGNC:\d+", 0),
    "formats/genes/uniprot_multi_ex.dat": (r"^ID   \w+", 0),
    "formats/genes/uniprot_recent.dat": (r"^ID   \w+", 0),
    "formats/mesh/desc-samples.xml": (r"<DescriptorRecord [^>]*>\s*<DescriptorUI>\w+", 0),
    "formats/mesh/supp-samples.xml": (r"<SupplementalRecordUI>\w+", 0),
    "formats/ontology/DO_childhood_cancer_slim.obo": (r"^id: DOID:\d+", 0),
    "formats/scispacy/umls_test_fixture.json": (r'"concept_id": "\w+"', 0),
    "formats/skos/yso-archaeology.ttl": (r"^(\S+)\s+rdf:type\s[^;]*skos:Concept\b", 0),
    "formats/umls/MRCONSO.RRF": (r"^C\d+", 0),
}
# These take over a minute together, so they are read only with ONOMA_LARGE_FILES=1.
LARGE = {
    "dictionaries/Homo_sapiens.gene_info.gz": (r"^9606\t\d+\t(?!NEWENTRY)", 0),
    "dictionaries/Mus_musculus.gene_info.gz": (r"^10090\t\d+\t(?!NEWENTRY)", 0),
    "dictionaries/Danio_rerio.gene_info.gz": (r"^7955\t\d+\t(?!NEWENTRY)", 0),
    "dictionaries/Drosophila_melanogaster.gene_info.gz": (r"^7227\t\d+\t(?!NEWENTRY)", 0),
    "dictionaries/hgnc_complete_set.txt.gz": (r"^HGNC:\d+", 0),
    "dictionaries/mesh-chemicals.tsv.gz": (r"^MESH:\w+", 0),
    "dictionaries/chebi.obo.gz": (r"^id: CHEBI:\d+", 37),
    "dictionaries/names.dmp.gz": (r"^\d+\t", 0),
    "formats/gilda/phenotype-terms.tsv.gz": (r"^[^\t\n]*\t[^\t\n]*\t((?!db\t)\S+\t\S+)\t", 0),
}


CHOSEN = RECORDS | LARGE if os.environ.get("ONOMA_LARGE_FILES") else RECORDS


@pytest.mark.parametrize("name", CHOSEN)
def test_every_record_is_read(data, name):
    pattern, obsolete = CHOSEN[name]
    assert len(read_dictionaries(data / name).concepts) == count(data / name, pattern) - obsolete


@pytest.mark.parametrize(
    ("stem", "suffixes", "size"),
    [
        ("ontology/DO_childhood_cancer_slim", ["obo", "json", "owl"], 103),
        ("skos/yso-archaeology", ["ttl", "rdf"], 130),
    ],
)
def test_the_same_content_in_another_format_gives_the_same_concepts(data, stem, suffixes, size):
    first, *others = (
        set(read_dictionaries(data / f"formats/{stem}.{suffix}").concepts) for suffix in suffixes
    )
    assert len(first) == size
    assert all(other == first for other in others)
