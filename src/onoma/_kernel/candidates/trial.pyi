from collections.abc import Callable, Iterable

from onoma._kernel.candidates.generator import Generator

class FromPython(Generator):
    def __init__(self, function: Callable[[str], Iterable[tuple[int, int, str]]]) -> None: ...
