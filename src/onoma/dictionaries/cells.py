"""Reading the cells of published tables, whose columns are known by name."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from onoma.dictionaries.protocol import Source
from onoma.errors import InputError
from onoma.files.delimited import Row
from onoma.files.tables import Table

MAX_COUNT = 2**31 - 1

_NAMES = re.compile("synonym|alias", re.IGNORECASE)
_GROUPED = re.compile(r"(\d{1,3}(?:[,\s]\d{3}){1,3}|\d{1,10})(?:\.0)?")


def named_rows(
    source: Source, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[Row]:
    """Each row's trimmed cells of these columns, in this order. A missing column is empty."""
    table = source.table
    for name in required:
        if table.column(name) is None:
            problem = f"it has no column '{name}', which its format needs. Check --from."
            raise InputError(problem, source.path)
    positions = [table.column(name) for name in (*required, *optional)]
    others = (name.strip() for n, name in enumerate(table.header) if n not in positions)
    if unused := [name for name in others if _NAMES.search(name)]:
        source.notes.append(f"columns not used: {', '.join(unused)}")
    for line, cells in table:
        if is_comment(cells) or cells == table.header:
            continue
        if len(cells) > len(table.header):
            source.reject(too_wide(cells, table), line)
        else:
            yield line, ["" if n is None else cells[n].strip() for n in positions]


def is_comment(cells: list[str]) -> bool:
    """Whether a row is a remark. A name may begin with `#` too, but then has cells beside it."""
    return cells[0].startswith("#") and (cells[0].startswith(("# ", "##")) or not any(cells[1:]))


def too_wide(cells: list[str], table: Table) -> str:
    """What is wrong with a row that runs past its header."""
    return (
        f"the row has {len(cells)} cells and the header {len(table.header)}. "
        "Put quotation marks around a cell that holds the separator."
    )


def all_rows(table: Table) -> Iterator[Row]:
    """The rows of a table that has no header, without comments and empty rows."""
    rows = chain(table.above, [(table.header_line, table.header)], table)
    return (row for row in rows if any(map(str.strip, row[1])) and not is_comment(row[1]))


def parts(cell: str, separator: str = "|") -> list[str]:
    """The values in a cell that holds several."""
    return [part for part in map(str.strip, cell.split(separator)) if part] if cell else []


def whole_number(cell: str) -> int | None:
    """The count or taxon in a cell, or None if it is not one that a model can store."""
    if not (cell.isdecimal() and len(cell) <= 10):
        if not (written := _GROUPED.fullmatch(cell)):
            return None
        cell = "".join(filter(str.isdecimal, written[1]))
    return int(cell) if int(cell) <= MAX_COUNT else None
