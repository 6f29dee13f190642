"""Counting the words of ordinary abstracts. No development split is read."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import onoma
from onoma._kernel.text.tokens import split

FEWEST_ABSTRACTS = 2
SOURCES = ("corpora/*/train.pubtator*", "corpora/weak-human/*.gz", "formats/pubmed/*.xml.gz")


def word_counts(data: Path) -> str:
    """A line with the number of abstracts, then `word TAB abstracts` lines."""
    paths = sorted(path for pattern in SOURCES for path in data.glob(pattern))
    texts = {d.id: d.text for d in onoma.read_documents(paths) if len(d.text) > 300}
    counts = Counter(word for text in texts.values() for word in set(_words(text)))
    rows = sorted(item for item in counts.items() if item[1] >= FEWEST_ABSTRACTS)
    return "".join(f"{word}\t{count}\n" for word, count in [("abstracts", len(texts)), *rows])


def _words(text: str) -> Iterator[str]:
    """Each word in lower case, in capitals or capitalized. A sentence's first capital goes."""
    for word, start, end in split(text):
        if not word.isascii() or (word.isdigit() and len(word) > 2):
            continue
        written = text[start:end]
        if written.isupper():
            yield word.upper()
        elif written.istitle() and start > 1 and text[start - 2] not in ".:?":
            yield word.title()
        else:
            yield word
