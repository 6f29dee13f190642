"""A column of names to columns of answers, the same for every kind of data frame."""

import datetime
import math
from collections.abc import Iterable, Sequence

from onoma.documents.layout import Cell
from onoma.documents.sheets import ADDED_COLUMNS, answer_cells
from onoma.errors import InputError
from onoma.model import Model

SCORE = ADDED_COLUMNS.index("score")


def require_column(column: object, columns: Sequence[object]) -> int:
    """The position of the one column with this name."""
    positions = [position for position, name in enumerate(columns) if name == column]
    if len(positions) != 1:
        found = ", ".join(map(repr, columns))
        problem = "several columns" if positions else "no column"
        raise InputError(f"the frame has {problem} named {column!r} (found: {found}).")
    return positions[0]


def answer_columns(
    model: Model, values: Iterable[object], *, fuzzy: bool, threads: int | None
) -> list[list[Cell]]:
    """The cells of each added column. None, for a missing name, gives None in all of them."""
    terms = [None if value is None else _term(value) for value in values]
    distinct = [term for term in dict.fromkeys(terms) if term is not None]
    found = model.lookup_many(distinct, fuzzy=fuzzy, threads=threads)
    rows: dict[str | None, Sequence[Cell]] = {None: [None] * len(ADDED_COLUMNS)}
    rows.update(zip(distinct, map(answer_cells, found), strict=True))
    return [[rows[term][at] or None for term in terms] for at in range(len(ADDED_COLUMNS))]


def _term(value: object) -> str | None:
    """Reading a spreadsheet turns ids into floats and SEPT2 into a date; both are still found."""
    if isinstance(value, float):
        if math.isnan(value):
            return None
        return str(int(value) if value.is_integer() else value)
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    return str(value).strip()
