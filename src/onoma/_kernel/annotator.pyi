from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from onoma._kernel.evidence import Memory
from onoma._kernel.forest import Forest
from onoma._kernel.lexicon import Lexicon
from onoma._kernel.workspace import Scope
from onoma.records import Annotation, Mention

_Array = NDArray[Any]
POLICIES: tuple[str, ...]

class Annotator:
    def __init__(
        self,
        lexicon: Lexicon,
        memory: Memory,
        screen: Forest,
        first: Forest,
        second: Forest,
        *,
        cutoff: float,
        floor: float,
        slope: float,
        shift: float,
    ) -> None: ...
    def annotate(
        self, texts: Iterable[str], scope: Scope, least_logit: float, overlap: str
    ) -> list[Annotation]: ...
    def candidates(
        self, text: str, scope: Scope, least_logit: float, overlap: str
    ) -> tuple[list[tuple[Mention, int, bool]], _Array, _Array]: ...
    def examine(
        self, text: str, scope: Scope, *, weak: bool = False, exhaustive: bool = False
    ) -> tuple[_Array, _Array, _Array, _Array, _Array]: ...
