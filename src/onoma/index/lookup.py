"""Looking names up: the kernel's tiers, with ids and spreadsheet dates put ahead of them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np

from onoma._kernel.finder import CUES, Finder
from onoma._kernel.workspace import Scope
from onoma.index.dates import symbols_behind
from onoma.index.entries import BARE_ID
from onoma.index.index import Index
from onoma.index.packing import Array
from onoma.records import Match

# A symbol in its own right, now or formerly, is a better reading of a date than a mere alias.
_SYMBOL_STATUSES = ("preferred", "former")


def shipped_ranker() -> dict[str, Any]:
    """The weight of each cue in the precise and the fuzzy tiers, and the least fuzzy score."""
    ranker: dict[str, Any] = json.loads((files("onoma") / "data" / "ranker.json").read_bytes())
    return ranker


class NameLookup:
    def __init__(
        self, index: Index, ranker: Mapping[str, Any], scope: Scope, allowed: Array | None = None
    ) -> None:
        self._index, self._allowed = index, allowed
        weights = [[ranker[part].get(cue, 0) for cue in CUES] for part in ("precise", "fuzzy")]
        self.finder = Finder(
            index.lexicon, scope, np.array(weights, np.float32), ranker["least"], self._reconsider
        )

    def _reconsider(self, term: str, matches: list[Match]) -> list[Match]:
        exact = [match for match in matches if match.via == "exact"]
        concepts, kind = self._index.holders(term)
        if self._allowed is not None:
            concepts = [n for n in concepts if self._allowed[n]]
        if not concepts:
            return matches if exact else self._repair(term, matches)
        if exact and kind >= BARE_ID:
            return matches
        catalog = self._index.catalog
        share = round(1 / len({catalog.ids[n] for n in concepts} | {m.id for m in exact}), 4)
        by_id = {
            catalog.ids[n]: Match(catalog.ids[n], catalog.preferred[n], term, share, "id", "code")
            for n in concepts
        }
        return [*by_id.values(), *(replace(m, score=share) for m in exact if m.id not in by_id)]

    def _repair(self, term: str, matches: list[Match]) -> list[Match]:
        symbols = symbols_behind(term)
        if not symbols:
            return matches
        found = [
            match
            for symbol in symbols
            for match in self.finder.lookup(symbol, False)
            if match.via in ("exact", "case")
        ]
        found = [match for match in found if match.status in _SYMBOL_STATUSES] or found
        repaired = {match.id: match for match in found}
        if not repaired:
            return [match for match in matches if match.via in ("case", "loose")]
        share = round(max(match.score for match in found) / len(repaired), 4)
        return [replace(match, score=share, via="date") for match in repaired.values()]
