"""A conditional random field that marks mentions without the help of any dictionary."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pycrfsuite

from onoma._kernel.fold import fold
from onoma.matching.pattern_names import TOKEN

BEGIN, INSIDE, OUTSIDE = "B", "I", "O"

# The tagger's work space grows with a sequence, and text without full stops has no other limit.
_LONGEST_SENTENCE = 500
_AFFIXES = (2, 3, 4)
_WINDOW = (-2, -1, 1, 2)

Token = re.Match[str]


def sentences(text: str) -> Iterator[list[Token]]:
    """The tokens of a text, in the sequences that are tagged one at a time."""
    tokens: list[Token] = []
    for token in TOKEN.finditer(text):
        ended = tokens and tokens[-1][0] == "." and tokens[-1].end() < token.start()
        if (ended and token[0][0].isupper()) or len(tokens) == _LONGEST_SENTENCE:
            yield tokens
            tokens = []
        tokens.append(token)
    if tokens:
        yield tokens


def describe(tokens: Sequence[Token]) -> list[list[str]]:
    """Each token's features: its spelling, and the words and shapes around it."""
    spellings = [_spelling(token[0]) for token in tokens]
    rows = []
    for position, (word, shape) in enumerate(spellings):
        row = ["bias", f"word={word}", f"shape={shape}", f"length={min(len(word), 8)}"]
        for size in _AFFIXES:
            if len(word) > size:
                row += [f"prefix={word[:size]}", f"suffix={word[-size:]}"]
        for step in _WINDOW:
            if 0 <= position + step < len(tokens):
                other, other_shape = spellings[position + step]
                row += [f"word{step:+}={other}", f"shape{step:+}={other_shape}"]
        if position and tokens[position - 1].end() == tokens[position].start():
            row.append(f"joined={spellings[position - 1][1]}|{shape}")
        rows.append(row)
    return rows


@lru_cache(maxsize=2**16)
def _spelling(token: str) -> tuple[str, str]:
    if not token.isprintable():
        return "?", "?"
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in token
    )
    return fold(token), re.sub(r"(.)\1{2,}", r"\1\1", "".join(kinds))


class Tagger:
    """Opens the bytes of a trained CRFsuite model."""

    def __init__(self, trained: bytes) -> None:
        # CRFsuite reads from this buffer for as long as it is open, and keeps state as it tags.
        self._trained = trained
        self._lock = threading.Lock()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(trained)

    def mentions(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each mention."""
        found: list[tuple[int, int]] = []
        for tokens in sentences(text):
            features = describe(tokens)
            with self._lock:
                tags = self._tagger.tag(features)
            previous = OUTSIDE
            for token, tag in zip(tokens, tags, strict=True):
                if tag == INSIDE and previous != OUTSIDE:
                    found[-1] = (found[-1][0], token.end())
                elif tag != OUTSIDE:
                    found.append(token.span())
                previous = tag
        return found
