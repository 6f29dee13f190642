from typing import Any

from numpy.typing import NDArray

WORDING_SLOTS: int

def wording(text: str) -> tuple[NDArray[Any], float]: ...
