"""Parquet results: a row for each mention, or for each match."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from onoma.documents import rows
from onoma.documents.characters import encodable
from onoma.documents.protocol import Annotated, Lookup, Provenance
from onoma.errors import MissingExtraError

try:
    import pyarrow
    import pyarrow.parquet
except ImportError as missing:
    raise MissingExtraError("Writing Parquet", "parquet") from missing

_TYPES = {"start": "int64", "end": "int64", "score": "float64"}
_ROW_GROUP = 50_000


def write_annotations(results: Iterable[Annotated], out: BinaryIO, provenance: Provenance) -> None:
    _write(out, rows.MENTION_COLUMNS, rows.mention_rows(results), provenance)


def write_lookups(results: Iterable[Lookup], out: BinaryIO, provenance: Provenance) -> None:
    _write(out, rows.LOOKUP_COLUMNS, rows.lookup_rows(results), provenance)


def _write(
    out: BinaryIO,
    header: Sequence[str],
    body: Iterator[Sequence[rows.Cell]],
    provenance: Provenance,
) -> None:
    schema = pyarrow.schema(
        [(name, _TYPES.get(name, "string")) for name in header],
        {"onoma.model": encodable(provenance.model), "onoma.fingerprint": provenance.fingerprint},
    )
    with pyarrow.parquet.ParquetWriter(out, schema) as writer:
        while group := list(islice(body, _ROW_GROUP)):
            columns = [
                [encodable(cell) if isinstance(cell, str) else cell for cell in column]
                for column in zip(*group, strict=True)
            ]
            writer.write_batch(pyarrow.record_batch(columns, schema=schema))
