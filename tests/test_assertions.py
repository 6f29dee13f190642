"""Whether a mention is negated, uncertain or a relative's. The sentences are model-labelled."""

import csv
import json
import re

import pytest
from hypothesis import given
from makers import build, concept, ids, texts

import onoma
from onoma import Document, Passage, Span
from onoma.cli import main

NAMES = ["fever", "cough", "rash", "asthma", "reflexes", "hearing", "high palate", "absent speech"]
NAMES += ["does not walk", "palate is not high", "seizures", "long lashes"]

# Each [name] is followed by what is said of it: n for negated, u for uncertain, f for family.
CASES = """
She has [fever] and [cough].
No [fever]n, [cough]n or [rash]n.
He denies [fever]n, [cough]n.
No [fever]n, mild [cough].
No [rash]n, [long lashes].
There is no [fever]n, but she has a [cough].
No [fever]n. [Cough] is present.
No [fever]n; [cough] for two days.
No [fever]n and he has [asthma].
[Fever]n and [rash]n were not seen.
[Fever] was high, [rash]n is absent.
[Fever]n: none. [Cough]: dry.
[Rash]n, resolved.
[Asthma]n was ruled out.
[Asthma]u cannot be ruled out.
Rule out [asthma]u.
[Hearing]n is grossly normal.
Normal [reflexes]n with [rash].
[Fever]n-free since May, with [rash].
There was no change in [cough].
Not only [fever] but also [rash].
NO production rose with [fever].
NO [FEVER]n.
Non-allergic [asthma] is rare.
[Fever]n-negative [asthma] is rare.
Children with or without [asthma] took part.
Height did not differ in those with [asthma].
The relative weight of [asthma] is small.
A first-degree relative has [asthma]f.
She doesn't have [asthma]n.
Mild [rash] (not itchy) and [cough].
He has [absent speech] and [does not walk].
Possible [asthma]u with [cough]u.
[Asthma]u is likely.
This may be [asthma]u, although [fever] persists.
Return if [fever]u occurs.
Her mother has [asthma]f, [rash]f and [seizures]f.
Her mother has [asthma]f, and the patient has [seizures].
Mother reports [fever].
He came with his mother for [cough].
[Seizures]f in a maternal uncle.
No family history of [seizures]nf.
His sister may have [asthma]uf.
Daughter cells caused [fever].
FAMILY HISTORY: [Asthma]f. [Seizures]f.|EXAM: [Rash].
Family history|[Asthma]f|[Seizures]f||[Rash] is new.
Differential diagnosis: [asthma]u, [seizures]u.|Plan: treat [fever].
- no [fever]n|- [cough]
There was no sign of|[fever]n today.
No [rash]n|[Cough] since Monday
"""


@pytest.fixture(scope="module")
def model():
    return build(*(concept(f"F:{n}", name) for n, name in enumerate(NAMES)))


def said(mention):
    return "n" * mention.negated + "u" * mention.uncertain + "f" * mention.family


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_cue_reaches_the_mentions_in_its_scope(model, case):
    text, spans, expected = "", [], []
    parts = re.split(r"\[(.*?)\]([nuf]*)", case.replace("|", "\n"))
    for before, name, flags in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        text += before + name
        spans.append(Span(len(text) - len(name), len(text)))
        expected.append((name, flags))
    found = model.annotate(text + parts[-1], spans=spans, assertions=True).mentions
    assert [(m.text, said(m)) for m in found] == expected
    assert all((m.cue is None) == (not said(m)) for m in found)


def test_a_cue_inside_a_mention_counts_unless_its_name_has_one():
    model = build(concept("F:1", "high palate"), concept("F:2", "does not walk"))
    text = "The palate is not high. He does not walk."
    found = model.annotate(text, spans=[Span(4, 22), Span(27, 40)], assertions=True).mentions
    assert [(m.id, m.cue) for m in found] == [("F:1", "not"), ("F:2", None)]


