"""Rows of CSV and TSV text."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from onoma.errors import InputError
from onoma.records import MAX_TEXT_LENGTH

Row = tuple[int, list[str]]


def delimited_rows(
    lines: Iterable[tuple[int, str]], separator: str, bad: Callable[[InputError], None]
) -> Iterator[Row]:
    """Split numbered lines into rows numbered by their first line.

    Lines come with their line ends, which a quoted cell keeps as they were typed.
    Spreadsheets quote the cells of a TSV file and databases do not, so between tabs a quotation
    mark that opens no well-formed cell is plain text. In CSV it is a fault, given to `bad`.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_LENGTH))
    source = iter(lines)
    unread: deque[tuple[int, str]] = deque()

    def pull() -> tuple[int, str] | None:
        return unread.popleft() if unread else next(source, None)

    def continued(first: str, taken: list[tuple[int, str]]) -> Iterator[str]:
        yield first
        for following in iter(pull, None):
            taken.append(following)
            yield following[1]

    for number, line in iter(pull, None):
        if '"' in line:
            taken: list[tuple[int, str]] = []
            cells = _quoted_row(continued(line, taken), separator, _is_spaced(line, separator))
            if cells is not None:
                yield number, cells
                continue
            unread.extendleft(reversed(taken))
            if separator != "\t" and not line.startswith("#"):
                problem = (
                    "a quoted cell does not end where its cell ends. Put quotation marks "
                    'around the whole cell, and double ("") each one inside it.'
                )
                bad(InputError(problem, line=number))
                continue
        yield number, line.rstrip("\r\n").split(separator)


def _is_spaced(line: str, separator: str) -> bool:
    """Whether quoted cells were typed with a space after the separator, as in `a, "b"`."""
    if separator == "\t" or f'{separator} "' not in line:
        return False
    quoted_cell = f'(?:^|(?<={re.escape(separator)}))"(?:[^"]|"")*+"?'
    return f'{separator} "' in re.sub(quoted_cell, "", line)


def _quoted_row(lines: Iterator[str], separator: str, spaced: bool) -> list[str] | None:
    try:
        cells = next(csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=spaced))
    except csv.Error:
        return None
    # Two stray marks on different lines would swallow the rows between them.
    if separator == "\t" and any("\t" in cell and ("\n" in cell or "\r" in cell) for cell in cells):
        return None
    return cells
