"""CSV, TSV, xlsx and Parquet tables with a document in each row."""

from collections.abc import Iterator

from onoma.documents.assembly import joined
from onoma.documents.fields import ID_FIELDS, TEXT_FIELDS
from onoma.documents.protocol import TOO_LONG, BadRecordError, Source
from onoma.files.tables import header_key, open_table
from onoma.records import MAX_TEXT_LENGTH, Document


def read(source: Source) -> Iterator[Document]:
    text_names = (source.text_column,) if source.text_column else TEXT_FIELDS
    id_names = (source.id_column,) if source.id_column else ID_FIELDS
    with open_table(
        source.path,
        wanted=(*text_names, *id_names),
        encoding=source.options.encoding,
        sheet=source.sheet,
        format=source.options.format,
        on_bad=source.options.on_bad,
        stream=source.stream,
    ) as table:
        if not table.header:
            return
        text = table.require(*text_names, holding="the text", option="--text-column")
        id = table.column(*id_names)
        if source.id_column:
            id = table.require(source.id_column, holding="the ids", option="--id-column")
        is_abstract = header_key(table.header[text]).startswith("abstract")
        title = table.column("title") if is_abstract and not source.text_column else None
        for count, (line, cells) in enumerate(table, 1):
            name = ("" if id is None else cells[id].strip()) or str(count)
            try:
                if len(cells) > len(table.header):
                    raise BadRecordError(
                        f"the row has {len(cells)} cells and the header {len(table.header)}. "
                        "Put quotation marks around a text that holds the separator."
                    )
                if len(cells[text]) > MAX_TEXT_LENGTH:
                    raise BadRecordError(TOO_LONG)
                if title is None:
                    yield Document(name, cells[text])
                else:
                    yield joined(name, [("title", cells[title]), ("abstract", cells[text])])
            except BadRecordError as problem:
                source.reject(problem, line)
