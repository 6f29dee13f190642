"""What labels teach about names and concepts that no labelled document has."""

import itertools
import random

import pytest
from labelled import corpus, ids
from makers import build, concept

import onoma

ROOTS = ["".join(p) for p in itertools.product(("zor", "vel", "qua", "plo"), *["bdgkm", "aiou"])]
UNSEEN, SEEN = ROOTS[:4], ROOTS[4:]


def trained(concepts, rows, tmp_path):
    onoma.train(build(*concepts), **corpus(*rows)).save(tmp_path / "trained")
    return onoma.load(tmp_path / "trained")


def test_the_words_of_a_text_tell_the_species_that_it_does_not_name(tmp_path):
    settings = {9606: "cohort", 10090: "litter"}
    genes = [concept(f"{t}:{r}", f"{r.upper()}1", taxon=t) for r in ROOTS for t in settings]

    def row(root, taxon):
        return f"Levels of {root.upper()}1 were raised in the whole {settings[taxon]}.", (
            f"{taxon}:{root}"
        )

    model = trained(genes, itertools.starmap(row, itertools.product(SEEN, settings)), tmp_path)
    for text, id in itertools.starmap(row, itertools.product(UNSEEN, settings)):
        assert ids(model, text) == {id}


@pytest.mark.parametrize("sign", ["letters", "branch"])
def test_a_new_name_is_judged_by_the_labelled_ones_that_it_is_like(sign, tmp_path):
    """Names of one ending, or of one branch, are labelled, and the others never."""
    chance = random.Random(0)
    wanted = {root: n % 2 == 0 for n, root in enumerate(chance.sample(SEEN, len(SEEN)) + UNSEEN)}
    # The last four letters, which the context has, are the same in all.
    middles = ("stelp", "dromb") if sign == "letters" else ("stelp", "stelp")
    names = {root: f"{root}{middles[is_wanted]}amine" for root, is_wanted in wanted.items()}
    concepts = [concept(f"B:{kind}", f"branch {kind}") for kind in (True, False)]
    for root, name in names.items():
        branch = f"B:{wanted[root] or sign == 'letters'}"
        concepts.append(concept(f"P:{root}", f"class {root}", parents=(branch,)))
        concepts.append(concept(f"X:{root}", name, parents=(f"P:{root}",)))
    texts = {root: f"Levels of {name} were raised." for root, name in names.items()}
    model = trained(concepts, [(texts[r], f"X:{r}" * wanted[r]) for r in SEEN] * 2, tmp_path)
    assert [bool(ids(model, texts[root])) for root in UNSEEN] == [wanted[root] for root in UNSEEN]
