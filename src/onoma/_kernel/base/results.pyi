from typing import Any, Generic, TypeVar

_Record = TypeVar("_Record")

class RecordMaker(Generic[_Record]):
    def __init__(self, kind: type[_Record]) -> None: ...
    def __call__(self, *values: Any) -> _Record: ...
