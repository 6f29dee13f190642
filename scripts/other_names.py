"""Names that authors use and dictionaries leave out: T2DM, S. aureus."""

import re
from collections.abc import Iterator

import numpy as np
from corpora import SHIPPED

import onoma
from onoma._kernel.index.kinds import kind_slots, name_keys
from onoma._kernel.index.usage import EXPANSION
from onoma.dictionaries.compact import read_compact
from onoma.index.kinds import KINDS, kind_table
from onoma.index.language import habits
from onoma.index.packing import as_strings, distinct, unpack_strings
from onoma.model import contents_of

LEAST_SHARE = 0.6
LEAST_POPULARITY = 4
_BINOMIAL = re.compile(r"([A-Z][a-z]+) ([a-z]{3,})")
# Mammals, flies, zebrafish and yeasts, whose genes are ours or are written as ours are, and
# viruses, which are studied in their hosts.
_NOT_FOREIGN = {f"NCBITaxon:{taxon}" for taxon in (40674, 7214, 7954, 4930, 10239)}


def defined_elsewhere(model: onoma.Model) -> Iterator[tuple[str, str]]:
    """The abbreviations that other texts mostly define as one concept. Symbols list their own."""
    index, ordinary = contents_of(model).index, habits()
    if index.summary["symbol_share"]:
        return
    shorts = unpack_strings("short_forms", ordinary.arrays).tolist()
    spellings = dict(zip(ordinary.short_keys.tolist()[::-1], shorts[::-1], strict=True))
    expansions = index.arrays["expansions"].view(EXPANSION)
    for key, expansion in zip(index.arrays["short_keys"].tolist(), expansions, strict=True):
        short, identifier = spellings[key], index.catalog.ids[int(expansion["concept"])]
        wanted = expansion["share"] > LEAST_SHARE and len(short) > 2
        if wanted and not any(m.id == identifier for m in model.lookup(short, fuzzy=False)):
            yield short, identifier


def shortened_genera(model: onoma.Model) -> Iterator[tuple[str, str]]:
    for concept in model.concepts():
        found = _BINOMIAL.fullmatch(concept.name)
        if found and concept.popularity >= LEAST_POPULARITY:
            yield f"{found[1][0]}. {found[2]}", concept.id


def organism_table() -> np.ndarray:
    """The genera and shortened names that tell a text's genes to be another organism's."""
    concepts = {c.id: c for c in read_compact(SHIPPED / "species.jsonl.xz").concepts}
    names: dict[bool, set[str]] = {True: set(), False: set()}
    for concept in concepts.values():
        found = _BINOMIAL.fullmatch(concept.name)
        if found and concept.popularity >= LEAST_POPULARITY:
            above = concept
            while above.parents and above.id not in _NOT_FOREIGN:
                above = concepts[above.parents[0]]
            names[not above.parents] |= {found[1], f"{found[1][0]}. {found[2]}"}
    ordinary = {
        word.capitalize()
        for word in unpack_strings("words", habits().arrays).tolist()
        if word.islower()
    }
    wanted = sorted(name for name in names[True] - names[False] if len(name) > 4)
    keys = name_keys(as_strings(wanted))
    kinds, organism = kind_table().kinds(keys), 1 << KINDS.index("organism")
    plain = np.array([name in ordinary for name in wanted])
    keys = distinct(keys[(kinds == organism) | ((kinds == 0) & ~plain)])
    return kind_slots(keys, np.ones(len(keys), np.uint8))
