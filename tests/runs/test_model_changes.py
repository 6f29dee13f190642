import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from small_world import GENES, SENTENCE, pubmed
from stored_formats import STORED

import onoma

LEDGER = Path("out/.onoma-run/ledger.sqlite")
FLAG = "--accept-new-model"


def rows(query="SELECT name, model, fingerprint FROM done ORDER BY name"):
    with closing(sqlite3.connect(LEDGER)) as database:
        return database.execute(query).fetchall()


def files():
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path("out").glob("[!.]*")
    }


@pytest.fixture
def annotate(run):
    Path("in").mkdir()
    Path("in/new.xml").write_bytes(pubmed([(900, SENTENCE)]))
    return lambda *more: run("annotate", "in", "-o", "out", "--threads", 1, *more)


@pytest.fixture
def retrained(tmp_path):
    onoma.build(GENES[:3]).save(path := tmp_path / "retrained.onoma")
    return path


def test_a_run_of_an_earlier_built_in_opens_and_goes_on(annotate, run, retrained, monkeypatch):
    model = onoma.load(retrained)
    monkeypatch.setattr("onoma.loading._from_cache", lambda name: model)
    shutil.copytree(STORED / "0.1.0/citations", "in", dirs_exist_ok=True)
    shutil.copytree(STORED / "0.1.0-built-in/annotated", "out")
    finished, ledger = files(), LEDGER.read_bytes()
    [(old,)] = rows("SELECT json_extract(json, '$.model[0]') FROM settings")

    records = run("current", "out").records
    assert any(record["mentions"] for record in records)
    refused = annotate()
    assert (refused.status, "model has changed" in refused.err, FLAG in refused.err) == (1, 1, 1)
    assert (files(), LEDGER.read_bytes()) == (finished, ledger)

    assert annotate(FLAG).status == 0
    assert finished.items() < files().items()
    assert rows() == [
        (b"citations-0001.xml.jsonl", None, old),
        (b"citations-0002.xml.jsonl", None, old),
        (b"new.xml.jsonl", "retrained", model.fingerprint),
    ]
    again, joined = annotate(), run("current", "out")
    assert (again.status, joined.records[:-1], joined.records[-1]["id"]) == (0, records, "900")
    for done in again, joined:
        assert f"2 by an earlier model ({old}); 1 by retrained" in done.err


def test_a_file_that_is_redone_is_credited_to_the_new_model(annotate, genes, retrained):
    annotate("-m", genes)
    Path("out/new.xml.jsonl").unlink()
    done = annotate("-m", retrained, FLAG)
    assert (done.status, "different models" in done.err) == (0, False)
    assert rows() == [(b"new.xml.jsonl", "retrained", onoma.load(retrained).fingerprint)]


def test_the_flag_lets_nothing_else_change(annotate, genes, retrained, diseases):
    annotate("-m", genes)
    for more, message in [
        (["--taxon", 9606], "other filters"),
        (["--threshold", 0.3], "no --threshold"),
        (["-m", diseases], "another number of models"),
    ]:
        done = annotate("-m", retrained, FLAG, *more)
        assert (done.status, message in done.err) == (1, True)


def test_joined_parquet_names_every_model(annotate, run, genes, retrained):
    parquet = pytest.importorskip("pyarrow.parquet")
    annotate("-m", genes, "--format", "parquet")
    Path("in/next.xml").write_bytes(pubmed([(901, SENTENCE)]))
    annotate("-m", retrained, "--format", "parquet", FLAG)
    assert run("current", "out", "-o", "all.parquet").status == 0
    assert parquet.read_schema("all.parquet").metadata[b"onoma.model"] == b"genes; retrained"
