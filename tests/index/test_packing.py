import numpy as np
import pytest

from onoma.index.packing import as_strings, hash_order, paired, ranks_in_runs


@pytest.mark.parametrize("size", [0, 1, 5_000])
def test_hashes_are_ordered_as_a_stable_sort_orders_them(size):
    chance = np.random.default_rng(0)
    # Few distinct halves, so that many hashes are equal, or differ only in the low half.
    high, low = chance.choice(chance.integers(0, 2**32, 40, np.uint64), (2, size))
    hashes = high << np.uint64(32) | low
    assert hash_order(hashes).tolist() == np.argsort(hashes, kind="stable").tolist()


def test_pairs_sort_by_their_first_column_and_then_their_second():
    rows = [(2**31 - 1, 0), (1, 2**31 - 1), (1, 3), (0, 7)]
    pairs = paired(*np.array(rows, np.int32).T)
    assert [divmod(pair, 2**32) for pair in sorted(pairs.tolist())] == sorted(rows)


def test_ranks_start_again_with_each_run():
    assert ranks_in_runs(np.array([4, 4, 4, 2, 4, 4])).tolist() == [0, 1, 2, 0, 0, 1]


def test_packed_strings_come_back_unchanged():
    texts = ["", "IL-1β", "\ud800", "a b"]
    packed = as_strings(texts)
    assert [packed[n] for n in range(len(packed))] == texts
