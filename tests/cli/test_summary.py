"""`onoma summary`, on each kind of output."""

import csv
import json
import math
from pathlib import Path

import pytest
from makers import build, concept

from onoma.summary.counts import Summary
from onoma.summary.outputs import Found

TEXTS = [
    "Vorexin causes dambritis. No klotosis was seen.",
    "Vorexin was given. Then <b>dambritis</b> came.",
    "Klotosis, and more klotosis.",
    "Dambritis and vorexin, again.",
    "Nothing at all.",
]


@pytest.fixture
def annotated(run):
    build(concept("CHEBI:1", "vorexin")).save("drugs")
    build(concept("DOID:1", "dambritis"), concept("DOID:2", "klotosis")).save("ills")
    lines = (json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(TEXTS))
    Path("texts.jsonl").write_text("".join(lines))

    def annotate(output, *options):
        models = "-m", "drugs", "-m", "ills", "--threshold", "0"
        assert run("annotate", *models, "texts.jsonl", "-o", output, *options).status == 0
        return output

    return annotate


def rows(done):
    assert done.status == 0, done.err
    return list(csv.DictReader(done.out.splitlines(), delimiter="\t"))


@pytest.mark.parametrize(
    "output", ["o.jsonl.gz", "o.tsv", "o.csv", "o.xlsx", "o.parquet", "o.pubtator", "o.xml", "run/"]
)
def test_every_output_gives_the_same_counts(run, annotated, output):
    annotated(output, "--column", "sentence")
    concepts = [(r["id"], r["documents"], r["mentions"]) for r in rows(run("summary", output))]
    assert concepts == [("CHEBI:1", "3", "3"), ("DOID:1", "3", "3"), ("DOID:2", "2", "3")]
    [pair] = rows(run("summary", output, "--pairs", "sentence"))
    assert (pair["id_1"], pair["id_2"], pair["documents"], pair["sentences"]) == (
        *("CHEBI:1", "DOID:1"),
        *("3", "2"),
    )
    assert (pair["npmi"], pair["example"]) == ("1.0", "Vorexin causes dambritis.")


def test_pairs_of_a_document_have_their_association_and_can_be_of_two_types(run, annotated):
    pairs = rows(run("summary", annotated("o.jsonl"), "--pairs", "document"))
    rare = round(math.log((1 / 4) / (3 / 4 * 2 / 4)) / -math.log(1 / 4), 3)
    assert [float(pair["npmi"]) for pair in pairs] == [1, rare, rare]
    types = "--type", "chemical", "--type", "Disease"
    across = rows(run("summary", "o.jsonl", "--pairs", "document", *types))
    assert {pair["id_1"] for pair in across} == {"CHEBI:1"}


def test_mentions_that_are_not_affirmed_are_left_out_and_counted(run, annotated):
    done = run("summary", annotated("o.tsv", "--assertions"))
    assert rows(done)[-1]["documents"] == "1"
    assert "left out as negated, uncertain or a relative's: 1." in done.err


def test_the_page_has_plots_claims_no_relation_and_keeps_text_as_text(run, annotated):
    TEXTS.append("<script>vorexin</script> and klotosis.")
    Path("texts.jsonl").write_text(json.dumps({"text": TEXTS.pop()}))
    run("summary", annotated("o.jsonl", "--column", "sentence"), "-o", "page.html")
    page = Path("page.html").read_text()
    assert ("&lt;script&gt;" in page, "<script" in page, page.count("<figure")) == (True, False, 2)
    assert "says nothing of how the two are related" in page


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["o.jsonl", "--pairs", "sentence"], "--column sentence"),
        (["o.jsonl", "--type", "Gene"], "Choose from: Chemical, Disease"),
        (["texts.jsonl"], "texts.jsonl, line 1: this is no annotated document"),
        (["o.jsonl", "-o", "o.jsonl", "--format", "tsv"], "replace an input"),
    ],
)
def test_what_cannot_be_summed_up_is_refused(run, annotated, arguments, problem):
    annotated("o.jsonl")
    done = run("summary", *arguments)
    assert (done.status, problem in done.err) == (1, True)


def test_the_pairs_kept_are_bounded_and_a_common_one_is_counted_within_the_stated_error():
    summary = Summary(most_pairs=100)
    for n in range(3000):
        ids = ["A", "B", f"C{n}"] if n % 3 == 2 else [f"C{n}", f"D{n}"]
        summary.add(str(n), [Found(id, id, "", "", True) for id in ids])
        assert len(summary.pairs) <= 100
    assert 1000 - summary.error <= summary.pairs["A", "B"].documents <= 1000
    assert "Rare pairs were dropped" in " ".join(summary.notices())


def test_a_row_for_a_concept_counts_as_its_mentions(run, annotated):
    whole, short = annotated("whole.tsv"), annotated("short.tsv", "--per-concept")
    counts = [[row["mentions"] for row in rows(run("summary", file))] for file in (whole, short)]
    assert counts[0] == counts[1]
