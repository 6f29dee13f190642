"""The kernel's containers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from makers import texts

from onoma._kernel.base.tables import KeyTable, Strings, buckets_for, hash_strings
from onoma.index.packing import as_strings

KEYS = st.integers(0, 2**64 - 1) | st.sampled_from([0, 1, 2**32, 2**63, 2**64 - 1])


@given(st.lists(KEYS), KEYS)
def test_a_key_table_gives_every_place_of_a_key(stored, other):
    stored.sort()
    keys = np.array(stored, np.uint64)
    table = KeyTable(keys, buckets_for(keys))
    for key in (*stored, other):
        assert list(table.places(key)) == [n for n, held in enumerate(stored) if held == key]


@given(st.lists(texts(max_size=5)))
def test_packed_strings_come_back_unchanged(strings):
    packed = as_strings(strings)
    assert [packed[n] for n in range(len(packed))] == strings


@pytest.mark.parametrize("ends", [[0, 9], [-1, 2], [2, 1], [0]])
def test_a_string_outside_its_table_is_not_read(ends):
    with pytest.raises(IndexError):
        Strings(np.zeros(4, np.uint8), np.array(ends, np.int64))[0]


def test_hashes_never_change_since_stored_classifiers_hold_them():
    assert hash_strings(["", "NCBIGene:672", "β"]).tolist() == [
        0x8E0839C562050FDE,
        0x795D50273CC43CAE,
        0x7B88D47761B67017,
    ]