def test_a_heading_passage_governs_its_section(model):
    text = "Family history Asthma was common. Results Fever rose."
    edges = [(0, 14, "heading"), (15, 33, "text"), (34, 41, "heading"), (42, 53, "text")]
    document = Document("1", text, (), tuple(Passage(*edge) for edge in edges))
    found = model.annotate(document, threshold=0, assertions=True).mentions
    assert [(m.text, m.cue) for m in found] == [("Asthma", "Family history"), ("Fever", None)]


def test_a_normal_gene_is_not_denied():
    genes = build(concept("NCBIGene:1", "KLOT1"))
    [mention] = genes.annotate("Normal KLOT1 was seen.", threshold=0, assertions=True).mentions
    assert not mention.negated


def test_an_annotation_lists_its_affirmed_concepts_only_if_it_knows_them(model):
    text = "No fever or rash. Later, fever and cough."
    joint = onoma.join([model, build(concept("G:1", "KLOT1"))])
    for found in (m.annotate_many([text], threshold=0, assertions=True)[0] for m in (model, joint)):
        assert sorted(ids(found.affirmed().concepts)) == ["F:0", "F:1"]
    plain = model.annotate(text, threshold=0)
    assert {m.negated for m in plain.mentions} == {None}
    with pytest.raises(ValueError, match="assertions=True"):
        plain.affirmed()


@given(text=texts("no ", "fever", " or ", ":", "\n", "(", ")", "mother ", "is absent", "FH", ", "))
def test_assertions_change_no_mention_and_quote_the_text(model, text):
    found = model.annotate(text, threshold=0, assertions=True).mentions
    plain = model.annotate(text, threshold=0).mentions
    assert [(m.start, m.end, m.id) for m in found] == [(m.start, m.end, m.id) for m in plain]
    assert all(part in text for m in found if m.cue for part in m.cue.split("; "))


@pytest.fixture
def annotate(model, tmp_path, capsys):
    model.save(tmp_path / "findings.onoma")
    (tmp_path / "note.txt").write_text("HISTORY: No fever. A cough and fever came.\nSKIN: No rash.")

    def run(*options):
        command = ["annotate", "-m", tmp_path / "findings.onoma", tmp_path / "note.txt"]
        with pytest.raises(SystemExit) as stop:
            main([*map(str, command), "--threshold", "0", *options])
        out, err = capsys.readouterr()
        return err if stop.value.code else out

    return run


def rows(output):
    return list(csv.DictReader(output.splitlines(), delimiter="\t"))


def test_every_format_that_can_hold_assertions_has_them(annotate):
    first = json.loads(annotate("--assertions", "--format", "jsonl"))["mentions"][0]
    assert [first[key] for key in ("negated", "uncertain", "family", "cue")] == [1, 0, 0, "No"]
    assert "negated" not in annotate("--format", "jsonl")
    assert [row["negated"] for row in rows(annotate("--assertions"))][:2] == ["True", "False"]
    shown = {"bioc-xml": '"negated">true', "bioc-json": '"cue": "No"', "brat": "negated T1"}
    for format, words in (shown | {"html": "<b>negated</b>"}).items():
        assert words in annotate("--assertions", "--format", format)
    assert "Use --affirmed" in annotate("--assertions", "--format", "pubtator")
    assert annotate("--affirmed", "--format", "pubtator").count("\tF:") == 2


def test_tables_gain_a_mentions_context_on_request(annotate):
    wanted = {"section": "SKIN", "sentence": "SKIN: No rash.", "assertion": "negated"}
    wanted |= {"model": "findings", "type": "Concept"}
    options = [word for name in wanted for word in ("--column", name)]
    assert rows(annotate(*options))[-1].items() >= wanted.items()
    last = json.loads(annotate(*options, "--format", "jsonl"))["mentions"][-1]
    assert last.items() >= wanted.items()


def test_a_concepts_row_counts_its_mentions_and_is_affirmed_if_any_is(annotate):
    found = rows(annotate("--per-concept", "--column", "assertion"))
    assert {(row["name"], row["mentions"], row["assertion"]) for row in found} == {
        ("fever", "2", "affirmed"),
        ("cough", "1", "affirmed"),
        ("rash", "1", "negated"),
    }
    assert "for tables" in annotate("--per-concept", "--format", "jsonl")
