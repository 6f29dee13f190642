"""Folding and tokens: what they do, and that the kernel agrees with the plain twins."""

import sys

import pytest
from hypothesis import given, settings
from makers import texts
from reference import folding, scanner, tokens

from onoma._kernel.index.indexing import loose_key
from onoma._kernel.text.fold import fold, fold_all
from onoma._kernel.text.tokens import split


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("Tumor NECROSIS", "tumor necrosis"),
        ("Behçet, Me\u0301nie\u0300re, Łukasz", "behcet, meniere, lukasz"),
        ("a‐b‑c–d—e−f", "a-b-c-d-e-f"),
        ("Still’s “sign”", 'still\'s "sign"'),
        (" \ta\u00a0\u2009b\r\n\0c ", "a b c"),
        ("NF-κB PPARγ Δ9 µ-opioid", "nf-kappab ppargamma delta9 mu-opioid"),
        ("TGF-ß", "tgf-beta"),
        ("ﬁbrosis Ca²⁺ ＩＬ６ Ⅷ", "fibrosis ca2+ il6 viii"),
        ("hyper\u00adten\u200bsion", "hypertension"),
        ("Aspirin™", "aspirin™"),
        ("ГРИПП 肺癌", "грипп 肺癌"),
        ("a\ud800b", "a\ufffdb"),
        ("\u0301 \u200b", ""),
    ],
)
def test_folding_removes_differences_of_typography(written, folded):
    assert fold(written) == folded


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hMSH2", "h msh 2"),
        ("p27Kip1", "p 27 kip 1"),
        ("IL-2/IL-4", "il 2 il 4"),
        ("SMADs", "smad s"),
        ("TNFα TNFalpha Gsalpha", "tnf alpha tnf alpha gs alpha"),
        ("κB", "kappa b"),
        ("fungi menu theta", "fungi menu theta"),
        ("肺癌", "肺 癌"),
        ("+-/", ""),
    ],
)
def test_tokens_end_where_the_kind_of_character_changes(text, words):
    assert [word for word, _, _ in split(text)] == words.split()


def test_offsets_count_code_points_of_the_untouched_text():
    text = "🧬  cafe\u0301\r\nﬁt β1"
    assert [text[start:end] for _, start, end in split(text)] == ["cafe\u0301", "ﬁt", "β", "1"]


def test_every_code_point_folds_as_in_the_twin():
    points = [*range(0x3400), *range(0x3400, sys.maxunicode + 1, 97), *folding.SPELLINGS]
    samples = [f"a{chr(point)}B" for point in points]
    assert fold_all(samples) == [folding.fold(sample) for sample in samples]


@settings(max_examples=400)
@given(texts())
def test_folding_and_tokens_agree_with_the_twins(text):
    assert fold(text) == folding.fold(text)
    assert split(text) == [token[:3] for token in tokens.tokens(text)]


@given(texts())
def test_each_token_is_found_again_at_its_offsets(text):
    found = split(text)
    assert [start for _, start, _ in found] == sorted(start for _, start, _ in found)
    assert all(word in fold(text[start:end]) for word, start, end in found)


@given(texts(), texts())
def test_a_reused_buffer_keeps_nothing_of_the_text_before(one, other):
    assert fold_all([one, other, one]) == [fold(one), fold(other), fold(one)]


def test_a_text_of_the_characters_that_grow_most_fits_its_buffer():
    text = "".join(map(chr, folding.SPELLINGS)) + "ο" * 5_000 + "𐐀" * 5_000
    assert fold(text) == folding.fold(text)


@given(texts("IL", "2", "12"))
def test_a_loose_key_depends_on_letters_and_digits_alone(name):
    if letters := scanner.loose(name):
        assert loose_key(name) == loose_key(" ".join(word for word, _, _ in split(name)))
        assert loose_key(name) != loose_key(letters + "q")


def test_two_numbers_are_not_one():
    assert loose_key("Kv 1.2") == loose_key("KV1-2") != loose_key("Kv12")
