"""OWL ontologies and SKOS vocabularies, as RDF/XML, Turtle or N-Triples."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from onoma.dictionaries.identifiers import from_iri
from onoma.dictionaries.languages import OTHER_LANGUAGE, language_rank
from onoma.dictionaries.ontology import REPLACED_BY, SCOPES, Term, local_name, release, typed_status
from onoma.dictionaries.protocol import Record, Source
from onoma.dictionaries.xml_guard import GuardedXml
from onoma.errors import InputError
from onoma.files.streams import decoded, suffix_of
from onoma.records import Status

_XML = re.compile(r"<(?:[?!]|[\w.-]+(?::[\w.-]+)?\s)")
_TURTLE = re.compile(
    r"^(?:@prefix\s|@base\s|PREFIX\s+\S*:\s*<|<[^\s<>]+>\s+<[^\s<>]+>\s+[<\"_])", re.MULTILINE
)
_OTHER_OWL = re.compile(r"^(?:Prefix\(|Prefix: |Ontology\(|<Ontology\s)", re.MULTILINE)
_SYNONYMS: dict[str, Status] = SCOPES | {
    "altLabel": "synonym",
    "IAO_0000118": "synonym",
    "hiddenLabel": "related",
}
_LABELS = ("prefLabel", "label")
_DEFINITIONS = ("IAO_0000115", "definition", "scopeNote")
_LISTS = {
    "subClassOf": "parents",
    "broader": "parents",
    "hasDbXref": "xrefs",
    "exactMatch": "xrefs",
    "hasAlternativeId": "alternative_ids",
    REPLACED_BY: "replacements",
    "isReplacedBy": "replacements",
}
_KEPT = {*_SYNONYMS, *_LABELS, *_DEFINITIONS, *_LISTS, "deprecated"}
_AXIOM_PARTS = ("annotatedSource", "annotatedTarget", "hasSynonymType")
_CONCEPT_TYPES = {
    "http://www.w3.org/2002/07/owl#Class",
    "http://www.w3.org/2000/01/rdf-schema#Class",
    "http://www.w3.org/2004/02/skos/core#Concept",
}

# The rank of its language, the property's local name, and the value.
Statement = tuple[int, str, str]


@dataclass(slots=True)
class _Graph:
    statements: dict[str, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    types: dict[str, str] = field(default_factory=dict)
    axioms: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    label_forms: dict[str, tuple[int, str]] = field(default_factory=dict)
    label_links: list[tuple[str, str, str]] = field(default_factory=list)


def recognise(source: Source) -> bool:
    head = source.head
    if _XML.match(head):
        return "22-rdf-syntax-ns#" in head
    named = suffix_of(source.path) in (".ttl", ".nt")
    return named or bool(_TURTLE.search(head) or _OTHER_OWL.match(head))


def read(source: Source) -> Iterator[Record]:
    if _OTHER_OWL.search(source.head):
        raise InputError(
            "this syntax of OWL is not read. Save the ontology as RDF/XML, Turtle or OBO, "
            "with Protégé or `robot convert`.",
            source.path,
        )
    graph = _gather(source)
    for subject, predicate, label in graph.label_links:
        if label in graph.label_forms:
            rank, text = graph.label_forms[label]
            graph.statements[subject].append((rank, predicate, text))
    synonym_types = {
        (axiom.get("annotatedSource"), axiom.get("annotatedTarget")): axiom["hasSynonymType"]
        for axiom in graph.axioms.values()
        if "hasSynonymType" in axiom
    }
    # The classes in a SKOS vocabulary describe its own structure.
    kind = "Concept" if "Concept" in graph.types.values() else "Class"
    for subject, subject_kind in sorted(graph.types.items()):
        if subject_kind == kind:
            yield _term(subject, graph.statements.pop(subject, []), synonym_types).record()


def _triples(source: Source) -> Iterator[Any]:
    stream: Any
    if _XML.match(source.head):
        stream, syntax = GuardedXml(source), RdfFormat.RDF_XML
    else:
        text = decoded(source.stream, source.path, source.options.encoding)
        stream, syntax = source.closing.enter_context(text), RdfFormat.TURTLE
        stream = io.BytesIO(stream.read().encode())
    try:
        yield from parse(stream, syntax, base_iri="urn:relative:", lenient=True)
    except SyntaxError as error:
        raise InputError(f"this is not valid RDF: {error.msg}", source.path, error.lineno) from None


def _gather(source: Source) -> _Graph:
    graph = _Graph()
    rank_of = language_rank(source.options.languages)
    for triple in _triples(source):
        node, value = triple.subject, triple.object
        if not isinstance(value, NamedNode | BlankNode | Literal):
            continue
        predicate = local_name(triple.predicate.value)
        language = value.language if isinstance(value, Literal) else None
        rank = rank_of(language) if language else 0
        if rank is None:
            if predicate in _SYNONYMS or predicate in _LABELS:
                source.skip(OTHER_LANGUAGE)
        elif predicate in _AXIOM_PARTS:
            graph.axioms[node.value][predicate] = value.value
        elif predicate == "literalForm":
            graph.label_forms[node.value] = rank, value.value
        elif "skos-xl#" in triple.predicate.value:
            graph.label_links.append((node.value, predicate, value.value))
        elif isinstance(node, BlankNode) or isinstance(value, BlankNode):
            continue
        elif predicate in _KEPT:
            graph.statements[node.value].append((rank, predicate, value.value))
        elif predicate == "type" and value.value in _CONCEPT_TYPES:
            if graph.types.get(node.value) != "Concept":
                graph.types[node.value] = local_name(value.value)
        elif predicate == "imports":
            source.skip("import, not followed")
        elif predicate == "versionIRI":
            source.version = release(value.value)
    return graph


def _term(subject: str, statements: list[Statement], synonym_types: dict[Any, str]) -> Term:
    term = Term(from_iri(subject))
    statements.sort(key=lambda s: (s[0], s[1] != "prefLabel", s[1:]))
    for _, predicate, value in statements:
        if predicate in _LABELS:
            term.names.append((value, "preferred"))
        elif predicate in _SYNONYMS:
            synonym_type = local_name(synonym_types.get((subject, value), ""))
            term.names.append((value, typed_status(_SYNONYMS[predicate], synonym_type)))
        elif predicate in _DEFINITIONS:
            term.definition = term.definition or value
        elif predicate == "deprecated":
            term.obsolete = value in ("true", "1")
        elif not value.endswith("/owl#Thing"):
            getattr(term, _LISTS[predicate]).append(from_iri(value))
    return term
