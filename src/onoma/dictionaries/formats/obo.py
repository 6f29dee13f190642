"""OBO flat files, versions 1.2 and 1.4.

fastobo is not used because it refuses files in wide use: ChEBI has spaces in its prefixes.
"""

import re
from collections.abc import Iterator

from onoma.dictionaries.identifiers import from_iri
from onoma.dictionaries.ontology import Term, release, typed_status
from onoma.dictionaries.protocol import Record, Source
from onoma.records import Status

_START = re.compile(r"format-version:|^[ \t]*\[Term][ \t]*$", re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"([^[{!]*)')
# Chemical names hold braces and marks too, so these must look like OBO's own.
_COMMENT = re.compile(r"\s!(?:\s.*)?$")
_QUALIFIERS = re.compile(r'\s\{[\w:/.#-]+="[^{]*}$')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": " ", "t": " ", "W": " "}
_SCOPES: dict[str, Status] = {
    "EXACT": "synonym",
    "RELATED": "related",
    "BROAD": "broad",
    "NARROW": "narrow",
}
_SYNONYM_TAGS = {"synonym": "RELATED"} | {f"{scope.lower()}_synonym": scope for scope in _SCOPES}


def recognise(source: Source) -> bool:
    return bool(
        _START.match(source.head) or ("\nid:" in source.head and _START.search(source.head))
    )


def read(source: Source) -> Iterator[Record]:
    term: Term | None = None
    for number, written in source.lines():
        line = written.strip()
        tag, colon, value = line.partition(":")
        if line[0] == "[":
            yield from _finished(term, source)
            term = Term(line=number) if line.startswith("[Term]") else None
        elif line[0] == "!":
            continue
        elif term is None:
            if tag == "data-version":
                source.version = release(value)
            elif tag == "import":
                source.skip("import, not followed")
        elif not colon or not _state(term, tag.strip(), value.strip()):
            source.reject(f"{line[:60]!r} is not a well-formed 'tag: value' line.", number)
    yield from _finished(term, source)


def _finished(term: Term | None, source: Source) -> Iterator[Record]:
    if term is not None and term.id:
        yield term.record()
    elif term is not None:
        source.reject("the term has no 'id:' line.", term.line)


def _state(term: Term, tag: str, value: str) -> bool:
    """Add one line to a term, and tell whether it was well formed."""
    if tag in _SYNONYM_TAGS or tag == "def":
        quoted = _QUOTED.match(value)
        if quoted is None:
            return False
        if tag == "def":
            term.definition = _unescaped(quoted[1])
        else:
            words = quoted[2].split()
            scope = words.pop(0) if words and words[0] in _SCOPES else _SYNONYM_TAGS[tag]
            status = typed_status(_SCOPES[scope], words[0]) if words else _SCOPES[scope]
            term.names.append((_unescaped(quoted[1]), status))
    elif tag == "xref":
        reference = _plain(value.partition(' "')[0])
        is_cas = '"CAS Registry Number"' in value
        term.xrefs.append("CAS:" + reference.rpartition(":")[2] if is_cas else reference)
    elif tag == "id":
        if term.id:
            return False
        term.id = _identifier(value)
    elif tag == "name":
        term.names.append((_plain(value), "preferred"))
    elif tag == "is_a":
        term.parents.append(_identifier(value))
    elif tag == "alt_id":
        term.alternative_ids.append(_identifier(value))
    elif tag == "replaced_by":
        term.replacements.append(_identifier(value))
    elif tag == "is_obsolete":
        term.obsolete = value.lower().startswith("true")
    return True


def _identifier(value: str) -> str:
    return from_iri(_unescaped(value.split()[0])) if value else ""


def _plain(value: str) -> str:
    if "!" in value or "{" in value:
        value = _QUALIFIERS.sub("", _COMMENT.sub("", value).rstrip())
    return _unescaped(value)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: _ESCAPED.get(m[1], m[1]), text) if "\\" in text else text
