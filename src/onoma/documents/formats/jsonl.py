"""JSON Lines: a document, or a result, on each line."""

import json
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from onoma.documents.fields import object_document
from onoma.documents.json_records import annotation_line, lookup_record
from onoma.documents.protocol import TOO_DEEP, Annotated, BadRecordError, Lookup, Provenance, Source
from onoma.records import Document


def read(source: Source) -> Iterator[Document]:
    for number, line in source.lines():
        if not line or line.isspace():
            continue
        try:
            document = object_document(json.loads(line), source)
        except BadRecordError as problem:
            source.reject(problem, number)
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long")
            source.reject(f"this is not JSON ({cause}). Put one whole object on each line.", number)
        except RecursionError:
            source.reject(TOO_DEEP, number)
        else:
            yield document


def write_annotations(results: Iterable[Annotated], out: BinaryIO, provenance: Provenance) -> None:
    for document, annotation in results:
        out.write(annotation_line(document.id, annotation).encode())


def write_lookups(results: Iterable[Lookup], out: BinaryIO, provenance: Provenance) -> None:
    for query, matches in results:
        out.write(json.dumps(lookup_record(query, matches, provenance.additions)).encode() + b"\n")
