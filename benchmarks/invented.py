"""A dictionary of any size, with the shapes of real gene, disease and chemical names.

Real concepts are copied as often as needed. Each copy puts a syllable of its own into the rarest
word of every name. Lengths, common words and the way that synonyms vary thus stay real, while
names stay distinct. The vocabulary grows in step with the names, which is harder than real life.
"""

import csv
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from onoma.dictionaries import read_dictionaries
from onoma.rules.measures import names_of

SOURCES = ("entrezGeneLexicon.list", "medic_06Jul2012.txt", "mesh-chemicals.tsv.gz")
_WORD = re.compile(r"[A-Za-z]+")
_SYLLABLES = [consonant + vowel for vowel in "aoiue" for consonant in "bdfgklmnprtvz"]


class Inventor:
    """A smaller dictionary is the beginning of a larger one."""

    def __init__(self, folder: Path) -> None:
        concepts = [c for name in SOURCES for c in read_dictionaries(folder / name).concepts]
        random.Random(0).shuffle(concepts)
        real = [names for names in map(names_of, concepts) if names]
        uses = Counter(_WORD.findall(" ".join(n for names in real for n in names).lower()))
        self._patterns = [[_cut(name, uses) for name in names] for names in real]

    def concepts(self, size: int) -> Iterator[tuple[str, list[str]]]:
        """Ids and their names, `size` names in all."""
        for copy in count():
            lower = _syllables(copy)
            for number, pattern in enumerate(self._patterns):
                names = [
                    start + (lower.upper() if capitals else lower) + end
                    for start, capitals, end in pattern[:size]
                ]
                yield f"MADE:{copy}{number:07}", names
                size -= len(names)
                if size <= 0:
                    return

    def write(self, size: int, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t")
            writer.writerow(("id", "name", "synonyms"))
            writer.writerows((i, names[0], "|".join(names[1:])) for i, names in self.concepts(size))


def _cut(name: str, uses: Counter[str]) -> tuple[str, bool, str]:
    """The name on each side of the middle of its rarest word, and whether that is in capitals."""
    word = min(_WORD.findall(name), key=lambda word: uses[word.lower()], default="")
    middle = name.index(word) + (len(word) + 1) // 2
    return name[:middle], word.isupper(), name[middle:]


def _syllables(copy: int) -> str:
    """Nothing for the first copy, so that real names are found in real text."""
    more, place = divmod(copy - 1, len(_SYLLABLES))
    return _syllables(more) + _SYLLABLES[place] if copy else ""
