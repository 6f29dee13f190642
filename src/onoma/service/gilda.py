"""Gilda's REST routes, in its shapes, over all the served models at once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, ConfigDict, Field

from onoma.errors import InputError
from onoma.model import Model
from onoma.records import Match, Mention, ScoredConcept
from onoma.service import limits
from onoma.service.answers import Json, documented
from onoma.service.catalog import Catalog, Models, Served
from onoma.service.gilda_shapes import scored_match, status_of
from onoma.service.shapes import Name, Text, example

TAG = "Gilda"
router = APIRouter(prefix="/gilda", tags=[TAG], responses=documented(list[Any]))

_HUMAN = 9606
_Names = Annotated[list[Name], Field(max_length=limits.MAX_FILTERS)]


class _Lenient(BaseModel):
    """Gilda ignores keys that it does not know, and its clients send taxa and ids as numbers."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


class GroundingInput(_Lenient):
    model_config = example(text="IL 2")

    text: Name = Field(description="The name.")
    context: Text | None = Field(None, description="Text around the name.")
    organisms: _Names | None = Field(None, description="Taxa, by priority. Default: human.")


class AnnotationInput(_Lenient):
    model_config = example(text="Mutations in the BRCA1 gene raise the risk.")

    text: Text = Field(description="The text.")
    organisms: _Names | None = Field(None, description="Taxa. Default: human.")
    namespaces: _Names | None = Field(None, description="Only these databases.")
    context_text: Text | None = Field(None, description="More text, read as evidence.")


class NamesInput(_Lenient):
    model_config = example(db="NCBIGene", id="672")

    db: Name = Field(description="The database.")
    id: Name = Field(description="The id in it.")
    status: Name | None = Field(None, description="name, synonym or former_name.")
    source: Name | None = Field(None, description="A served model's name.")


@router.post("/ground", summary="Ground a name")
def gilda_ground(catalog: Models, request: GroundingInput) -> Json:
    """Scored matches, best first. As in Gilda, near names are not tried."""
    return Json(_ground(catalog, request))


@router.post("/ground_multi", summary="Ground many names")
def gilda_ground_multi(
    catalog: Models,
    requests: Annotated[
        list[GroundingInput], Body(max_length=limits.MAX_BATCH, examples=[[{"text": "IL 2"}]])
    ],
) -> Json:
    """A list of scored matches for each input, in order."""
    return Json([_ground(catalog, request) for request in requests])


@router.post("/annotate", summary="Find and ground the names in a text")
def gilda_annotate(catalog: Models, request: AnnotationInput) -> Json:
    """Mentions that do not overlap, in order, each with its match and then its rivals."""
    text = request.text
    # The context follows the text, which keeps the offsets as they are.
    extra = request.context_text
    whole = f"{text}\n\n{extra}" if extra and extra != text else text
    wanted = {namespace.casefold() for namespace in request.namespaces or ()}
    by_place: dict[tuple[int, int], list[dict[str, Any]]] = {}
    for served in catalog:
        for view in _in_namespaces(served, _taxa(served, request.organisms), request.namespaces):
            for mention in view.annotate(whole).mentions:
                if mention.end <= len(text) and _is_in(mention.id, wanted):
                    matches = by_place.setdefault((mention.start, mention.end), [])
                    matches += [
                        scored_match(served, mention.text, match)
                        for match in _with_rivals(view, mention)
                        if _is_in(match.id, wanted)
                    ]
    annotations = []
    taken = 0
    for start, end in sorted(by_place, key=lambda place: (place[0], -place[1])):
        if start >= taken:
            matches = _ranked(by_place[start, end])
            annotations.append(
                {"text": text[start:end], "start": start, "end": end, "matches": matches}
            )
            taken = end
    return Json(annotations)


@router.post("/get_names", summary="A concept's names", name="gilda_get_names")
@router.post("/names", summary="A concept's names")
def gilda_names(catalog: Models, request: NamesInput) -> Json:
    """The names of an id, sorted."""
    repeats = request.id.casefold().startswith(f"{request.db.casefold()}:")
    id = request.id if repeats or not request.db else f"{request.db}:{request.id}"
    names = set()
    for served in catalog:
        concept = served.concept(id) if request.source in (None, "", served.name) else None
        if concept:
            statuses = {concept.name: "name"}
            statuses |= {name.text: status_of(name.status) for name in concept.synonyms}
            names |= {text for text, own in statuses.items() if (request.status or own) == own}
    return Json(sorted(names))


@router.get("/models", summary="Names with a model of their own", name="gilda_get_models")
@router.post("/models", summary="Names with a model of their own")
def gilda_models() -> Json:
    """Always empty: one classifier reads the context of every name."""
    return Json([])


def _ground(catalog: Catalog, request: GroundingInput) -> list[dict[str, Any]]:
    query = request.text.strip()
    found = []
    for served in catalog:
        taxa = _taxa(served, request.organisms)
        # Only the first organism that has the name answers.
        for group in [] if taxa is None else [[taxon] for taxon in taxa] or [[]]:
            matches = served.view(taxa=group).lookup(query, fuzzy=False, context=request.context)
            if matches:
                found += [scored_match(served, query, match) for match in matches]
                break
    return _ranked(found)


def _taxa(served: Served, organisms: list[str] | None) -> list[int] | None:
    """The taxa to keep, by priority. Empty means all, and None that the model has none of them."""
    if not organisms:
        return [_HUMAN] if _HUMAN in served.taxa and len(served.taxa) > 1 else []
    known = {str(taxon): taxon for taxon in served.taxa}
    taxa = [known[organism] for organism in organisms if organism in known]
    return None if known and not taxa else taxa


def _in_namespaces(
    served: Served, taxa: list[int] | None, namespaces: list[str] | None
) -> Iterator[Model]:
    """Views that answer in the namespaces: by own ids, or else by cross-references."""
    if taxa is None:
        return
    wanted = {namespace.casefold() for namespace in namespaces or ()}
    own = sorted(prefix for prefix in served.namespaces if prefix.casefold() in wanted)
    if own or not namespaces:
        yield served.view(taxa=taxa, namespaces=own)
        return
    for namespace in filter(None, dict.fromkeys(namespaces)):
        try:
            view = served.view(taxa=taxa, to=namespace)
        except InputError:
            continue
        yield view


def _is_in(id: str, namespaces: set[str]) -> bool:
    """A view that answers with cross-references still gives own ids for concepts with none."""
    return not namespaces or id.partition(":")[0].casefold() in namespaces


def _with_rivals(view: Model, mention: Mention) -> list[Match]:
    # A mention does not record its synonym's status, nor a rival its synonym.
    hits = {match.id: match for match in view.lookup(mention.synonym or mention.text, fuzzy=False)}
    found = []
    for concept in (ScoredConcept(mention.id, mention.name, mention.score), *mention.rivals):
        by_name = Match(concept.id, concept.name, concept.name, 0, mention.via, "preferred")
        found.append(replace(hits.get(concept.id, by_name), score=concept.score))
    return found


def _ranked(matches: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Best first, with one entry for a concept that several models have."""
    best: dict[tuple[str, str], dict[str, Any]] = {}
    for match in sorted(matches, key=lambda match: -match["score"]):
        best.setdefault((match["term"]["db"], match["term"]["id"]), match)
    return list(best.values())
