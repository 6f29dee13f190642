"""Documents from named fields, whether those are a JSON object's keys or a table's columns."""

from typing import Any

from onoma.documents.assembly import joined, placed_span
from onoma.documents.protocol import TOO_LONG, BadRecordError, Source
from onoma.records import MAX_TEXT_LENGTH, Document, Span

ID_FIELDS = ("id", "pmid", "pubmed_id", "doc_id", "document_id", "pmcid", "_id", "doi")
TEXT_FIELDS = ("text", "abstract", "abstract_text", "sentence", "content", "body", "full_text")


def object_document(record: Any, source: Source, number: int) -> Document:
    """A document from a JSON object. Without an id of its own, it is called `number`."""
    if not isinstance(record, dict):
        raise BadRecordError('expected an object such as {"id": "1", "text": "..."}.')
    text_key = _key(record, source.text_column, TEXT_FIELDS, "--text-column")
    if text_key is None:
        raise BadRecordError(
            f'the record has no "text" (found: {_keys(record)}). Name its key with --text-column.'
        )
    id_key = _key(record, source.id_column, ID_FIELDS, "--id-column")
    id = None if id_key is None else record[id_key]
    if isinstance(id, dict | list | bool):
        raise BadRecordError(f'"{id_key}" should be a string or a number.')
    name = str(number if id is None else id)
    text = _string(record, text_key)
    if source.text_column is None and text_key.strip().lower().startswith("abstract"):
        title_key = _key(record, None, ("title",), "")
        title = _string(record, title_key) if title_key else ""
        return joined(name, [("title", title), ("abstract", text)])
    if len(text) > MAX_TEXT_LENGTH:
        raise BadRecordError(TOO_LONG)
    mentions = record.get("mentions")
    return Document(name, text, _spans(mentions, text) if isinstance(mentions, list) else ())


def _key(
    record: dict[str, Any], named: str | None, usual: tuple[str, ...], option: str
) -> str | None:
    wanted = usual if named is None else (named,)
    if wanted[0] in record:
        return wanted[0]
    keys = {key.strip().lower(): key for key in record}
    found = next((keys[name.lower()] for name in wanted if name.lower() in keys), None)
    if found is None and named is not None:
        raise BadRecordError(
            f'the record has no "{named}" (found: {_keys(record)}). Check {option}.'
        )
    return found


def _keys(record: dict[str, Any]) -> str:
    return ", ".join(record)[:200] or "nothing"


def _string(record: dict[str, Any], key: str) -> str:
    """A null is how data frames export an empty cell, which is an empty document."""
    value = record[key]
    if not isinstance(value, str | None):
        raise BadRecordError(f'"{key}" should be a string.')
    return value or ""


def _spans(mentions: list[Any], text: str) -> tuple[Span, ...]:
    spans = []
    for mention in mentions:
        match mention:
            case {"start": int(start), "end": int(end)}:
                id, kind = mention.get("id"), mention.get("type")
                ids = () if id is None else tuple(map(str, id if isinstance(id, list) else [id]))
                quoted = str(mention.get("text") or "")
                spans.append(placed_span(text, start, end, quoted, ids, kind and str(kind)))
    return tuple(spans)
