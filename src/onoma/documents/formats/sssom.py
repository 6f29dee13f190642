"""SSSOM/TSV: lookups as mappings from literals to concepts."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from typing import BinaryIO
from urllib.parse import quote

from onoma.documents.characters import one_line
from onoma.documents.layout import Cell
from onoma.documents.protocol import Lookup, Provenance
from onoma.documents.rows import DelimitedWriter
from onoma.records import outcome

_COLUMNS = (
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "subject_type",
    "confidence",
    "match_string",
    "comment",
)
_OBO = "BTO CHEBI CL CLO DOID ECO ENVO FOODON GO HP MONDO MP NCBITaxon NCIT OBI PATO PR SO UBERON"
_EXPANSIONS = {prefix: f"http://purl.obolibrary.org/obo/{prefix}_" for prefix in _OBO.split()}
_CURIE = re.compile(r"([A-Za-z_][\w.-]*):(.+)", re.ASCII)
_URL = re.compile(r"(https?://.*[/#])(.+)")


def write_lookups(results: Iterable[Lookup], out: BinaryIO, provenance: Provenance) -> None:
    prefixes: dict[str, str] = {}
    # The header lists the prefixes in use, which are known only after the last row.
    with tempfile.TemporaryFile() as body:
        writer = DelimitedWriter(body, "\t")
        writer.write_row(_COLUMNS)
        for row in _rows(results, prefixes):
            writer.write_row(row)
        body.seek(0)
        digest = hashlib.file_digest(body, "sha256").hexdigest()[:32]
        # A JSON string is also a YAML string.
        header = [
            "curie_map:" if prefixes else "curie_map: {}",
            *(
                f"  {json.dumps(prefix)}: {json.dumps(url)}"
                for prefix, url in sorted(prefixes.items())
            ),
            f"mapping_set_id: https://w3id.org/sssom/mappings/{digest}",
            "license: https://w3id.org/sssom/license/unspecified",
            "mapping_tool: Onoma",
        ]
        if provenance.model:
            description = f"Looked up in {provenance.model} {provenance.fingerprint}".strip()
            header.append(f"mapping_set_description: {json.dumps(description)}")
        out.write("".join(f"#{line}\n" for line in header).encode())
        body.seek(0)
        shutil.copyfileobj(body, out)


def _rows(results: Iterable[Lookup], prefixes: dict[str, str]) -> Iterator[list[Cell]]:
    """Only a clear answer is an exact match. Each candidate of an ambiguous name is a close one."""
    for query, matches in results:
        label, verdict = one_line(query).strip(), outcome(matches)
        kind: list[Cell] = ["semapv:LexicalMatching", "rdfs literal"]
        if label and not matches:
            yield [label, "skos:exactMatch", "sssom:NoTermFound", None, *kind, None, None, verdict]
        predicate = "skos:exactMatch" if verdict in ("matched", "repaired") else "skos:closeMatch"
        for match in matches if verdict == "ambiguous" else matches[:1]:
            id, name = _curie(match.id, prefixes), one_line(match.name)
            evidence: list[Cell] = [round(match.score, 4), one_line(match.synonym), verdict]
            yield [label, predicate, id, name, *kind, *evidence]


def _curie(id: str, prefixes: dict[str, str]) -> str:
    """SSSOM has no room for bare ids or whole URLs, so each gets a prefix."""
    if url := _URL.fullmatch(id):
        expansion, local = url.groups()
        known = (prefix for prefix, other in prefixes.items() if other == expansion)
        prefix = next(known, f"ns{len(prefixes) + 1}")
    elif curie := _CURIE.fullmatch(id):
        prefix, local = curie.groups()
        expansion = _EXPANSIONS.get(prefix, f"https://bioregistry.io/{prefix}:")
    else:
        prefix, local, expansion = "local", id, "urn:onoma:local:"
    prefixes[prefix] = expansion
    return f"{prefix}:{quote(local, safe=':/%', errors='replace')}"
