"""Texts that repeat what a matcher might look back or ahead for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, cycle, repeat


def awkward_texts(symbols: Sequence[str], names: Sequence[str]) -> dict[str, Callable[[int], str]]:
    """For each kind, what makes a text of a given length. `names` are the `symbols` in full."""

    def same(piece: str) -> Callable[[int], str]:
        return lambda length: _filled(repeat(piece), length)

    def varied(pattern: str) -> Callable[[int], str]:
        def pieces() -> Iterator[str]:
            for n, symbol, name in zip(count(1), cycle(symbols), cycle(names)):
                yield pattern.format(n=n, symbol=symbol, name=name)

        return lambda length: _filled(pieces(), length)

    return {
        "one gene symbol": same("BRCA1 "),
        "one ambiguous symbol": same("p40, "),
        "one symbol, unspaced": same("TP53"),
        "one letter": same("a"),
        "one digit": same("1"),
        "one Greek letter": same("α"),
        "one accent": same("\u0301"),
        "one word of many names": same("protein "),
        "single letters": same("A "),
        "spaces": same(" "),
        "hyphens": same("-"),
        "hyphenated symbols": same("IL-2-"),
        "opening brackets": same("("),
        "closing brackets": same(")"),
        "empty brackets": same("()[]"),
        "nested brackets": lambda n: _filled(repeat("TNF ("), n * 5 // 6) + ")" * (n // 6),
        "unclosed brackets": same("kinase (AB "),
        "unopened brackets": same("kinase AB) "),
        "one definition": same("tumor necrosis factor (TNF) "),
        "one definition, reversed": same("TNF (tumor necrosis factor) "),
        "many definitions": varied("{name} ({symbol}) binds {symbol}. "),
        "many unlisted definitions": varied("tumor necrosis factor {n} (TNF{n}) and TNF{n}. "),
        "one abbreviation, redefined": varied("tumor {name} factor (TF). TF "),
        "one list of numbers": lambda n: "SMAD1" + _filled(repeat(", 2, 3 and 4"), n - 5),
        "one list of slashes": lambda n: "ERK1" + _filled(repeat("/2"), n - 4),
        "one list of words": lambda n: _filled(repeat("breast, ovarian and "), n - 7) + " cancer",
        "many short lists": same("SMADs 1, 5 and 8, BRCA1/2, IL-1-9; "),
        "one list of symbols": varied("{symbol}, "),
        "one list of names": varied("{name}, "),
        "numbered symbols": varied("ZNF{n} "),
        "species": same("mouse human rat p53 "),
        "short sentences": same("Tp53. "),
    }


def _filled(pieces: Iterable[str], length: int) -> str:
    parts, size = [], 0
    for piece in pieces:
        parts.append(piece)
        size += len(piece)
        if size >= length:
            break
    return "".join(parts)[:length]
