"""The kernel's containers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from makers import texts

from onoma._kernel.base.tables import Directory, Strings, hash_strings
from onoma.index.packing import as_strings, pack_directory

KEYS = st.integers(0, 2**64 - 1) | st.sampled_from([0, 1, 2**32, 2**63, 2**64 - 1])


@given(st.lists(KEYS), KEYS)
def test_a_directory_gives_every_value_of_a_key_in_order(stored, other):
    """Keys that share their low half are told apart only by their buckets."""
    stored.sort()
    arrays = pack_directory("d", np.array(stored, np.uint64), np.arange(len(stored)))
    directory, size = Directory(*arrays.values()), len(stored) // 4 + 1

    def filed(key):
        return (key >> 32) * size >> 32, key % 2**32

    for key in (*stored, other):
        assert directory.values(key) == [n for n, k in enumerate(stored) if filed(k) == filed(key)]


@given(st.lists(texts(max_size=5)))
def test_packed_strings_come_back_unchanged(strings):
    packed = as_strings(strings)
    assert [packed[n] for n in range(len(packed))] == strings


@pytest.mark.parametrize("ends", [[0, 9], [2**32 - 1, 2], [2, 1], [0]])
def test_a_string_outside_its_table_is_not_read(ends):
    with pytest.raises(IndexError):
        Strings(np.zeros(4, np.uint8), np.array(ends, np.uint32))[0]


def test_hashes_never_change_since_stored_classifiers_hold_them():
    assert hash_strings(["", "NCBIGene:672", "β"]).tolist() == [
        0x8E0839C562050FDE,
        0x795D50273CC43CAE,
        0x7B88D47761B67017,
    ]
