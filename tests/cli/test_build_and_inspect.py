from pathlib import Path

import pytest
from small_world import SENTENCE

import onoma

ONTOLOGY = """format-version: 1.2
data-version: 2030-01-01

[Term]
id: LAB:1
name: marsh fever
synonym: "ague" EXACT []

[Term]
id: LAB:2
name: obsolete vapours
is_obsolete: true
"""


def first_id(model, name):
    return next((match.id for match in onoma.load(model).lookup(name, fuzzy=False)), None)


def test_build_reports_what_it_read_and_skipped_and_info_repeats_it(run):
    Path("lab.obo").write_text(ONTOLOGY)
    done = run("build", "lab.obo", "-o", "lab.onoma")
    assert (done.status, done.out) == (0, "")
    assert first_id("lab.onoma", "ague") == "LAB:1"
    for report in done.err, run("info", "lab.onoma").out:
        assert "lab.obo (obo, 2030-01-01): 1 concept, 2 names" in report
        assert "skipped 1: obsolete" in report


def test_info_lists_each_measurement_under_its_heading(run, genes):
    (facts,) = run("info", genes, "--format", "jsonl").records
    lines = run("info", genes).out.partition("Accuracy on other dictionaries\n")[2].splitlines()
    assert lines[0].split()[:3] == ["precision", "recall", "F1"]
    assert [float(line.split()[2]) for line in lines[1:]] == [e["f1"] for e in facts["accuracy"]]


def test_columns_and_a_prefix_can_be_named(run):
    Path("terms.csv").write_text("Nr,Word,Also\n007,marsh fever,ague/quartan fever\n")
    columns = "--id-column", "Nr", "--name-column", "Word", "--synonym-column", "Also"
    done = run(
        "build", "terms.csv", *columns, "--synonym-separator", "/", "--prefix", "LAB", "-o", "m"
    )
    assert done.status == 0, done.err
    assert first_id("m", "quartan fever") == "LAB:007"


def test_rules_may_be_counted_or_taken_from_a_file(run):
    rows = "".join(f"G:{n}\tAB{n}\tAB-{n}|AB{n} protein\n" for n in range(40))
    Path("genes.tsv").write_text("id\tname\tsynonyms\n" + rows)
    run("build", "genes.tsv", "--rules", 1, "--learner", "paper", "--alpha", 0.2, "-o", "one")
    assert len(onoma.load("one").rules) == 1
    assert run("rules", "-m", "one", "-o", "rules.txt").status == 0
    run("build", "genes.tsv", "--rules", "rules.txt", "-o", "again")
    assert onoma.load("again").rules == onoma.load("one").rules


def test_ambiguous_names_can_be_dropped(run):
    Path("genes.tsv").write_text("id\tname\tsynonyms\nG:1\tCDKN2A\tp16\nG:2\tARPC5\tp16\n")
    run("build", "genes.tsv", "--drop-ambiguous", "-o", "m")
    assert (first_id("m", "p16"), first_id("m", "ARPC5")) == (None, "G:2")


def test_training_is_carried_to_a_new_release_and_shown_by_info(run):
    examples = Path(__file__).parents[2] / "examples"
    run("build", examples / "training-genes.tsv", "-o", "plain")
    run("train", "-m", "plain", examples / "training.pubtator", "--method", "maxent", "-o", "old")
    Path("more.tsv").write_text("id\tname\nNEW:1\tZORK9\n")
    run("build", "more.tsv", examples / "training-genes.tsv", "--classifier-from", "old", "-o", "m")
    (facts,) = run("info", "-m", "m", "--format", "jsonl").records
    assert (facts["method"], facts["namespaces"]["NEW"]) == ("maxent", 1)
    assert f"{facts['training']['documents']} documents" in run("info", "m").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "lab.obo"], "replace an input"),
        (["-o", "absent/m"], "folder does not exist"),
        (["-o", "."], "this is a folder"),
        (["-o", "m", "--rules", "-1"], "0 or more"),
        (["-o", "m", "--rules", "many"], "no such file"),
        (["-o", "m", "--from", "scroll"], "not a dictionary format"),
    ],
)
def test_a_build_that_cannot_work_says_so_and_writes_nothing(run, arguments, message):
    Path("lab.obo").write_text(ONTOLOGY)
    done = run("build", "lab.obo", *arguments)
    assert (done.status > 0, message in done.err) == (True, True)
    assert [path.read_text() for path in Path().iterdir()] == [ONTOLOGY]


def test_explain_follows_a_name_to_its_match_or_its_nearest_names(run, genes):
    Path("p53").write_text("A file that happens to have a gene's name.")
    assert "NCBIGene:7157" in run("explain", "-m", genes, "p53").out
    missed = run("explain", "-m", genes, "interleukin 22", "--no-fuzzy").out
    assert "interleukin 2" in missed.partition("The nearest names:")[2]
    (record,) = run("explain", "-m", genes, "IL 2", "--format", "jsonl").records
    assert record["steps"]
    assert record["matches"][0]["id"] == "NCBIGene:3558"


def test_explain_gives_the_verdict_on_each_mention_in_a_text_or_file(run, genes):
    Path("abstract.txt").write_text(SENTENCE)
    assert 'accepted  23-28 "BRCA1"' in run("explain", "-m", genes, "--text", SENTENCE).out
    strict = "-m", genes, "abstract.txt", "--threshold", 1
    assert 'rejected  23-28 "BRCA1"' in run("explain", *strict).out
    (record,) = run("explain", *strict, "--format", "jsonl").records
    assert record["id"] == "abstract"
    assert all(c["reason"] and not c["accepted"] for c in record["candidates"])
