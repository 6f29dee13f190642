"""Seeded dictionaries and labelled documents of invented names, with enough in them to learn.

Some names are used for other things, some concepts are rarely listed, some names are missing
from the dictionary, and some are shared. So training has reason to use all that it can store.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from onoma import Concept, Document, Span, Synonym

_SYLLABLES = [c + v + end for c in "bdfgklmnprstvz" for v in "aeiou" for end in ("", "l", "r")]
_SPECIES = {9606: ("human", "patient"), 10090: ("mouse", "murine"), 10116: ("rat",)}
_FAMILIES = 30
_GENE_HEADS = ("kinase", "receptor", "factor", "channel", "ligase")
_CONDITION_HEADS = ("syndrome", "tumor", "deficiency", "ulcer", "disease")
_GRADES = ("acute", "chronic", "familial")
_MEANT = (
    "Levels of {} were raised in the treated group.",
    "We found that {} is linked to slower growth.",
    "The role of {} remains unclear.",
    "A study of {} was begun last spring.",
    "Samples were screened for {} before treatment.",
    "These results show that {} can be detected early.",
)
_NOT_MEANT = (
    "Slides were washed in {} buffer overnight.",
    "Funding came from the {} foundation.",
    "Scores on the {} questionnaire were averaged.",
    "Images were taken with a {} camera.",
)


@dataclass(frozen=True, slots=True)
class _Thing:
    """`nickname` is in documents only. `listed` is how often labellers note the concept."""

    concept: Concept
    long: str
    short: str
    nickname: str
    listed: float


class World:
    """Genes of three species in numbered families, or else conditions in graded ones."""

    def __init__(self, *, genes: bool, seed: int = 1) -> None:
        self._genes, self._random = genes, random.Random(seed)
        self._families = [list(self._family(n)) for n in range(_FAMILIES)]
        self.concepts = [thing.concept for family in self._families for thing in family]

    def documents(self, count: int) -> list[Document]:
        return [self._document(str(n)) for n in range(count)]

    def terms(self, count: int) -> list[str]:
        things = (self._random.choice(self._random.choice(self._families)) for _ in range(count))
        return [self._spelling(thing) for thing in things]

    def _word(self) -> str:
        return "".join(self._random.sample(_SYLLABLES, 3))

    def _family(self, number: int) -> Iterator[_Thing]:
        pick = self._random.choice
        root = self._word() + ("in" if self._genes else "ic")
        head = pick(_GENE_HEADS if self._genes else _CONDITION_HEADS)
        for member, grade in enumerate(_GRADES, 1):
            if self._genes:
                long, short = f"{root} {head} {member}", f"{root[:3]}{head[0]}{member}".upper()
            else:
                long, short = f"{grade} {root} {head}", f"{grade[0]}{root[0]}{head[0]}".upper()
            shared = Synonym(pick("BDKMP") + pick("AEO") + "X", "related")
            if not self._genes and member > 1:
                # If most had a short symbol, it would count as a dictionary of genes.
                short, shared = f"{root} {head}, {grade}", Synonym(f"{root} illness", "related")
            nickname, listed = self._word() + "ex", pick((1, 1, 1, 0.9, 0.1))
            for taxon in list(_SPECIES)[: pick((1, 2, 3))] if self._genes else [None]:
                name, other = (short, long) if self._genes else (long, short)
                concept = Concept(
                    f"X:{number}{member}{taxon or ''}",
                    name if taxon in (None, 9606) else name.capitalize(),
                    (Synonym(other, "official" if self._genes else "synonym"), shared),
                    parents=(f"X:{number}{member - 1}",) * (member > 1 and not self._genes),
                    taxon=taxon,
                    popularity=self._random.randrange(500) if self._genes else None,
                )
                yield _Thing(concept, long, short, nickname, listed)

    def _spelling(self, thing: _Thing) -> str:
        long, short = thing.long, thing.short
        words = long.split()
        usual = [long, long, short, short, thing.nickname, thing.concept.synonyms[1].text]
        varied = [
            long.title(),
            short.lower(),
            f"{short[:-1]}-{short[-1]}",
            " ".join(words[:2]) + "s" if self._genes else f"{long}s".replace("ys", "ies"),
            " ".join([words[1], words[0], words[2]]),
            long[:4] + long[5:],
        ]
        return self._random.choice(usual * 2 + varied)

    def _phrases(self, family: list[_Thing], taxon: int) -> Iterator[tuple[str, list[_Thing]]]:
        """What one document says of one family, with the things that each phrase names."""
        own = [thing for thing in family if thing.concept.taxon in (None, taxon)]
        if not own:
            return
        thing, roll = self._random.choice(own), self._random.random()
        if roll < 0.3:
            initials = "".join(word[0] for word in thing.long.split()).upper()
            short = self._random.choice((thing.short, initials))
            yield f"{thing.long} ({short})", [thing]
            yield short, [thing]
        elif roll < 0.45 and len(own) > 1:
            first, second = own[:2]
            if self._genes:
                link = self._random.choice((" and ", "/"))
                yield first.short + link + second.short[-1], [first, second]
            else:
                yield f"{first.long.split()[0]} and {second.long}", [first, second]
        else:
            for _ in range(self._random.choice((1, 1, 2))):
                yield self._spelling(thing), [thing]

    def _document(self, id: str) -> Document:
        pick = self._random.choice
        taxon = pick((9606, *_SPECIES))
        text = f"We examined {pick(_SPECIES[taxon])} tissue."
        spans = []
        for family in self._random.sample(self._families, 3):
            if self._random.random() < 0.3:
                text += " " + pick(_NOT_MEANT).format(self._spelling(pick(family)))
                continue
            doubt = self._random.random()
            for phrase, things in self._phrases(family, taxon):
                before, after = pick(_MEANT).split("{}")
                start = len(text) + 1 + len(before)
                text += f" {before}{phrase}{after}"
                if ids := tuple(thing.concept.id for thing in things if doubt < thing.listed):
                    spans.append(Span(start, start + len(phrase.partition(" (")[0]), ids))
        return Document(id, text, tuple(spans))
