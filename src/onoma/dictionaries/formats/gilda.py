"""Gilda's table of terms."""

from collections.abc import Iterator

from onoma.dictionaries.cells import named_rows, whole_number
from onoma.dictionaries.identifiers import curie
from onoma.dictionaries.protocol import Entry, Name, Record, Source
from onoma.dictionaries.species import species_of

COLUMNS = ("text", "db", "id", "entry_name", "status", "organism", "source_db", "source_id")


def recognise(source: Source) -> bool:
    return source.has_columns(*COLUMNS[:4])


def read(source: Source) -> Iterator[Record]:
    for line, cells in named_rows(source, COLUMNS[:4], COLUMNS[4:]):
        text, database, local, name, status, organism, source_database, source_id = cells
        if not (database and local):
            source.reject("a term needs both a db and an id.", line)
            continue
        names: list[Name] = [
            (name, "preferred"),
            (text, "former" if status in ("former_name", "previous") else "synonym"),
        ]
        xrefs = [curie(source_database, source_id)] if source_database and source_id else []
        taxon = whole_number(organism)
        yield Entry(
            curie(database, local), names, line, xrefs=xrefs, taxon=taxon and species_of(taxon)
        )
