"""Synonym lists as in BioCreative: an id and its names on each row, with no header or ranking."""

import re
from collections.abc import Iterator

from onoma.dictionaries.cells import all_rows, parts
from onoma.dictionaries.protocol import Entry, Record, Source

_ID = re.compile(r"(?=\D*\d)[^\s,;]{1,200}|[\w.]+:\S+")
_SYMBOL = re.compile(r"[A-Za-z][A-Za-z\d-]{1,9}")
_SERIAL = re.compile(r"\d{4}")
_WORD = re.compile(r"[A-Z]+|\d+")


def recognise(source: Source) -> bool:
    table = source.table
    first = table.header
    if source.options.columns or table.recognised or len(first) < 2:
        return False
    return bool(_ID.fullmatch(first[0].strip()))


def read(source: Source) -> Iterator[Record]:
    table = source.table
    for line, (identifier, *cells) in all_rows(table):
        names = [name for cell in cells for name in parts(cell)]
        if line < table.header_line and not (names and _ID.fullmatch(identifier.strip())):
            source.skip("title row")
        elif not names and " " in identifier.strip():
            source.reject("the row has no separator between its id and its names.", line)
        else:
            names.sort(key=_display_name(names).__ne__)
            yield Entry(identifier, [(name, "synonym") for name in names], line)


def _display_name(names: list[str]) -> str:
    """The upper-case symbol that the other names bear out best, or else the first name."""
    symbols = [n for n in names if _SYMBOL.fullmatch(n) and n[:1].isupper() and not n.istitle()]
    symbols += [n for n in names if _SYMBOL.fullmatch(n) and n.istitle() and n.isupper()]
    if len(symbols) < 2 or len(names) > 500:
        return (symbols or names or [""])[0]
    spelled = [_WORD.findall(name.upper()) for name in names]
    initials = [
        "".join(w if w.isdigit() else w[0] for w in words) for words in spelled if words[2:]
    ]
    joined = ["".join(words) for words in spelled]

    def support(symbol: str) -> tuple[bool, bool, float]:
        letters = set(symbol)
        agreement = sum(
            len(letters.intersection(other)) / len(letters.union(other))
            for other in initials
            if other[0] == symbol[0]
        )
        echoes = sum(name.startswith(symbol) for name in joined)
        return (
            not _SERIAL.search(symbol),
            symbol.isupper() and "-" not in symbol,
            agreement + echoes / 2,
        )

    return max(symbols, key=support)
