"""Comma-separated results: a row for each mention, or for each match."""

from collections.abc import Iterable
from typing import BinaryIO

from onoma.documents import rows
from onoma.documents.protocol import Annotated, Lookup, Provenance


def write_annotations(results: Iterable[Annotated], out: BinaryIO, provenance: Provenance) -> None:
    rows.write_delimited(out, rows.MENTION_COLUMNS, rows.mention_rows(results), ",")


def write_lookups(results: Iterable[Lookup], out: BinaryIO, provenance: Provenance) -> None:
    rows.write_delimited(out, rows.LOOKUP_COLUMNS, rows.lookup_rows(results), ",")
