"""Ids that a spreadsheet or a data frame took for numbers."""

import re
from collections.abc import Iterable

_FLOAT = re.compile(r"\d+\.0")
# One point is a decimal point, as in ICD-9, and several are not.
_GROUPED = re.compile(r"\d{1,3}(?:(?:[,\s]\d{3})+|(?:\.\d{3}){2,})")
_GROUPED_BY_A_POINT = re.compile(r"\d{1,3}\.\d{3}")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９", "0123456789")


def are_floats(column: Iterable[str]) -> bool:
    """Whether ids are written as 7157.0, as pandas does if one is missing.

    Beside other decimals, as in ICD-9, the point is part of the id.
    """
    ids = [cell.strip() for cell in column if any(map(str.isdecimal, cell))]
    return bool(ids) and all(map(_FLOAT.fullmatch, ids))


def plain_digits(id: str, *, is_float: bool = False) -> str:
    """A number as its database writes it. Any other id stays as it is."""
    if is_float and _FLOAT.fullmatch(id):
        id = id.removesuffix(".0")
    return id.translate(_FULL_WIDTH) if id.isdecimal() and not id.isascii() else id


def ungrouped(id: str) -> str:
    """Without thousands separators. Only for a cell that cannot be a list of ids."""
    return re.sub(r"\D", "", id) if _GROUPED.fullmatch(id) else id


def whole_id(id: str) -> str:
    """An id that is known to be a whole number, such as a PMID, however it was formatted."""
    if _GROUPED_BY_A_POINT.fullmatch(id):
        id = id.replace(".", "")
    return plain_digits(ungrouped(id), is_float=True)


def rounding_fault(id: str) -> str | None:
    """What to tell the user, if the id has lost its last digits for good."""
    if "+" in id and _ROUNDED.fullmatch(id):
        return f"a spreadsheet has rounded the id to {id}. Type it as text."
    return None
