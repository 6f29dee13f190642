"""Which spans and concepts the default method considers. No weight has a say in this."""

import pytest
from makers import DISEASES, GENES, build, concept, considered

from onoma import Rule


@pytest.fixture(scope="module")
def model():
    return build(
        *GENES,
        *DISEASES,
        concept("D:20", "St. Varna fever"),
        concept("G:20", "dambrin beta ligand"),
        concept("C:1", "poly(zorbyl) oxide"),
        rules=[Rule("malignancy", "carcinoma", kind="word")],
    )


@pytest.mark.parametrize(
    ("text", "written", "id"),
    [
        ("We stained for KLOT-2 twice.", "KLOT-2", "G:2"),
        ("🧬\0Dambrin‑β rose.", "Dambrin‑β", "G:7"),
        ("The dambrin-β\u00a0ligand rose.", "dambrin-β\u00a0ligand", "G:20"),
        ("He has Brenner-Lo\u0308we syndrome.", "Brenner-Lo\u0308we syndrome", "D:5"),
        ("The vorexin\r\nreceptor was lost.", "vorexin\r\nreceptor", "G:5"),
        ("An outbreak of St. Varna fever.", "St. Varna fever", "D:20"),
        ("Beads of poly(zorbyl) oxide.", "poly(zorbyl) oxide", "C:1"),
        ("A rare gastric malignancy.", "gastric malignancy", "D:2"),
        ("Two carcinomas of the thyroid.", "carcinomas of the thyroid", "D:3"),
        ("With haemolytic anaemia.", "haemolytic anaemia", "D:6"),
        ("In glycogen storage disease type II.", "glycogen storage disease type II", "D:7"),
        ("In KLOT2-deficient cells.", "KLOT2", "G:2"),
        ("An anti-VRXR antibody.", "VRXR", "G:5"),
        ("The DAMB/KLOT5 axis.", "KLOT5", "G:3"),
        ("We cloned hKLOT2.", "KLOT2", "G:2"),
        ("Yeast Klot2p is nuclear.", "Klot2", "G:2"),
        ("It is vorexin's role.", "vorexin", "G:4"),
    ],
)
def test_a_name_is_found_as_authors_write_it(model, text, written, id):
    assert (written, id) in considered(model, text)


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("KLOT12 is another gene.", "G:1"),
        ("Provorexins are cleaved.", "G:4"),
        ("We gave vorexin. Receptor levels fell.", "G:5"),
        ("Effects of vorexin\n\nreceptor levels", "G:5"),
        ("vorexin\treceptor", "G:5"),
        ("See XM_0042.1 for the sequence.", "G:7"),
        ("See G:7 for the entry.", "G:7"),
        ("Of 2 kinases, 5 were lost.", "G:3"),
    ],
    ids=["number", "word", "sentence", "paragraph", "cell", "code", "id", "list"],
)
def test_what_only_resembles_a_name_is_no_candidate(model, text, id):
    assert id not in {found for _, found in considered(model, text)}


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("KLOT1/2 was active.", {("KLOT1", "G:1"), ("2", "G:2")}),
        ("Both KLOT2 and 5 bind.", {("KLOT2", "G:2"), ("5", "G:3")}),
        ("KLOTs 1, 2 and 5 bind.", {("KLOTs 1", "G:1"), ("2", "G:2"), ("5", "G:3")}),
        ("Klotin kinase-1, -2, or -5 binds.", {("2", "G:2"), ("5", "G:3")}),
        ("In gastric and thyroid carcinoma.", {("gastric", "D:2"), ("thyroid carcinoma", "D:3")}),
        ("In gastric, skin and/or thyroid carcinomas.", {("gastric", "D:2")}),
        ("Glycogen storage disease types II and III.", {("III", "D:8")}),
    ],
)
def test_each_item_of_a_list_takes_the_words_that_the_list_shares(model, text, items):
    assert items <= considered(model, text)


@pytest.mark.parametrize(
    "definition",
    [
        "Papillary thyroid carcinoma (PTC) is common.",
        "PTC (papillary thyroid carcinoma) is common.",
        "Papillary thyroid carcinomas (PTCs) are common.",
        "Papillary thyroid carcinoma [PTC; n = 40] is common.",
        "Thyroid papillary carcinoma (PTC) is common.",
        "Papillary thyroid microcarcinoma (PTC) is common.",
    ],
)
def test_a_defined_abbreviation_stands_for_its_long_form_throughout(model, definition):
    text = f"PTC in the young. {definition} We saw nine PTCs."
    mentions = [c.mention for c in model.candidates(text) if c.mention.id == "D:4"]
    starts = {mention.start for mention in mentions if mention.via == "abbreviation"}
    assert {0, text.rindex("PTCs")} <= starts


@pytest.mark.parametrize(
    "text", ["PTCZ is common.", "Papillary thyroid carcinoma (USA) is common. USA and PTCZ."]
)
def test_letters_that_nothing_defines_stand_for_nothing(model, text):
    assert not {"PTCZ", "USA"} & {written for written, _ in considered(model, text)}


def test_an_abbreviation_of_an_abbreviation_that_means_nothing_is_passed_over(model):
    text = "Zorbic receptor β (ZRβ) was measured in gastric carcinoma. Cells had a cut ZRβ (βR)."
    assert [m.id for m in model.annotate(text, threshold=0).mentions] == ["D:2"]


def test_every_concept_with_the_name_is_considered(model):
    assert considered(model, "p61") == {("p61", "G:1"), ("p61", "G:3")}
