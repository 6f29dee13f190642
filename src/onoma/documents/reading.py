"""From paths to documents: walk folders, recognise each file's format, call its reader."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import cast

from onoma.documents.protocol import Reader, Source
from onoma.errors import InputError
from onoma.files.streams import ReadOptions, StrPath, bytes_consumed, codec_name, suffix_of
from onoma.files.tables import table_format
from onoma.records import Document

_MODULES = {
    "text": "text",
    "jsonl": "jsonl",
    "json": "json_array",
    "csv": "text_column",
    "tsv": "text_column",
    "xlsx": "text_column",
    "parquet": "text_column",
    "pubtator": "pubtator",
    "bioc-xml": "bioc_xml",
    "bioc-json": "bioc_json",
    "brat": "brat",
    "pubmed": "pubmed",
    "medline": "medline",
    "jats": "jats",
}
DOCUMENT_FORMATS = tuple(_MODULES)

_SUFFIXES = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".pubtator": "pubtator",
    ".nbib": "medline",
    ".medline": "medline",
    ".nxml": "jats",
}
_XML_SUFFIXES = {".xml", ".bioc"}
_FOLDER_SUFFIXES = {*_SUFFIXES, *_XML_SUFFIXES, ".txt", ".text", ".md", ""}
_BRAT_SUFFIXES = {".ann", ".conf"}

_TASK = "Reading documents"

_XML_ROOTS = {
    "collection": "bioc-xml",
    "PubmedArticleSet": "pubmed",
    "PubmedBookArticleSet": "pubmed",
    "MedlineCitationSet": "pubmed",
    "BookDocumentSet": "pubmed",
    "PubmedArticle": "pubmed",
    "PubmedBookArticle": "pubmed",
    "MedlineCitation": "pubmed",
    "article": "jats",
    "pmc-articleset": "jats",
    "OAI-PMH": "jats",
}
_FIRST_TAG = re.compile(r"<(?:!--.*?(?:-->|\Z)|([A-Za-z_][\w.-]*))", re.DOTALL)
_PUBTATOR_START = re.compile(r"(?:#.*\n\s*)*+[^|\t\r\n]+\|[ta]\|")
_JSON_START = re.compile(r'(\[\s*)?\{\s*"')
_BIOC_KEY = re.compile(r'(?<!\\)"(passages|offset|infons|PubTator3)"\s*:')


def read_documents(
    paths: StrPath | Iterable[StrPath],
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    text_column: str | None = None,
    id_column: str | None = None,
    on_bad: Callable[[InputError], None] | None = None,
    sheet: str | None = None,
    name: str | None = None,
    on_delete: Callable[[str], None] | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Iterator[Document]:
    """Stream the documents of files, folders and standard input (`-`), in order.

    `on_delete` is given each id that a PubMed update file withdraws, once every document
    before it in the file has been handed out. `progress` counts bytes on disk, and is not
    called for a pipe, whose size is unknown. `name` replaces the id that a text file takes
    from its path.
    """
    if format is not None:
        format = format.lower()
        if format not in _MODULES:
            known = ", ".join(_MODULES)
            raise InputError(f"{format!r} is not a document format. Choose from: {known}.")
    options = ReadOptions(format, encoding, on_bad)
    files = list(named_files(paths, format))
    if not (progress and all(Path(path).is_file() for path, _ in files)):
        progress = None
    total = sum(Path(path).stat().st_size for path, _ in files) if progress else 0
    done = 0
    for path, stem in files:
        source = Source(path, name or stem, options, text_column, id_column, sheet, on_delete)
        with source.resources:
            chosen = format or recognise(source)
            source.options = replace(options, format=chosen)
            reader = cast(Reader, import_module(f"onoma.documents.formats.{_MODULES[chosen]}"))
            for count, document in enumerate(reader.read(source), 1):
                yield document
                if progress and count % 256 == 0:
                    progress(_TASK, done + bytes_consumed(source.stream), total)
        if progress:
            done += Path(path).stat().st_size
            progress(_TASK, done, total)


def document_files(paths: StrPath | Iterable[StrPath], *, format: str | None = None) -> list[str]:
    """The files that `read_documents` would read, in its order."""
    return [path for path, _ in named_files(paths, format)]


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as a list."""
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def named_files(
    paths: StrPath | Iterable[StrPath], format: str | None
) -> Iterator[tuple[str, str]]:
    """Each file to read, with the id that it has if it is plain text."""
    given = as_paths(paths)
    for path in given:
        # A mistyped last path should not cost the time of reading all the others.
        if path != "-" and not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            raise InputError("no such file. Check the path.", path)
    for path in given:
        if path == "-":
            yield path, "stdin"
        elif Path(path).is_dir():
            for file in _folder_files(Path(path), format):
                yield str(file), _without_suffix(file.relative_to(path))
        else:
            yield path, _without_suffix(Path(Path(path).name))


def _without_suffix(path: Path) -> str:
    name = re.sub(r"(?i)\.gz$", "", path.as_posix())
    return name[: len(name) - len(suffix_of(path))]


def _folder_files(folder: Path, format: str | None) -> list[Path]:
    def unreadable(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}.", error.filename)

    files: list[Path] = []
    others: list[str] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(names):
            suffix = suffix_of(name)
            if name.startswith((".", "~$")) or suffix in _BRAT_SUFFIXES:
                continue
            # Names such as 10.1000.123 have no extension, only dots.
            if format or suffix in _FOLDER_SUFFIXES or suffix[1:].isdigit() or table_format(name):
                files.append(Path(parent, name))
            else:
                others.append(name)
    if not files:
        raise InputError(
            "the folder holds no documents with a known extension, such as .txt or .xml. "
            "To read every file in it, name their format with --from.",
            folder,
        )
    if others:
        warnings.warn(
            f"{folder}: left out {len(others)} file(s) of other kinds, such as {others[0]}.",
            stacklevel=2,
        )
    return files


def recognise(source: Source) -> str:
    """A file's format, from its first bytes where they tell and otherwise from its name."""
    suffix = suffix_of(source.path)
    start = source.stream.peek()
    if start.startswith(b"%PDF-") or suffix in {".docx", ".doc", ".zip", ".tar", ".tgz"}:
        raise source.error("PDF, Word and archive files are not read. Extract the text first.")
    head = start.decode(codec_name(source.options.encoding), "replace").lstrip()
    found = _by_content(head, suffix) or table_format(source.path, start) or _SUFFIXES.get(suffix)
    if found:
        return found
    if suffix in _XML_SUFFIXES and not head:
        raise source.error("the file is empty. Fetch or export it again.")
    if suffix in _XML_SUFFIXES or head.startswith("<?xml"):
        raise source.error(
            "this is not PubMed, JATS or BioC XML. Name its format with --from, "
            "or its encoding with --encoding if that is not UTF-8."
        )
    if source.text_column:
        return "tsv"
    if suffix == ".txt" and Path(source.path).with_suffix(".ann").is_file():
        return "brat"
    return "text"


def _by_content(head: str, suffix: str) -> str | None:
    if head.startswith("<"):
        root = next((tag[1] for tag in _FIRST_TAG.finditer(head) if tag[1]), "")
        return _XML_ROOTS.get(root)
    if start := _JSON_START.match(head):
        keys = set(_BIOC_KEY.findall(head))
        if keys & {"infons", "PubTator3"} or keys >= {"passages", "offset"}:
            return "bioc-json"
        return "json" if start[1] or suffix == ".json" else "jsonl"
    if head.startswith("PMID- "):
        return "medline"
    return "pubtator" if _PUBTATOR_START.match(head) else None
