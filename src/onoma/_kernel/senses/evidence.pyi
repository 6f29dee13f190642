from enum import IntEnum
from typing import Any

from numpy.typing import NDArray

FEATURES: tuple[str, ...]
RIVALRY_FEATURES: tuple[str, ...]
PLACE_FEATURES: tuple[str, ...]
SITE_FEATURES: tuple[str, ...]
KEY_SCHEME: int
MOST_SPECIES: int

class Remembered(IntEnum):
    OF_FORM = 0
    OF_LINK = 1
    OF_CONCEPT = 2
    OF_TAXON = 3
    OF_MISSING = 4
    KINDS_REMEMBERED = 5

class Memory:
    def __init__(
        self,
        keys: NDArray[Any],
        tallies: NDArray[Any],
        context: NDArray[Any],
        likeness: NDArray[Any],
        taxa: NDArray[Any],
        wording: NDArray[Any],
        assumed_taxon: int,
    ) -> None: ...
