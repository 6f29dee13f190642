"""Rebuild every shipped table and weight from the dictionaries and the training splits.

    python scripts/train_shipped.py --data FOLDER [PART]

Each part depends on those before it, and a process reads each only once. So without a part, each
is made in a process of its own.
"""

import argparse
import json
import lzma
import os
import subprocess
import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import known_names
import numpy as np
import ordinary_text
from corpora import SHIPPED, TASKS, about_human_genes, built_in, diseases, prepared
from general import train_general
from of_one_kind import CORPORA, train_for_kind

import onoma
from onoma.dictionaries import read_dictionaries
from onoma.evaluation.rule_experiments.queries import hold_out
from onoma.model import contents_of
from onoma.rules.measures import without_ambiguous
from onoma.storage.container import Container
from onoma.storage.contents import pack_classifier
from onoma.training import fit_model
from onoma.training.examples import TrainingData
from onoma.training.ranker import fit_ranker, held_out_queries, queries_of

# What a held-out name of each dictionary weighs in the ranker, against a mention in text.
HELD_OUT_WEIGHTS = {"medic_06Jul2012.txt": 1, "hp.obo.gz": 0.1}


def make_words(data: Path) -> None:
    counts = ordinary_text.word_counts(data)
    (SHIPPED / "abstract-words.txt.xz").write_bytes(lzma.compress(counts.encode()))


def make_usage(data: Path) -> None:
    arrays = ordinary_text.usage(data) | ordinary_text.abbreviations(data)
    np.savez_compressed(SHIPPED / "usage.npz", **arrays, **known_names.substitutes(data))


def make_kinds(data: Path) -> None:
    known_names.kind_table(data).astype("<u4").tofile(SHIPPED / "kinds.u32")


def make_ranker(data: Path) -> None:
    queries = []
    for name in TASKS:
        model, training = prepared(name, data)
        # Which species a bare symbol means cannot be told without its document.
        if len(model.info["taxa"]) <= 1:
            queries += queries_of(contents_of(model).index, training.examples)
    model, training = human_genes(data)
    queries += queries_of(contents_of(model).index, training.examples)
    for dictionary, weight in HELD_OUT_WEIGHTS.items():
        concepts = without_ambiguous(read_dictionaries(data / "dictionaries" / dictionary).concepts)
        # The names of the default seed are the ones that the docs report on.
        reported = set(hold_out(concepts)[1])
        rest, held = hold_out(concepts, size=3000, seed=1)
        names = [(query.text, query.id) for query in held if query not in reported]
        queries += held_out_queries(contents_of(onoma.build(rest)).index, names, weight)
    (SHIPPED / "ranker.json").write_text(
        json.dumps(fit_ranker(queries), separators=(",", ":")) + "\n"
    )


def make_general(data: Path) -> None:
    write("general", pack_classifier(train_general(data)))


def make_for_kind(name: str, data: Path) -> None:
    write(name, pack_classifier(train_for_kind(name, data)))


@cache
def human_genes(data: Path) -> tuple[onoma.Model, TrainingData]:
    model = built_in("human-genes")
    training = TASKS["bc2gn"].examples(model, data)
    return model, replace(training, examples=training.examples + about_human_genes(model, data))


def make_built_in(name: str, model: onoma.Model, training: TrainingData, corpora: str) -> None:
    report = {"corpora": corpora, "documents": len(training.examples)}
    report["weak_documents"] = len(training.weak)
    trained = fit_model(model, replace(training, report=report))
    packed = pack_classifier(contents_of(trained).classifier)
    write(
        name,
        Container({**packed.header, "rules": contents_of(model).rules.to_json()}, packed.arrays),
    )


def write(name: str, container: Container) -> None:
    (SHIPPED / f"{name}.weights.xz").write_bytes(lzma.compress(b"".join(container.chunks())))
    print(name, *container.header["classifier"]["training"]["accuracy"], sep="\n  ", flush=True)


PARTS = {
    "words": make_words,
    "usage": make_usage,
    "kinds": make_kinds,
    "ranker": make_ranker,
    "general": make_general,
    **{name: partial(make_for_kind, name) for name in CORPORA},
    "human-genes": lambda data: make_built_in(
        "human-genes",
        *human_genes(data),
        "training splits of GNormPlus and NLM-Gene, and gene2pubmed as weak labels",
    ),
    "diseases": lambda data: make_built_in(
        "diseases", *diseases(data), "training splits of NCBI Disease and BC5CDR"
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=os.environ.get("ONOMA_DATA"))
    parser.add_argument("part", nargs="?", choices=PARTS)
    arguments = parser.parse_args()
    if arguments.data is None:
        parser.error("give --data or set ONOMA_DATA")
    if arguments.part:
        PARTS[arguments.part](arguments.data)
    else:
        for name in PARTS:
            subprocess.run([sys.executable, __file__, "--data", arguments.data, name], check=True)


if __name__ == "__main__":
    main()
