"""Real documents of every format go through the command, with both built-ins and a new model."""

import json

import onoma

# The smaller split of each corpus keeps this quick.
CORPORA = "corpora/*/dev.pubtator*"
FORMATS = [f"formats/{name}/*" for name in ("bioc", "jats", "nbib", "pubmed")]
# The one unlabelled abstract that 0.1.0 could not annotate.
AWKWARD = "10981569"


def test_real_documents_are_annotated_without_a_failure(data, run, tmp_path):
    files = [path for pattern in (CORPORA, *FORMATS) for path in sorted(data.glob(pattern))]
    abstracts = onoma.read_documents(data / "corpora/pubmed/abstracts.pubtator.gz")
    files.append(tmp_path / "awkward.txt")
    files[-1].write_text(next(d.text for d in abstracts if d.id == AWKWARD), encoding="utf-8")
    assert run("build", data / "dictionaries/cl-2026.obo.gz", "-o", "cells.onoma").status == 0
    models = ("-m", "human-genes", "-m", "diseases", "-m", "cells.onoma")
    done = run("annotate", *models, *files, "-o", "found.jsonl")
    assert done.status == 0, done.err

    prefixes = set()
    with (tmp_path / "found.jsonl").open(encoding="utf-8") as lines:
        for document, line in zip(onoma.read_documents(files), lines, strict=True):
            record = json.loads(line)
            assert record["id"] == document.id
            for mention in record["mentions"]:
                assert document.text[mention["start"] : mention["end"]] == mention["text"]
                prefixes.add(mention["id"].partition(":")[0])
    assert prefixes >= {"NCBIGene", "DOID", "CL"}
