"""Telling strings that dictionaries list as names, but that nobody writes as one.

The patterns are narrow on purpose. A code that slips through seldom occurs in text, while
a name taken for a code is lost: O3FAR1 and B3GAT1 have the shape of UniProt accessions.
"""

import re

_CODE = re.compile(
    r"""
      InChI(?:Key)?=.*
    | [A-Z]{14}-[A-Z]{10}-[A-Z]                              # InChIKey
    | (?:HGNC|MGI|RGD|MIM|OMIM|MESH|CHEBI|GeneID|UniProt(?:KB)?):[A-Z]?\d\w*
    | (?:ENS|OTT)[A-Z]{1,6}\d{11}(?:\.\d+)?                  # Ensembl, Vega
    | [NX][MRP]_\d{6,9}(?:\.\d+)?                            # RefSeq
    | Q\d[A-Z\d]{3}\d | O\d{5}                               # UniProt accession
    | [A-Z\d]{1,10}_(?:HUMAN|MOUSE|RAT|YEAST|DROME|DANRE|CAEEL|ARATH|ECOLI)
    | (?:CAS[ :]?)?\d{2,7}-\d\d-\d
    | https?://\S+
    # SMILES. It writes no H outside brackets, which keeps it apart from CH2=CH2.
    | (?=\S{8})(?=\S*?(?:\[C@|\(=O\)|c\d?cc|C\d?=C))
      (?:Cl|Br|[BCNOPSFIcnops]|\[[^]\s]{1,12}]|[-=\#()/\\.%\d])++
    """,
    re.VERBOSE,
)
_CODE_TYPES = re.compile(r"formula|smiles|inchi", re.IGNORECASE)

is_code = _CODE.fullmatch
is_code_type = _CODE_TYPES.search
