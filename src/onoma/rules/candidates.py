"""Turns the differences between synonyms into the rules worth trying, and keeps out unsafe ones.

Rules also meet running text, which a dictionary's own counts cannot vouch for. So none may
change a number, drop a letter that tells members of a family apart, or swap two symbols.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from onoma._kernel.rules.tally import difference
from onoma.rules.rule import Kind, Rule
from onoma.rules.word_swaps import Swap

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_COUNTING = "one two three four five six seven eight nine ten"
_ORDINAL = "first second third fourth fifth sixth seventh eighth ninth tenth"
_GREEK_WORDS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_NUMBERS = {
    word: str(number)
    for series in (_ROMAN, _COUNTING, _ORDINAL)
    for number, word in enumerate(series.split(), 1)
}
_GREEK = frozenset(_GREEK_WORDS.split())

_LONG_WORD = 4
_LONGEST_ENDING = 4
_LONGEST_SPELLING = 2
# A difference seen once is a fact about one concept, not a habit of the dictionary.
_LEAST_SEEN = 2

Words = Sequence[str]
Edit = tuple[Kind, str, str]


def ranked_candidates(swaps: Iterable[Swap]) -> Iterator[Rule]:
    """Word, ending and spelling rules, the most often suggested first."""
    counts: Counter[Edit] = Counter()
    for one, other, count in swaps:
        if count >= _LEAST_SEEN:
            old, new = (one, other) if (len(one), one) > (len(other), other) else (other, one)
            counts["word", old, new] = count
        if " " not in one + other:
            # Each pair of words counts once: a habit of spelling shows in many words.
            for edit in _letter_edits(one, other):
                counts[edit] += 1
    frequent = sorted((-count, edit) for edit, count in counts.items() if count >= _LEAST_SEEN)
    for _, (kind, old, new) in frequent:
        if kind != "word" or _is_safe(old.split(" "), new.split(" ") if new else []):
            yield Rule(old, new, kind=kind)


def _numbers(words: Words) -> list[str]:
    return [_NUMBERS.get(word, word) for word in words if word.isdigit() or word in _NUMBERS]


def _letters(words: Words) -> Counter[str]:
    return Counter(
        word[0] for word in words if (len(word) == 1 or word in _GREEK) and not _numbers((word,))
    )


def _is_safe(old: Words, new: Words) -> bool:
    if _numbers(old) != _numbers(new) or any(word.isdigit() for word in old):
        return False
    if _letters(old) - _letters(new) or _letters(new) - Counter(word[0] for word in old):
        return False
    if not _GREEK.intersection(new) <= set(old):
        return False
    return len(" ".join(old)) >= _LONG_WORD or not new or bool(_numbers(old))


def _letter_edits(one: str, other: str) -> Iterator[Edit]:
    if min(len(one), len(other)) < _LONG_WORD or _numbers((one, other)):
        return
    start, old, new = difference(one, other)
    word = max(one, other, key=lambda word: (len(word), word))
    if set(old + new) <= set("ivx"):
        return
    before, after = word[:start][-1:], word[start + len(old) :]
    if len(after) <= 1:
        if start >= _LONG_WORD and len(old + after) <= _LONGEST_ENDING:
            yield "ending", old + after, new + after
            yield "ending", before + old + after, before + new + after
    elif len(old) <= _LONGEST_SPELLING:
        # A neighbouring letter makes `ae` -> `e` of what would be the loss of every `a`.
        yield "spelling", old + after[0], new + after[0]
        if before:
            yield "spelling", before + old, before + new
