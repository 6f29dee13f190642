"""The bytes of a model file."""

import json
import os
import struct
import zlib

import numpy as np
import pytest

from onoma import ModelError
from onoma.storage.container import FORMAT_VERSION, MAGIC, Container, map_file, parse

ARRAYS = {
    "odd": np.arange(3, dtype=np.uint8),
    "table": np.arange(6, dtype=np.float32).reshape(2, 3).T,
    "empty": np.empty((0, 4), np.int64),
    "flags": np.array([True, False]),
}
DATA = b"".join(Container({"note": "β\ud800"}, ARRAYS).chunks())


def sealed(header, body=bytes(64)):
    """A file with any header, and a checksum that fits."""
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    sizes = struct.pack("<QQQ", FORMAT_VERSION, len(text), 36 + len(text) + len(body))
    data = MAGIC + sizes + text + body
    return data + struct.pack("<I", zlib.crc32(data))


def test_arrays_come_back_as_aligned_read_only_views_of_the_file(tmp_path):
    (tmp_path / "file").write_bytes(DATA)
    container = map_file(tmp_path / "file")
    assert container.header == {"note": "β\ud800"}
    assert container.arrays.keys() == ARRAYS.keys()
    for name, array in container.arrays.items():
        np.testing.assert_array_equal(array, ARRAYS[name], strict=True)
        assert not array.flags.writeable
        assert not array.size or array.ctypes.data % (8 if os.name == "nt" else 64) == 0


def test_the_order_in_which_arrays_are_given_does_not_change_the_bytes():
    assert b"".join(Container({"note": "β\ud800"}, dict(reversed(ARRAYS.items()))).chunks()) == DATA


def test_objects_cannot_be_stored():
    with pytest.raises(TypeError, match="cannot be stored"):
        list(Container({}, {"objects": np.array([print])}).chunks())


def test_a_file_cut_at_any_byte_is_refused_as_cut():
    for size in range(1, len(DATA)):
        with pytest.raises(ModelError, match="cut short"):
            parse(DATA[:size], "file")


def test_a_change_to_any_byte_is_noticed():
    for place in range(len(DATA)):
        with pytest.raises(ModelError):
            parse(DATA[:place] + bytes([DATA[place] ^ 1]) + DATA[place + 1 :], "file")


@pytest.mark.parametrize(
    "fault",
    [
        {"type": "|O"},
        {"type": ["<u8"]},
        {"shape": [9]},
        {"shape": [-1]},
        {"shape": [2**70]},
        {"shape": [1.0]},
        {"offset": -64},
        {"offset": 1},
        {"offset": 640},
    ],
    ids=str,
)
def test_an_array_must_be_of_numbers_and_lie_inside_the_file(fault):
    place = {"type": "<u8", "shape": [8], "offset": 0}
    assert parse(sealed({"arrays": {"a": place}}), "file").arrays["a"].tolist() == [0] * 8
    with pytest.raises(ModelError, match="not valid"):
        parse(sealed({"arrays": {"a": place | fault}}), "file")


@pytest.mark.parametrize("header", [b"", b"\xff", b"[]", b"{}", b"[" * 10**5], ids=range(5))
def test_a_header_that_onoma_did_not_write_is_refused(header):
    with pytest.raises(ModelError, match="not valid"):
        parse(sealed(header), "file")
