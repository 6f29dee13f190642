"""The generators beside the scan, and the links and spans that no weight can rescue."""

import pytest
from makers import DISEASES, GENES, build, concept, considered

from onoma import Document, Passage


@pytest.fixture(scope="module")
def words():
    return build(
        *DISEASES,
        concept("D:20", "rheumatoid arthritis"),
        concept("D:21", "breast cancer"),
        concept("D:22", "kidney failure"),
        concept("D:23", "type 1 diabetes"),
        concept("D:24", "type 2 diabetes"),
        concept("D:25", "type 3 diabetes"),
        concept("D:26", "chronic obstructive pulmonary disease"),
        concept("D:27", "mulibrey nanism", "MUL"),
        concept("D:28", "plate syndrome", "PLAT"),
        concept("D:29", "alcoholic pancreatitis"),
        concept("T:1", "Listeria innocua"),
        concept("T:2", "Listeria ivanovii"),
        concept("T:3", "Lactobacillus ivanovii"),
    )


@pytest.fixture(scope="module")
def symbols():
    more = [concept(f"C:{n}", f"CXL{n}") for n in (9, 10, 11)]
    return build(*GENES, *more, concept("G:8", "VRX2"), concept("G:9", "PRKZ", "Parzin"))


def faults(model, text):
    return {c.mention.text: c.reason for c in model.candidates(text) if not c.mention.score}


@pytest.mark.parametrize(
    ("text", "written", "id"),
    [
        ("She has rheumatiod arthritis.", "rheumatiod arthritis", "D:20"),
        ("A cancer of the left breast.", "cancer of the left breast", "D:21"),
        ("He died of renal failure.", "renal failure", "D:22"),
        ("Adults with type 1 or type 2 diabetes.", "type 1", "D:23"),
        ("She has diabetes, type 2, now.", "diabetes, type 2", "D:24"),
        ("Adults with COPD were seen.", "COPD", "D:26"),
        ("Listeria innocua grew, unlike L. ivanovii.", "L. ivanovii", "T:2"),
        ("With breast <i>cancer</i> today.", "breast <i>cancer</i>", "D:21"),
        ("It worsens rheumatoid arthritis¹² in most.", "rheumatoid arthritis", "D:20"),
    ],
)
def test_a_name_is_found_in_other_words(words, text, written, id):
    assert (written, id) in considered(words, text)


@pytest.mark.parametrize(
    ("text", "written", "id"),
    [
        ("Cells got siKLOT2 twice.", "KLOT2", "G:2"),
        ("Cells had DAMBV600E.", "DAMB", "G:7"),
        ("It raised CXL9-11 there.", "CXL9-11", "C:10"),
        ("It raised CXL9 to CXL11 there.", "CXL9 to CXL11", "C:10"),
        ("Cells make dambrin-&#946; too.", "dambrin-&#946;", "G:7"),
    ],
)
def test_a_symbol_is_found_with_what_is_joined_to_it(symbols, text, written, id):
    assert (written, id) in considered(symbols, text)


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("We washed the plates.", "D:28"),
        ("Add 5 μl of it.", "D:27"),
        ("He has nonalcoholic pancreatitis.", "D:29"),
        ("Listeria innocua grew, unlike L. ivanovii.", "T:3"),
    ],
)
def test_an_absurd_match_is_never_a_mention(words, text, id):
    assert id not in {m.id for m in words.annotate(text, threshold=0, overlap="nested").mentions}


@pytest.mark.parametrize(
    ("text", "written", "reason"),
    [
        ("We measured VRX, 2 weeks later.", "VRX, 2", "punctuation"),
        ("Serum VRX (r = 0.5) rose.", "VRX (r", "punctuation"),
        ("We gave VRX 2 hours later.", "VRX 2", "quantity"),
        ("The odds were low (VRX=2).", "VRX=2", "punctuation"),
        ("The odds were low (VRX: -2).", "VRX: -2", "punctuation"),
        ("As in Parzin et al. (2005).", "Parzin", "author"),
    ],
)
def test_a_span_that_the_grammar_rules_out_says_why(symbols, text, written, reason):
    assert reason in faults(symbols, text)[written]
    assert written not in {m.text for m in symbols.annotate(text, threshold=0).mentions}


def test_non_does_not_give_the_opposite_concept(words):
    assert "non-" in faults(words, "A non-alcoholic pancreatitis.")["alcoholic pancreatitis"]
    assert not faults(words, "An alcoholic pancreatitis.")


def test_no_mention_crosses_from_one_passage_into_the_next(words):
    text = "Of the breast cancer is rare"
    split = Document("1", text, passages=(Passage(0, 13, "title"), Passage(14, 28, "abstract")))
    assert ("breast cancer", "D:21") in considered(words, text)
    assert ("breast cancer", "D:21") not in considered(words, split)
