"""Results as rows, and rows as delimited text in which no cell turns into a formula."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from onoma.documents.characters import encodable
from onoma.documents.protocol import Annotated, Lookup
from onoma.records import outcome

Cell = str | int | float | None

MENTION_COLUMNS = ("document", "start", "end", "text", "id", "name", "score")
LOOKUP_COLUMNS = ("query", "id", "name", "synonym", "score", "via", "status")

_FORMULA = re.compile(r"\s*+(?:=.|[-+@].*?\w)", re.DOTALL)
_SIGNED_NUMBER = re.compile(r"\s*+[-+](?:[\d., ]++(?:e[-+]?\d+)?%?|inf)\s*", re.IGNORECASE)


def mention_rows(results: Iterable[Annotated]) -> Iterator[Sequence[Cell]]:
    for document, annotation in results:
        for m in annotation.mentions:
            yield document.id, m.start, m.end, m.text, m.id, m.name, round(m.score, 4)


def lookup_rows(results: Iterable[Lookup]) -> Iterator[Sequence[Cell]]:
    """A row for each match, and one for a query that has none."""
    for query, matches in results:
        verdict = outcome(matches)
        for m in matches:
            yield query, m.id, m.name, m.synonym, round(m.score, 4), m.via, verdict
        if not matches:
            yield query, None, None, None, None, None, verdict


def looks_like_formula(text: str) -> bool:
    """Whether a spreadsheet would compute this cell. `-5`, `-` and `+/-` are left in peace."""
    return bool(_FORMULA.match(text)) and not _SIGNED_NUMBER.fullmatch(text)


class DelimitedWriter:
    """Writes CSV or TSV rows. `escaped` counts the cells that got a leading apostrophe."""

    def __init__(self, out: BinaryIO, separator: str, *, line_end: str = "\n") -> None:
        self.escaped = 0
        self._out = out
        self._line_end = line_end
        self._csv = csv.writer(self, delimiter=separator)

    def write(self, line: str) -> None:
        # The csv module quotes a lone carriage return only if its own line end holds one.
        self._out.write((encodable(line[:-2]) + self._line_end).encode())

    def write_row(self, row: Iterable[Cell]) -> None:
        cells = list(row)
        for position, cell in enumerate(cells):
            if isinstance(cell, str) and looks_like_formula(cell):
                cells[position] = "'" + cell
                self.escaped += 1
        self._csv.writerow(cells)


def write_delimited(
    out: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str
) -> None:
    writer = DelimitedWriter(out, separator)
    rows = iter(rows)
    # An input that cannot be read fails here, before a header suggests an empty result.
    first = next(rows, None)
    writer.write_row(header)
    if first is not None:
        writer.write_row(first)
    for row in rows:
        writer.write_row(row)
