"""The walk through boosted trees, and each feature's part in its result."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import forest

from onoma._kernel.base.forest import Forest
from onoma._kernel.senses.evidence import FEATURES
from onoma.matching.trees import LEAVES, Trees

# So few values make rows land on thresholds, where the side that is taken matters.
VALUES = np.array([-np.inf, -1, 0, 0.5, 1, np.inf, np.nan], np.float32)


def random_trees(seed, count):
    random = np.random.default_rng(seed)
    trees = Trees(
        random.integers(len(FEATURES), size=(count, LEAVES)).astype(np.uint16),
        random.choice(VALUES, (count, LEAVES)),
        random.normal(size=(count, 2 * LEAVES)).astype(np.float32),
    )
    return trees, random.choice(VALUES, (5, len(FEATURES)))


@given(st.integers(0, 1000), st.integers(0, 20))
def test_the_walk_agrees_with_the_twin_for_any_number_of_trees(seed, count):
    trees, rows = random_trees(seed, count)
    parts = trees.features, trees.thresholds, trees.values[:, LEAVES:]
    expected = [forest.score(*parts, row) for row in rows]
    assert trees.forest().predict(rows) == pytest.approx(expected, abs=1e-4)


def test_contributions_add_up_to_the_score():
    trees, rows = random_trees(1, 11)
    explained = [trees.values[:, 1].sum() + trees.contributions(row).sum() for row in rows]
    assert explained == pytest.approx(trees.forest().predict(rows), abs=1e-4)


def test_stored_trees_know_their_features_by_name():
    trees, rows = random_trees(2, 3)
    mirrored = Trees(len(FEATURES) - 1 - trees.features, trees.thresholds, trees.values)
    restored = Trees.unpack("old", mirrored.pack("old"), FEATURES[::-1])
    assert restored.forest().predict(rows).tolist() == trees.forest().predict(rows).tolist()


def test_trees_that_would_read_outside_a_row_are_refused():
    zeros = np.zeros((1, LEAVES))
    with pytest.raises(ValueError, match="feature"):
        Forest(zeros + 3, zeros, zeros, 3)
    with pytest.raises(ValueError, match="complete"):
        Forest(zeros[:, 1:], zeros, zeros, 3)
    with pytest.raises(ValueError, match="features"):
        Forest(zeros + 2, zeros, zeros, 3).predict(np.zeros((1, 2), np.float32))
