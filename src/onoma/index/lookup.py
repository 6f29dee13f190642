"""Looking names up: the kernel's tiers, with ids and spreadsheet dates put ahead of them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np

from onoma._kernel.base.forest import DEPTH, Forest
from onoma._kernel.links.workspace import Scope
from onoma._kernel.lookup.finder import Finder
from onoma._kernel.lookup.match_features import MATCH_FEATURES
from onoma.index.dates import symbols_behind
from onoma.index.entries import BARE_ID
from onoma.index.feature_table import renamed
from onoma.index.index import Index
from onoma.index.match_features import DEFINITIONS
from onoma.records import Match

# A symbol in its own right, now or formerly, is a better reading of a date than a mere alias.
_SYMBOL_STATUSES = ("preferred", "former")
_TREE_PARTS = ("features", "thresholds", "leaves")
# Finds every match, and scores all alike.
UNRANKED = {"least": 0, **dict.fromkeys(("cues", "weights", *_TREE_PARTS), ())}


def shipped_ranker() -> dict[str, Any]:
    """Weights for the precise tiers, trees for the fuzzy one, and the least fuzzy score."""
    ranker: dict[str, Any] = json.loads((files("onoma") / "data" / "ranker.json").read_bytes())
    return ranker


def ranker_features(ranker: Mapping[str, Any]) -> list[str]:
    return renamed(ranker["cues"], DEFINITIONS)


class NameLookup:
    """`admits(term, position)` says of ids and dates what `scope` says of names in the kernel."""

    def __init__(
        self,
        index: Index,
        ranker: Mapping[str, Any],
        scope: Scope,
        admits: Callable[[str, int], bool] = lambda term, position: True,
    ) -> None:
        self._index, self._admits = index, admits
        places = np.array([MATCH_FEATURES.index(name) for name in ranker_features(ranker)], int)
        weights = np.zeros(len(MATCH_FEATURES), np.float32)
        weights[places] = ranker["weights"]
        features, thresholds, leaves = (
            np.array(ranker[part]).reshape(-1, 2**DEPTH) for part in _TREE_PARTS
        )
        near = Forest(places[features.astype(int)], thresholds, leaves, len(MATCH_FEATURES))
        self.finder = Finder(index.lexicon, scope, weights, near, ranker["least"], self._reconsider)

    def _reconsider(self, term: str, matches: list[Match]) -> list[Match]:
        exact = [match for match in matches if match.via == "exact"]
        concepts, kind = self._index.holders(term)
        concepts = [n for n in concepts if self._admits(term, n)]
        if not concepts:
            return matches if exact else self._repair(term, matches)
        catalog = self._index.catalog
        # Some dictionaries make ids of names, as in FPLX:ERK.
        named = {catalog.ids[n] for n in concepts} & {m.id for m in matches if m.via == "case"}
        if kind >= BARE_ID and (exact or named):
            return matches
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
        repaired = {
            match.id: match
            for match in found
            if self._admits(term, self._index.holders(match.id)[0][0])
        }
        if not repaired:
            return [match for match in matches if match.via in ("case", "loose")]
        share = round(max(match.score for match in repaired.values()) / len(repaired), 4)
        return [replace(match, score=share, via="date") for match in repaired.values()]
