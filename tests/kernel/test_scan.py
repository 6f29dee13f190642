"""The scanner, which prunes, against a twin that tries every span."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from makers import DISEASES, GENES, build, concept, considered, texts
from reference.scanner import SPELLED, Scanner, loose
from reference.tokens import tokens

import onoma
from onoma import Rule
from onoma.rules import compile_rules

WORDS = ["IL", "il", "Il", "2", "12", "R", "α", "alpha", "TNF", "pré", "pre\u0301", "of", "s", "Ж"]
TELLING = {"il", "alpha", "tnf", "pre"}
GAPS = ["", " ", " ", "-", "\u2011", "/", ", ", "\0", "\ud800", "-\n", "\u00a0", "🧬", "'", "+"]
PIECES = st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)).map("".join)
NAMES = st.lists(PIECES, min_size=1, max_size=3).map("".join)
VARIANTS = [str, str.upper, str.lower, lambda name: name.replace("-", " ")]


@st.composite
def names_and_text(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=8))
    variants = st.sampled_from([change(name) for name in names for change in VARIANTS])
    return names, "".join(draw(st.lists(variants | PIECES | st.just(" "), max_size=20)))


def mentions(model, text):
    return [candidate.mention for candidate in model.candidates(text, evidence=False)]


@settings(max_examples=80)
@given(names_and_text())
def test_spans_that_spell_a_name_are_those_of_the_twin(drawn):
    names, text = drawn
    concepts = [concept(f"X:{n}", name) for n, name in enumerate(names)]
    found = mentions(build(*concepts), text)
    spelled = {(m.start, m.end, m.id): m for m in found if m.via in SPELLED}
    # The scanner passes over spans of nothing but numbers, lone letters and words such as "of".
    expected = [
        f
        for f in Scanner(concepts).scan(text)
        if f.tier in SPELLED and {t.word for t in tokens(text[f.start : f.end])} & TELLING
    ]

    assert {f[:3] for f in expected} <= set(spelled)
    assert all(loose(m.text) == loose(m.synonym) for m in spelled.values())
    # Spans with the same letters are probed once, so only one that has no such twin has its tier.
    for f in expected:
        key = loose(text[f.start : f.end])
        if len({m.text for m in found if loose(m.text) == key}) == 1:
            assert spelled[f[:3]].via == f.tier


@pytest.fixture(scope="module")
def model():
    return build(*GENES, *DISEASES, rules=[Rule("malignancy", "carcinoma", kind="word")])


NAMED = [name for c in (*GENES, *DISEASES) for name in (c.name, *(s.text for s in c.synonyms))]


@settings(max_examples=300)
@given(text=texts(*NAMED, " (VR) ", "KLOT1/2", "gastric and "))
def test_offsets_hold_for_any_text(model, text):
    for mention in mentions(model, text):
        assert 0 <= mention.start < mention.end <= len(text)
        assert text[mention.start : mention.end] == mention.text == mention.text.strip()


@given(before=texts(), after=texts())
def test_no_text_around_a_name_hides_it(model, before, after):
    text = f"{before}\n\nvorexin receptor\n\n{after}"
    start = len(before) + 2
    assert (start, start + 16, "G:5") in {(m.start, m.end, m.id) for m in mentions(model, text)}


@given(one=texts(*NAMED), other=texts(*NAMED))
def test_a_text_leaves_no_trace_in_the_next(model, one, other):
    alone = model.candidates(other, evidence=False)
    model.annotate(one)
    assert model.candidates(other, evidence=False) == alone


def test_rules_and_word_order_find_all_that_the_twin_does(model):
    text = (
        "Gastric malignancy; carcinoma thyroid; a receptor vorexin in papillary thyroid malignancy"
    )
    twin = Scanner((*GENES, *DISEASES), compile_rules(model.rules).rewrite)
    expected = {
        (text[f.start : f.end], f.id): f.tier
        for f in twin.scan(text)
        if ";" not in text[f.start : f.end]
    }
    assert {"rules", "words"} <= set(expected.values())
    assert set(expected) <= considered(model, text)


def test_pruning_costs_at_most_half_a_point_of_recall_on_labelled_abstracts(data):
    model = onoma.build(data / "dictionaries/medic_06Jul2012.txt")
    rewrite = compile_rules(model.rules).rewrite
    labels = lost = 0
    for document in onoma.read_documents(data / "corpora/ncbi-disease/train.pubtator"):
        listed = (model.concept(id) for span in document.spans for id in span.ids)
        wanted = {concept.id for concept in listed if concept}
        labels += len(wanted)
        if missed := wanted - {id for _, id in considered(model, document.text)}:
            twin = Scanner(map(model.concept, missed), rewrite)
            lost += len({found.id for found in twin.scan(document.text)})
    assert labels > 1000
    assert lost / labels <= 0.005


@pytest.mark.parametrize("unit", ["KLOT1 ", "(", "VR (", "1,", "a", "gastric and ", "α", "\ud800"])
def test_a_long_text_of_one_repeated_thing_is_scanned_to_its_end(model, unit):
    text = unit * (100_000 // len(unit)) + "\n\nvorexin receptor"
    last = model.annotate(text, threshold=0).mentions[-1]
    assert (last.end, last.id) == (len(text), "G:5")


def test_buffers_grow_for_a_text_with_thousands_of_distinct_names():
    names = [f"zinfer{n}" for n in range(3_000)]
    model = build(*(concept(name, name) for name in names))
    assert [m.id for m in model.annotate(" ".join(names), threshold=0).mentions] == names
