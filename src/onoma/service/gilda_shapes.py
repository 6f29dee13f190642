"""A match in the shape of Gilda's `ScoredMatch`."""

import re
from typing import Any

from onoma._kernel.text.fold import fold
from onoma.documents.identifiers import concept_url
from onoma.records import Match, Status
from onoma.service.catalog import Served

# Gilda writes these databases' ids with their prefix, as in db "GO", id "GO:0005739".
_PREFIX_IN_ID = frozenset({"CHEBI", "DOID", "GO", "HP"})
_STATUSES: dict[Status, str] = {"preferred": "name", "official": "name", "former": "former_name"}
_WORD = re.compile(r"[^\s-]+")


def status_of(status: Status) -> str:
    return _STATUSES.get(status, "synonym")


def scored_match(served: Served, query: str, match: Match) -> dict[str, Any]:
    db, _, local = match.id.partition(":") if ":" in match.id else ("", "", match.id)
    term = {
        "norm_text": fold(match.synonym).replace("-", ""),
        "text": match.synonym,
        "db": db,
        "id": match.id if db in _PREFIX_IN_ID else local,
        "entry_name": match.name,
        "status": "curated" if match.via == "override" else status_of(match.status),
        "source": served.name,
    }
    concept = served.concept(match.id)
    if concept and concept.taxon:
        term["organism"] = str(concept.taxon)
    return {
        "term": term,
        "url": concept_url(f"{db.lower()}:{local}") if db else None,
        "score": match.score,
        "match": _differences(query, match.synonym),
    }


def _differences(query: str, name: str) -> dict[str, Any]:
    """How the two spellings differ. Scores do not come from this."""
    dashes = fold(query).count("-") - fold(name).count("-")
    pairs = zip(_WORD.findall(query), _WORD.findall(name), strict=False)
    return {
        "query": query,
        "ref": name,
        "exact": query == name,
        "space_mismatch": len(query.split()) != len(name.split()),
        "dash_mismatches": ["query" if dashes > 0 else "ref"] if dashes else [],
        "cap_combos": [
            [_case(ours), _case(theirs)]
            for ours, theirs in pairs
            if ours != theirs and ours.lower() == theirs.lower()
        ],
    }


def _case(word: str) -> str:
    if not word.isalpha():
        return "mixed"
    if word.isupper():
        return "all_caps" if len(word) > 1 else "single_cap_letter"
    if word.islower():
        return "all_lower"
    return "initial_cap" if word.istitle() else "mixed"
