"""An exhaustive twin of the kernel's scanner: it tries every span, and prunes none.

It defines the exact, case and loose tiers. For the rules and word order it finds what the
scanner should, give or take what pruning costs.
"""

from collections import defaultdict
from string import digits
from typing import NamedTuple

from reference.folding import fold
from reference.tokens import tokens

SPELLED = ("exact", "case", "loose")
MOST_TOKENS = 10


class Found(NamedTuple):
    start: int
    end: int
    id: str
    tier: str


def loose(name):
    """Letters and digits alone, with a space only where two numbers would run together."""
    return join([token.word for token in tokens(name)])


def join(words):
    key = ""
    for word in words:
        key += f" {word}" if key and key[-1] in digits and word[0] in digits else word
    return key


class Scanner:
    def __init__(self, concepts, rewrite=str):
        """`rewrite` applies the dictionary's rules to a folded name."""
        self.rewrite = rewrite
        self.names = defaultdict(list)
        for concept in concepts:
            synonyms = [synonym.text for synonym in concept.synonyms if synonym.status != "code"]
            for name in (concept.name, *synonyms):
                for key in self.keys(name, [token.word for token in tokens(name)], fold(name)):
                    self.names[key].append((concept.id, name))

    def keys(self, written, words, folded):
        return {
            "exact": written.strip(),
            "case": folded,
            "loose": join(words),
            "rules": self.rewrite(folded),
            "words": tuple(sorted(words)),
        }.items()

    def scan(self, text):
        """Each concept of each span, with the most precise tier that joins the two."""
        found = []
        for span in spans(text):
            start, end = span[0].start, span[-1].end
            folded = span[0].word + "".join(token.gap + token.word for token in span[1:])
            tiers = {}
            for tier, key in self.keys(text[start:end], [token.word for token in span], folded):
                for id, _ in self.names.get((tier, key), ()) if key else ():
                    tiers.setdefault(id, tier)
            found += [Found(start, end, id, tier) for id, tier in tiers.items()]
        return found


def spans(text):
    """Every run of whole words."""
    words = tokens(text)
    for first, token in enumerate(words):
        if first and token.gap in ("", "'"):
            continue
        for stop in range(first + 1, min(first + MOST_TOKENS, len(words)) + 1):
            if stop == len(words) or words[stop].gap:
                yield words[first:stop]
