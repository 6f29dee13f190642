import json
import shutil

import openpyxl
import pytest
from labelled import DICTIONARY, GENE_LIST, HELD_OUT, TRAINING

import onoma
from onoma.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onoma.build(DICTIONARY, rules=0).save("genes")

    def command(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code or 0, *capsys.readouterr())

    return command


def test_train_reports_what_it_used_and_evaluate_scores_the_model(run, tmp_path):
    code, out, err = run(
        "train", "-m", "genes", TRAINING, "--labels", GENE_LIST, "--method", "maxent", "-o", "new"
    )
    assert (code, out) == (0, "")
    assert "Read 20 documents" in err
    assert "(1956)" in err

    code, out, _ = run("evaluate", "-m", "new", HELD_OUT, "--format", "jsonl", "--report", "r.html")
    record = json.loads(out)
    assert (code, record["documents"], record["labels"]) == (0, 6, 9)
    assert record["causes"]["no candidate"]["missed"] == 1
    assert "<mark>Cachectin</mark>" in (tmp_path / "r.html").read_text()

    rows = dict(
        line.split("\t")[:2] for line in run("evaluate", "-m", "new", HELD_OUT)[1].splitlines()
    )
    assert rows["id lists, micro F1"] == f"{record['micro']['f1']['value']:.3f}"
    assert "flatter" in run("evaluate", "-m", "new", TRAINING)[2]


def test_the_stages_and_their_numbers_are_options(run):
    stages = ["--method", "pattern", "--no-stem", "--candidates", "neighbours", "--delta", "0.6"]
    code, _, err = run("train", "-m", "genes", TRAINING, *stages, "--tune", "-o", "new")
    assert (code, onoma.load("new").threshold) == (0, 0.6)
    assert "Chose delta 0.6, neighbours" in err
    assert "fold 3" in run("evaluate", "-m", "genes", TRAINING, *stages, "--folds", 3)[1]


def test_gene_lists_that_annotate_writes_are_read_back_as_labels(run):
    run("train", "-m", "genes", TRAINING, "--method", "maxent", "-o", "new")
    run("annotate", "-m", "new", HELD_OUT, "--format", "genelist", "-o", "said")
    _, out, _ = run("evaluate", "-m", "new", HELD_OUT, "--labels", "said", "--format", "jsonl")
    assert json.loads(out)["micro"]["f1"]["value"] == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--type", "Disease", "-o", "new"], "found: Gene"),
        (["--delta", "0.5", "-o", "new"], "--method pattern"),
        (["-o", "corpus.pubtator"], "replace an input"),
        (["-o", "genes"], "replace an input"),
        (["-o", "nowhere/new"], "folder does not exist"),
    ],
)
def test_a_mistake_stops_training_and_writes_nothing(run, tmp_path, arguments, reason):
    shutil.copy(TRAINING, "corpus.pubtator")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    code, _, err = run("train", "-m", "genes", "corpus.pubtator", "--method", "maxent", *arguments)
    assert code == 1
    assert reason in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_documents_may_come_from_a_named_sheet(run):
    book = openpyxl.Workbook()
    for page, count in (book.active, 1), (book.create_sheet("Later"), 3):
        page.append(["id", "text"])
        for document in list(onoma.read_documents(TRAINING))[:count]:
            page.append([document.id, document.text])
    book.save("papers.xlsx")
    given = "-m", "genes", "papers.xlsx", "--labels", GENE_LIST
    assert "Read 3 documents" in run("evaluate", *given, "--sheet", "Later")[2]
