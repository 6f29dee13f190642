"""Results as JSON: the one shape that the command line and the service share."""

from collections.abc import Iterable, Sequence
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

from onoma.records import Annotation, Candidate, Match, Mention, ScoredConcept, outcome


def match_record(match: Match) -> dict[str, Any]:
    return {
        "id": match.id,
        "name": match.name,
        "synonym": match.synonym,
        "score": match.score,
        "via": match.via,
        "status": match.status,
    }


def lookup_record(query: str, matches: Sequence[Match]) -> dict[str, Any]:
    return {
        "query": query,
        "matches": [match_record(match) for match in matches],
        "outcome": outcome(matches),
    }


def concept_record(concept: ScoredConcept) -> dict[str, Any]:
    return {"id": concept.id, "name": concept.name, "score": concept.score}


def mention_record(mention: Mention) -> dict[str, Any]:
    return {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "id": mention.id,
        "name": mention.name,
        "score": mention.score,
        "synonym": mention.synonym,
        "via": mention.via,
        "rivals": [concept_record(rival) for rival in mention.rivals],
    }


def candidate_record(candidate: Candidate) -> dict[str, Any]:
    return {
        **mention_record(candidate.mention),
        "accepted": candidate.accepted,
        "reason": candidate.reason,
        "evidence": [{"phrase": phrase, "weight": weight} for phrase, weight in candidate.evidence],
    }


def annotation_record(id: str, annotation: Annotation) -> dict[str, Any]:
    return {
        "id": id,
        "mentions": [mention_record(mention) for mention in annotation.mentions],
        "concepts": [concept_record(concept) for concept in annotation.concepts],
    }


def annotation_line(id: str, annotation: Annotation) -> str:
    """`json.dumps(annotation_record(...))` and a line end, without making the dictionaries."""
    mentions = ", ".join(
        [
            f'{{"start": {m.start}, "end": {m.end}, "text": {quoted(m.text)}, '
            f'"id": {quoted(m.id)}, "name": {quoted(m.name)}, "score": {m.score}, '
            f'"synonym": {quoted(m.synonym)}, "via": {quoted(m.via)}, '
            f'"rivals": [{_concepts(m.rivals) if m.rivals else ""}]}}'
            for m in annotation.mentions
        ]
    )
    concepts = _concepts(annotation.concepts)
    return f'{{"id": {quoted(id)}, "mentions": [{mentions}], "concepts": [{concepts}]}}\n'


def _concepts(concepts: Iterable[ScoredConcept]) -> str:
    return ", ".join(
        [
            f'{{"id": {quoted(c.id)}, "name": {quoted(c.name)}, "score": {c.score}}}'
            for c in concepts
        ]
    )
