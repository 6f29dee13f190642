"""Boosted trees as a model file stores them, and each feature's part in a score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from onoma._kernel.base.forest import DEPTH, Forest
from onoma._kernel.senses.evidence import FEATURES
from onoma.index.packing import Array, Arrays
from onoma.matching.features import current_names

LEAVES = 2**DEPTH
_PARTS = ("features", "thresholds", "values")


@dataclass(frozen=True, slots=True)
class Trees:
    """Complete trees, a row each. Node n has children 2n and 2n + 1, and node 1 is the root.

    A row goes right where its feature is above the threshold. `values` holds the mean score
    under each node, so its second half is the leaves.
    """

    features: Array
    thresholds: Array
    values: Array

    @classmethod
    def constant(cls, value: float = 0, *, count: int = 1) -> Self:
        return cls(
            np.zeros((count, LEAVES), np.uint16),
            np.full((count, LEAVES), np.inf, np.float32),
            np.full((count, 2 * LEAVES), value, np.float32),
        )

    @classmethod
    def unpack(cls, name: str, arrays: Arrays, feature_names: Sequence[str]) -> Self:
        """Features are stored by name, so the kernel is free to add and reorder its own."""
        features, thresholds, values = (arrays[f"{name}_{part}"] for part in _PARTS)
        places = np.array(
            [FEATURES.index(name) for name in current_names(feature_names)], np.uint16
        )
        return cls(places[features], thresholds, values)

    def pack(self, name: str) -> dict[str, Array]:
        return {f"{name}_{part}": getattr(self, part) for part in _PARTS}

    def __add__(self, other: "Trees") -> "Trees":
        return Trees(*(np.vstack([getattr(self, part), getattr(other, part)]) for part in _PARTS))

    def forest(self) -> Forest:
        return Forest(self.features, self.thresholds, self.values[:, LEAVES:], len(FEATURES))

    def contributions(self, row: Array) -> Array:
        """Credit each step down each tree to the feature that decided it."""
        credit, trees = np.zeros(len(FEATURES)), np.arange(len(self.values))
        nodes = np.ones(len(trees), int)
        for _ in range(DEPTH):
            features = self.features[trees, nodes]
            children = 2 * nodes + (row[features] > self.thresholds[trees, nodes])
            np.add.at(credit, features, self.values[trees, children] - self.values[trees, nodes])
            nodes = children
        return credit
