"""Ids that a spreadsheet or a data frame took for numbers."""

import re
from collections.abc import Iterable
from decimal import Decimal

_FLOAT = re.compile(r"\d+\.0")
# One point is a decimal point, as in ICD-9, and several are not.
_GROUPED = re.compile(r"\d{1,3}(?:(?:[,\s]\d{3})+|(?:\.\d{3}){2,})")
_GROUPED_BY_A_POINT = re.compile(r"\d{1,3}\.\d{3}")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d+")
# Java, and so Spark, writes every digit but the last zeros, and no plus sign.
_SCIENTIFIC = re.compile(r"\d(?:[.,](\d{1,15}))?[Ee]\+(\d\d?)|\d\.\d{1,9}E[789]")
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
    id = _unrounded(id) or id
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
    if "+" in id and _ROUNDED.fullmatch(id) and not _unrounded(id):
        return f"a spreadsheet has rounded the id to {id}. Type it as text."
    return None


def _unrounded(id: str) -> str | None:
    """A whole number in scientific notation, if that has kept all of its digits."""
    found = _SCIENTIFIC.fullmatch(id)
    if not found or len(found[1] or "") < int(found[2] or 0):
        return None
    number = Decimal(id.replace(",", "."))
    return str(int(number)) if number == int(number) else None
