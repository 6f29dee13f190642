"""Reading format 1, which holds the same tables as today's in more room."""

import numpy as np

from onoma._kernel.index.lexicon import NAME, WORD
from onoma.index.packing import Array, Arrays, pack_directory, unpack_strings
from onoma.storage.container import Container

_HASHES = ("concept", "exact", "folded", "cased", "loose", "bag", "decisive", "first_word")
_MARKS = ("word_count", "holds", "status", "style")
_NAME = np.dtype([*((name, "<u4") for name in _HASHES), *((name, "u1") for name in _MARKS)])
_KEYWORD = np.dtype([("group", "<i4"), ("weight", "<f4")])


def upgraded(container: Container, *, with_index: bool) -> Container:
    """What changes is copied into memory. The rest stays mapped."""
    sections = {"catalog": _catalog(container.section("catalog"))}
    if with_index:
        sections["index"] = _index(container.section("index"))
    arrays = {k: v for k, v in container.arrays.items() if k.partition(".")[0] not in sections}
    arrays |= {f"{name}.{k}": v for name, part in sections.items() for k, v in part.items()}
    return Container(container.header, arrays)


def _catalog(old: Arrays) -> dict[str, Array]:
    """Each concept's name was stored a second time."""
    spellings, bounds = unpack_strings("spellings", old), old["first_names"].tolist()
    places = bounds[:-1]
    for n, name in enumerate(unpack_strings("preferred", old).tolist()):
        while spellings[places[n]] != name:
            places[n] += 1
    new = {name: array for name, array in old.items() if not name.startswith("preferred")}
    return new | {"preferred_names": np.array(places, np.uint32)}


def _index(old: Arrays) -> dict[str, Array]:
    new = dict(old)
    del new["key_buckets"], new["id_buckets"]
    new |= pack_directory("keys", new.pop("keys"), new.pop("key_names"))
    new |= pack_directory("ids", new.pop("id_keys"), new.pop("id_values"))
    records = old["names"].view(_NAME)
    names = np.empty(len(records), NAME)
    for field in (*_HASHES, *_MARKS):
        names[field] = records[field]
    keywords = new.pop("traits").view(_KEYWORD)
    weights = np.zeros(len(old["words"].view(WORD)), np.float32)
    weights[keywords["group"]] = keywords["weight"]
    groups = np.ascontiguousarray(keywords["group"])
    return new | {"names": names.view(np.uint8), "keywords": groups, "keyword_weights": weights}
