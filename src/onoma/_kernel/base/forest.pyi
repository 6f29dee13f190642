from typing import Any

from numpy.typing import NDArray

DEPTH: int
LANES: int

class Forest:
    width: int
    def __init__(
        self, features: NDArray[Any], thresholds: NDArray[Any], leaves: NDArray[Any], width: int
    ) -> None: ...
    def predict(self, rows: NDArray[Any]) -> NDArray[Any]: ...
