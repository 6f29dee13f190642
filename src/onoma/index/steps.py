"""The story of one lookup: the keys that a name becomes, and why it ended as it did."""

from collections.abc import Sequence

from onoma._kernel.text.fold import fold
from onoma._kernel.text.tokens import split
from onoma.index.dates import symbols_behind
from onoma.index.index import Index
from onoma.records import Match, Step, outcome

_WAYS = {
    "override": "an override forces it",
    "id": "it is an id of the concept",
    "exact": "it is a name in the dictionary",
    "case": "it differs from a name only in case, accents or the form of a character",
    "loose": "it has the same letters and digits as a name",
    "rules": "the learned rules rewrite it as they do a name",
    "words": "it has the same words as a name, apart from their order and endings",
    "similar": "it differs from a name only in words that this dictionary swaps or leaves out",
    "kin": "it differs from a name in one word that this dictionary sometimes swaps or drops",
    "partial": "it is one word away from a name with the same numbers",
    "affix": "it is a name once a species letter or a final p is taken off",
    "date": "it reads as a symbol that a spreadsheet turned into a date",
    "fuzzy": "no name has its keys, but one shares its rare words, with the same numbers",
}


def steps_of(index: Index, term: str, matches: Sequence[Match], *, fuzzy: bool) -> tuple[Step, ...]:
    """Each tier up to the last that found something, with the names that it found."""
    folded = fold(term)
    words = [word for word, _, _ in split(term)]
    keys = {"exact": term.strip(), "case": folded, "loose": "".join(words)}
    keys["rules"] = index.rewriter.rewrite(folded)
    keys["words"] = keys["similar"] = " ".join(sorted(words))
    if symbols := symbols_behind(term):
        keys["date"] = " ".join(symbols)
    if fuzzy:
        keys["fuzzy"] = " ".join(words)
    found = {match.via for match in matches}
    steps = [
        Step(tier, keys.get(tier, folded), tuple(m.synonym for m in matches if m.via == tier))
        for tier in _WAYS
        if tier in keys or tier in found
    ]
    while matches and not steps[-1].names:
        steps.pop()
    return tuple(steps)


def reason_for(
    term: str, matches: Sequence[Match], nearest: Sequence[Match], *, fuzzy: bool, hidden: bool
) -> str:
    """`hidden` says that the name has matches which a filter or an override removed."""
    if matches:
        doubt = " Other concepts come close, so it is ambiguous." * (
            outcome(matches) == "ambiguous"
        )
        return f"Matched because {_WAYS[matches[0].via]}.{doubt}"
    if hidden:
        return "No match: the filters or overrides in force remove every concept with this name."
    if not term.strip():
        return "No match: the name is empty."
    if not nearest:
        return "No match: no name in the dictionary has its keys, or enough of its words."
    if not fuzzy:
        return "No match: no name has its keys, and fuzzy search is off."
    if _numbers(term) != _numbers(nearest[0].synonym):
        return "No match: the nearest name has other numbers, which fuzzy search never changes."
    return "No match: the nearest names are too unlike it, or it is too short for fuzzy search."


def _numbers(name: str) -> set[str]:
    return {word for word, _, _ in split(name) if word.isdigit()}
