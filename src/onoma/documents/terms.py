"""The names to look up: the lines of a text file, or a column of a table."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from onoma.documents.reading import warn_of_unread
from onoma.errors import InputError
from onoma.files.delimited import Row
from onoma.files.streams import ReadOptions, StrPath, display_name, numbered_lines
from onoma.files.tables import Table, header_key, open_table, table_format
from onoma.records import MAX_NAME_LENGTH

TERM_COLUMNS = (
    *("term", "terms", "query", "name", "names", "mention", "text"),
    *("gene", "genes", "gene name", "protein"),
    *("symbol", "gene symbol", "hgnc symbol", "approved symbol", "official symbol"),
    *("disease", "diseases", "chemical", "drug", "phenotype"),
)


@dataclass(frozen=True, slots=True)
class TermColumn:
    """The column of names in an open table. A bare list of names has no header."""

    table: Table
    position: int
    has_header: bool

    def rows(self) -> Iterator[Row]:
        """Every row that may hold a name, empty ones too."""
        table = self.table
        first = [] if self.has_header else [(table.header_line, table.header)]
        return chain(first, table.rows(keep_empty=True))


@contextmanager
def open_term_column(
    path: StrPath, column: str | None, sheet: str | None, options: ReadOptions
) -> Iterator[TermColumn]:
    with open_table(
        path,
        wanted=[column] if column else TERM_COLUMNS,
        sheet=sheet,
        format=options.format,
        encoding=options.encoding,
        on_bad=options.on_bad,
    ) as table:
        if not table.header:
            raise InputError("the table is empty.", table.path)
        if column:
            yield TermColumn(table, table.require(column, holding="names", option="--column"), True)
            return
        usual = set(map(header_key, TERM_COLUMNS))
        filled = [at for at, name in enumerate(table.header) if name.strip()]
        named = [at for at in filled if header_key(table.header[at]) in usual]
        if len(named or filled) != 1:
            found = ", ".join(table.header[at].strip()[:40] for at in filled[:30])
            problem = f"cannot tell which column holds the names (found: {found})."
            raise InputError(f"{problem} Name it with --column.", table.path)
        yield TermColumn(table, (named or filled)[0], has_header=bool(named))


def checked_term(text: str, path: StrPath, line: int, options: ReadOptions) -> str:
    """The name, or nothing in place of one that is skipped, so that later rows stay in place."""
    if len(text) <= MAX_NAME_LENGTH:
        return text
    problem = f"the name is longer than the limit, {MAX_NAME_LENGTH:,} characters."
    options.reject(
        InputError(f"{problem} To find names in text, annotate it.", display_name(path), line)
    )
    return ""


def read_terms(
    path: StrPath,
    *,
    column: str | None = None,
    sheet: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    on_bad: Callable[[InputError], None] | None = None,
) -> Iterator[str]:
    """A name for each line of a text file, blank ones too, or for each filled row of a table."""
    options = ReadOptions(format, encoding, on_bad)
    if format == "text" or not (format or column or table_format(path)):
        for line, text in numbered_lines(path, encoding):
            yield checked_term(text, path, line, options)
        return
    with open_term_column(path, column, sheet, options) as names:
        for line, cells in names.rows():
            if any(map(str.strip, cells)):
                yield checked_term(cells[names.position].strip(), path, line, options)
        warn_of_unread(Counter(names.table.unread_sheets()))
