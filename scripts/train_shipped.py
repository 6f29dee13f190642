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
from functools import partial
from pathlib import Path

import known_names
import numpy as np
import ordinary_text
from corpora import ALL_TASKS, SHIPPED, TASKS, about_human_genes, built_in, prepared
from general import train_general
from of_one_kind import CORPORA, train_for_kind
from other_names import organism_table
from recipes import RECIPES, accuracy, train

import onoma
from onoma.dictionaries import read_dictionaries
from onoma.dictionaries.compact import read_compact
from onoma.evaluation.rule_experiments.queries import hold_out
from onoma.model import contents_of, with_classifier
from onoma.rules.measures import without_ambiguous
from onoma.storage.container import Container
from onoma.storage.contents import pack_classifier
from onoma.storage.shipped import KNOWN, pack_ids
from onoma.training.ranker import fit_ranker, held_out_queries, queries_of
from onoma.training.seen import SEEN_LABELS, label_hashes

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


def make_organisms(data: Path) -> None:
    organism_table().astype("<u4").tofile(SHIPPED / "organisms.u32")


def make_ranker(data: Path) -> None:
    queries = []
    for name in TASKS:
        model, training = prepared(name, data)
        # Which species a bare symbol means cannot be told without its document.
        if len(model.info["taxa"]) <= 1:
            queries += queries_of(contents_of(model).index, training.examples)
    model = built_in("human-genes")
    examples = TASKS["bc2gn"].examples(model, data, weak=False).examples
    queries += queries_of(contents_of(model).index, examples + about_human_genes(model, data))
    for dictionary, weight in HELD_OUT_WEIGHTS.items():
        concepts = without_ambiguous(read_dictionaries(data / "dictionaries" / dictionary).concepts)
        # The names of the default seed are the ones that the docs report on.
        reported = set(hold_out(concepts)[1])
        rest, held = hold_out(concepts, size=3000, seed=1)
        names = [(query.text, query.id) for query in held if query not in reported]
        queries += held_out_queries(
            contents_of(onoma.build(rest, shipped=False)).index, names, weight
        )
    (SHIPPED / "ranker.json").write_text(
        json.dumps(fit_ranker(queries), separators=(",", ":")) + "\n"
    )


def make_general(data: Path) -> None:
    write("general", pack_classifier(train_general(data)))


def make_for_kind(name: str, data: Path) -> None:
    write(name, pack_classifier(train_for_kind(name, data)))


def make_seen_labels(data: Path) -> None:
    examples = (example for name in ALL_TASKS for example in prepared(name, data)[1].examples)
    (SHIPPED / SEEN_LABELS.name).write_bytes(np.unique(label_hashes(examples)).tobytes())


def make_known(name: str, data: Path) -> None:
    recipe = RECIPES[name]
    untrained, classifier = recipe.model(name, data), train(name, recipe, data)
    model = with_classifier(untrained, classifier)
    measured = list(accuracy(name, model, recipe, data))
    packed = pack_classifier(
        replace(classifier, training={**classifier.training, "accuracy": measured})
    )
    header, arrays = dict(packed.header), dict(packed.arrays)
    header["date"] = recipe.release or read_compact(SHIPPED / f"{name}.jsonl.xz").sources[0]["date"]
    if KNOWN[name].built_in:
        header["rules"] = contents_of(model).rules.to_json()
    if not KNOWN[name].open_ended:
        arrays["known_ids"] = pack_ids(contents_of(model).index.catalog.ids.tolist())
    print(name, "cross-validated:", classifier.training["accuracy"][0])
    write(name, Container(header, arrays))


def write(name: str, container: Container) -> None:
    (SHIPPED / f"{name}.weights.xz").write_bytes(lzma.compress(b"".join(container.chunks())))
    print(name, *container.header["classifier"]["training"]["accuracy"], sep="\n  ", flush=True)


PARTS = {
    "words": make_words,
    "usage": make_usage,
    "kinds": make_kinds,
    "organisms": make_organisms,
    "ranker": make_ranker,
    "general": make_general,
    **{name: partial(make_for_kind, name) for name in CORPORA},
    "seen-labels": make_seen_labels,
    **{name: partial(make_known, name) for name in RECIPES},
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
