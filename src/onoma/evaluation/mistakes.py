"""Sort a document's wrong and missing ids by cause, and find the sentence of each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from onoma.model import Model
from onoma.records import Annotation, Candidate, Mention, Span
from onoma.training.examples import Example

Cause = Literal[
    "id not in the dictionary", "no candidate", "candidate rejected", "wrong rival", "false mention"
]
CAUSES: dict[Cause, str] = {
    "id not in the dictionary": "The label is no id of the model's dictionary.",
    "no candidate": "None of the concept's names was matched in the text.",
    "candidate rejected": "A name was matched, but not believed.",
    "wrong rival": "The right words were linked to another concept.",
    "false mention": "Words that mean none of the document's labels were linked.",
}

_REACH = 300
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z0-9(])|\n")


@dataclass(frozen=True, slots=True)
class Mistake:
    """A label that was `missed`, or an `extra` id, in one document.

    `before + text + after` is its sentence. `text` is empty where nothing says which words a
    label stands for, and `after` is then the start of the document.
    """

    document: str
    id: str
    name: str | None
    kind: Literal["missed", "extra"]
    cause: Cause
    score: float | None
    note: str
    before: str
    text: str
    after: str


def overlaps(one: Span | Mention, other: Span | Mention) -> bool:
    """Whether two stretches of a text share a character."""
    return one.start < other.end and other.start < one.end


def find_mistakes(
    model: Model, example: Example, annotation: Annotation, candidates: Sequence[Candidate]
) -> Iterator[Mistake]:
    """One mistake for each false negative and each false positive of the document's id list."""
    document = example.document
    given = {concept.id for concept in annotation.concepts}
    wrong = [mention for mention in annotation.mentions if mention.id not in example.ids]
    by_id: defaultdict[str, list[Candidate]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda c: -c.mention.score):
        by_id[candidate.mention.id].append(candidate)

    for label in sorted(example.unknown):
        where = _sentence(document.text, _labelled_place(example, label))
        yield Mistake(
            document.id, label, None, "missed", "id not in the dictionary", None, "", *where
        )

    meant: list[Span | Mention] = [s for s in (*document.spans, *example.unknown_spans) if s.ids]
    for missed in sorted(example.ids - given):
        own = by_id[missed]
        meant += [candidate.mention for candidate in own]
        lost = [(c.mention, m) for c in own for m in wrong if overlaps(c.mention, m)]
        cause: Cause
        place: Span | Mention | None
        if lost:
            (place, winner), cause = lost[0], "wrong rival"
            note = f"linked to {winner.name} ({winner.id}) instead"
        elif own:
            place, cause, note = own[0].mention, "candidate rejected", own[0].reason
        else:
            place, cause, note = _labelled_place(example, missed), "no candidate", ""
        score = place.score if isinstance(place, Mention) else None
        concept = model.concept(missed)
        name = concept.name if concept else None
        where = _sentence(document.text, place)
        yield Mistake(document.id, missed, name, "missed", cause, score, note, *where)

    yield from _extras(example, wrong, meant)


def _extras(
    example: Example, wrong: list[Mention], meant: list[Span | Mention]
) -> Iterator[Mistake]:
    by_id: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in sorted(wrong, key=lambda m: -m.score):
        by_id[mention.id].append(mention)
    for extra, mentions in sorted(by_id.items()):
        clash = next(((m, p) for m in mentions for p in meant if overlaps(m, p)), None)
        mention, note = mentions[0], ""
        if clash:
            mention, right = clash
            ids = right.ids if isinstance(right, Span) else (right.id,)
            note = f"the label is {', '.join(ids)}"
        cause: Cause = "wrong rival" if clash else "false mention"
        where = _sentence(example.document.text, mention)
        yield Mistake(
            example.document.id, extra, mention.name, "extra", cause, mention.score, note, *where
        )


def _labelled_place(example: Example, label: str) -> Span | None:
    spans: Iterable[Span] = (*example.document.spans, *example.unknown_spans)
    if marked := next((span for span in spans if label in span.ids), None):
        return marked
    for name, owner in (*example.names, *example.unknown_names):
        if owner == label and (start := example.document.text.find(name)) >= 0:
            return Span(start, start + len(name))
    return None


def _sentence(text: str, place: Span | Mention | None) -> tuple[str, str, str]:
    start, end = (place.start, place.end) if place else (0, 0)
    # One character of the mention goes along, since a sentence's end is told by what follows.
    ahead = text[max(0, start - _REACH) : start + 1]
    opening = max((found.end() for found in _SENTENCE_END.finditer(ahead)), default=0)
    before = ahead[opening : min(start, _REACH)]
    after = _SENTENCE_END.split(text[end : end + _REACH], maxsplit=1)[0]
    return before, text[start:end], after
