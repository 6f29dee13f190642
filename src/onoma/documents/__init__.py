"""Documents, labels and names on the way in; annotations and lookups on the way out."""

from onoma.documents.labels import Label, read_labels
from onoma.documents.protocol import Provenance
from onoma.documents.reading import DOCUMENT_FORMATS, read_documents
from onoma.documents.terms import read_terms
from onoma.documents.writing import (
    ANNOTATION_FORMATS,
    LOOKUP_FORMATS,
    output_format,
    write_annotations,
    write_lookups,
)

__all__ = [
    "ANNOTATION_FORMATS",
    "DOCUMENT_FORMATS",
    "LOOKUP_FORMATS",
    "Label",
    "Provenance",
    "output_format",
    "read_documents",
    "read_labels",
    "read_terms",
    "write_annotations",
    "write_lookups",
]
