"""Short ways to make concepts, models and awkward texts, for the tests of the core."""

from hypothesis import strategies as st

import onoma
from onoma import Concept, Synonym

# Pieces that each stage treats in a way of its own, which random code points would seldom hit.
AWKWARD = [
    *"aAbBsSxX019 -/,.;:()[]'\t\n\r\0\x01\x7f",
    *"αβΔµßéÉİǅﬁ½²Ⅳ™Жж肺癌한𝐀𐐀🧬\u0301\u00a0\u00ad\u200b\u2009\u2011\u2028\u2019\ufeff",
    *("\ud800", "\udfff", "\n\n", ". ", " and ", "alpha", "beta", "eta", "epsilon", "II"),
]
ANY_CHARACTER = st.characters(exclude_categories=())


def texts(*words, max_size=30):
    """Any Unicode text, lone surrogates and NUL included, with these words strewn in."""
    kinds = [st.sampled_from(AWKWARD), st.sampled_from(AWKWARD), ANY_CHARACTER]
    kinds += [st.sampled_from(words), st.sampled_from(words), st.just(" ")] if words else []
    return st.lists(st.one_of(kinds), max_size=max_size).map("".join)


def concept(id, name, *synonyms, **more):
    """A synonym is a text, or a text and its status."""
    listed = (Synonym(s) if isinstance(s, str) else Synonym(*s) for s in synonyms)
    return Concept(id, name, tuple(listed), **more)


def build(*concepts, rules=0):
    return onoma.build(concepts, rules=rules)


def ids(found):
    return [item.id for item in found]


def considered(model, text):
    """The text and id of each candidate, whatever the classifier makes of it."""
    return {(c.mention.text, c.mention.id) for c in model.candidates(text, evidence=False)}


def chance(model, text, written, id):
    """The best score that these words get as this concept, or 0 if they are no candidate."""
    mentions = (candidate.mention for candidate in model.candidates(text, evidence=False))
    return max((m.score for m in mentions if (m.text, m.id) == (written, id)), default=0)


GENES = (
    concept("G:1", "KLOT1", "klotin kinase 1", "p61", taxon=9606, xrefs=("HGNC:11", "Ens:A")),
    concept("G:2", "KLOT2", "klotin kinase 2", taxon=9606, xrefs=("HGNC:12", "Ens:B", "Ens:C")),
    concept("G:3", "KLOT5", "klotin kinase 5", "p61", taxon=9606, alternative_ids=("G:30",)),
    concept("G:4", "VRX", "vorexin", taxon=9606, xrefs=("HGNC:14",)),
    concept("G:5", "VRXR", "vorexin receptor", "VR", taxon=9606, xrefs=("HGNC:14",)),
    concept("G:6", "SEPTIN4", ("SEPT4", "former"), taxon=9606),
    concept("G:7", "DAMB", "dambrin beta", ("XM_0042.1", "code"), taxon=9606),
    concept("M:1", "Klot1", "klotin kinase 1", taxon=10090),
)
DISEASES = (
    concept("D:1", "carcinoma"),
    concept("D:2", "gastric carcinoma", parents=("D:1",)),
    concept("D:3", "thyroid carcinoma", parents=("D:1",)),
    concept("D:4", "papillary thyroid carcinoma", parents=("D:3",)),
    concept("D:5", "Brenner-Löwe syndrome", "BLS"),
    concept("D:6", "hemolytic anemia"),
    concept("D:7", "glycogen storage disease type 2"),
    concept("D:8", "glycogen storage disease type 3"),
    concept("D:9", "alpha mannosidosis"),
)
