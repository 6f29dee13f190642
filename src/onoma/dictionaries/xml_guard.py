"""A check on XML on its way to a parser that has no limits and gives no line numbers."""

from typing import BinaryIO
from xml.parsers import expat

from onoma.errors import InputError

MAX_ENTITY_LENGTH = 1_000


class GuardedXml:
    """A stream that passes on only well-formed XML, whose entities are short and its own.

    OWL files use entities to shorten IRIs, so they cannot simply be forbidden.
    """

    def __init__(self, stream: BinaryIO, path: str) -> None:
        self._stream = stream
        self._path = path
        self._lengths: dict[str, int] = {}
        self._parser = expat.ParserCreate()
        self._parser.EntityDeclHandler = self._declared

    def read(self, size: int = -1) -> bytes:
        block = self._stream.read(size)
        try:
            self._parser.Parse(block, not block)
        except expat.ExpatError as error:
            problem = f"this is not well-formed XML: {expat.ErrorString(error.code)}."
            raise InputError(problem, self._path, error.lineno) from None
        except (LookupError, ValueError):
            raise InputError("its encoding is not read. Save it as UTF-8.", self._path) from None
        return block

    def _declared(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        line = self._parser.CurrentLineNumber
        if value is None:
            raise InputError(f"entity '{name}' is external, and is not loaded.", self._path, line)
        used = (reference.partition(";")[0] for reference in value.split("&")[1:])
        self._lengths[name] = len(value) + sum(self._lengths.get(other, 0) for other in used)
        if self._lengths[name] > MAX_ENTITY_LENGTH:
            problem = f"entity '{name}' is longer than the limit, {MAX_ENTITY_LENGTH:,} characters."
            raise InputError(problem, self._path, line)
