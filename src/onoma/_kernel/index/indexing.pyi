from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from onoma._kernel.base.tables import Strings
from onoma._kernel.rules.rewrite import Rewriter

_Array = NDArray[Any]

def describe_names(
    spellings: Strings, statuses: _Array, rewriter: Rewriter, bloom: _Array
) -> tuple[_Array, _Array, _Array, _Array, _Array, _Array]: ...
def describe_words(words: Sequence[str]) -> _Array: ...
def word_order_keys(
    names: _Array, name_words: _Array, words: _Array, word_keys: _Array, bloom: _Array
) -> tuple[_Array, _Array]: ...
def pair_keys(first: _Array, second: _Array) -> _Array: ...
def loose_key(name: str) -> int: ...
def id_keys(ids: Sequence[str]) -> _Array: ...
