"""Several models used as one: their filters on the way in, their findings on the way out."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from onoma.documents.protocol import Combined
from onoma.errors import InputError
from onoma.matching.overrides import read_overrides
from onoma.matching.restrictions import NO_TAXON
from onoma.model import Model, with_overrides
from onoma.records import Annotation, Mention, ScoredConcept


def restrict_each(
    models: Sequence[Model],
    *,
    namespaces: Sequence[str] = (),
    taxa: Sequence[int] = (),
    branches: Sequence[str] = (),
    to: str | None = None,
    overrides: Path | None = None,
) -> tuple[Model, ...]:
    """Give each model the settings that concern it, so that a taxon leaves diseases alone.

    A model is left out if it has none of the namespaces, or has taxa but none of these. A
    setting that concerns no model at all is an error.
    """
    rows = (
        read_overrides(overrides, lambda id: any(m.concept(id) for m in models))
        if overrides
        else ()
    )
    unused = {f"--namespace {n}" for n in namespaces} | {f"--taxon {t}" for t in taxa}
    unused |= {f"--branch {b}" for b in branches} | ({f"--to {to}"} if to else set())
    views = []
    for model in models:
        info = model.info
        prefixes = {prefix.lower() for prefix in info["namespaces"]}
        own_namespaces = [n for n in namespaces if n.rstrip(":").lower() in prefixes]
        own_taxa = [taxon for taxon in taxa if taxon == NO_TAXON or str(taxon) in info["taxa"]]
        own_branches = [branch for branch in branches if model.concept(branch)]
        unused -= {f"--namespace {n}" for n in own_namespaces} | {f"--taxon {t}" for t in own_taxa}
        unused -= {f"--branch {b}" for b in own_branches}
        with suppress(InputError):
            model = model.restrict(to=to)
            unused.discard(f"--to {to}")
        if (namespaces and not own_namespaces) or (taxa and info["taxa"] and not own_taxa):
            continue
        view = model.restrict(namespaces=own_namespaces, taxa=own_taxa, branches=own_branches)
        own_rows = tuple(row for row in rows if model.concept(row.id))
        views.append(with_overrides(view, own_rows))
    if unused:
        raise InputError(
            f"{', '.join(sorted(unused))} fits none of the models. `onoma info` describes each."
        )
    if not views:
        raise InputError("no model has both one of these namespaces and one of these taxa.")
    return tuple(views)


def combine(annotations: Sequence[Annotation], names: tuple[str, ...]) -> Annotation:
    """Several models' findings in one text. Where two say the same, the higher score stands."""
    mentions: dict[tuple[int, int, str], Mention] = {}
    for mention in sorted((m for a in annotations for m in a.mentions), key=lambda m: -m.score):
        mentions.setdefault((mention.start, mention.end, mention.id), mention)
    concepts: dict[str, ScoredConcept] = {}
    for concept in sorted((c for a in annotations for c in a.concepts), key=lambda c: -c.score):
        concepts.setdefault(concept.id, concept)
    in_order = sorted(mentions.values(), key=lambda m: (m.start, -m.end))
    places = {id(m): place for place, a in enumerate(annotations) for m in a.mentions}
    found_by = tuple(places[id(mention)] for mention in in_order)
    return Combined(tuple(in_order), tuple(concepts.values()), names, found_by)
