from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

def whole_words(source: str) -> list[tuple[int, int, int]]: ...
def word_keys(words: Sequence[str]) -> NDArray[Any]: ...
