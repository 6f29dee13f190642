"""Measure clinical text, beside FastHPOCR and medspaCy.

findings     `phenotypes` on the development splits of the examinations and GSC+
negation     the marked findings of NegEx's sentences
uncertainty  the mentions of `literature` in BioScope's abstracts, against its scopes
cost         what assertions add to the time of annotation

The peers need other versions of spaCy, so --peers names the Python of an environment with
FastHPOCR, pronto and medspacy.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median

from measuring import Row, command_line, cpu_seconds, duration, parse, print_table

import onoma
from onoma import Concept, Document

peers = sys.executable


def read(data: Path, corpus: str) -> list[Document]:
    return list(onoma.read_documents(data / "corpora" / f"{corpus}.pubtator.gz"))


def f1(given: set, wanted: set) -> str:
    return f"{2 * len(given & wanted) / (len(given) + len(wanted)):.3f}"


def peer(task: str, data: Path, inputs: object) -> tuple[list, float]:
    """A peer's answers, and the processor time that they took."""
    command = [peers, Path(__file__).with_name("clinical_peers.py"), task, data]
    done = subprocess.run(command, input=json.dumps(inputs), text=True, stdout=-1, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def findings(data: Path) -> Iterator[Row]:
    model = onoma.load("phenotypes")
    for name, corpus, overlap in (
        ("Examinations", "examinations", "longest"),
        ("GSC+", "gsc", "nested"),
    ):
        documents, is_notes = read(data, f"{corpus}/dev"), corpus == "examinations"
        texts = [document.text for document in documents]
        start = time.process_time()
        found = model.annotate_many(texts, threads=1, overlap=overlap, assertions=is_notes)
        spent = time.process_time() - start
        ours = [[(m.start, m.end, m.id) for m in a.mentions if not m.negated] for a in found]
        labels = [
            [(s.start, s.end, s.ids[0]) for s in d.spans if s.type == "Phenotype"]
            for d in documents
        ]
        systems = {"Onoma": (ours, spent), "FastHPOCR": peer("find", data, texts)}
        if is_notes:
            systems["FastHPOCR, then medspaCy"] = peer("find-affirmed", data, texts)
        wanted = _flat(model, labels)
        for system, (answers, seconds) in systems.items():
            given = _flat(model, answers)
            ids = [{(n, id) for n, _, _, id in mentions} for mentions in (given, wanted)]
            yield (name, system, f1(*ids), f1(given, wanted), duration(seconds / len(texts)))


def _flat(model: onoma.Model, lists: Sequence[Sequence]) -> set[tuple[int, int, int, str]]:
    return {
        (n, start, end, concept.id if (concept := model.concept(id)) else id)
        for n, mentions in enumerate(lists)
        for start, end, id in mentions
    }


def negation(data: Path) -> Iterator[Row]:
    documents = [document for document in read(data, "negex/dev") if document.spans]
    names = sorted({d.text[s.start : s.end].lower() for d in documents for s in d.spans})
    model = onoma.build([Concept(f"X:{n}", name) for n, name in enumerate(names)], rules=0)
    start = time.process_time()
    found = [model.annotate(d, spans=d.spans, assertions=True) for d in documents]
    ours = [[m.negated for m in a.mentions] for a in found], time.process_time() - start
    marked = [(d.text, [(s.start, s.end) for s in d.spans[:1]]) for d in documents]
    wanted = {n for n, d in enumerate(documents) if d.spans[0].type == "Negated"}
    for system, (flags, seconds) in ("Onoma", ours), ("medspaCy", peer("negated", data, marked)):
        given = {n for n, own in enumerate(flags) if any(own)}
        yield (system, f1(given, wanted), duration(seconds / len(documents)))


def uncertainty(data: Path) -> Iterator[Row]:
    documents = [d for d in read(data, "bioscope/train") if "abstracts" in d.id]
    found = onoma.load("literature").annotate_many(documents, assertions=True)
    marked = [
        (d.text, [(m.start, m.end) for m in a.mentions])
        for d, a in zip(documents, found, strict=True)
    ]
    for field, scope in ("uncertain", "speculation-scope"), ("negated", "negation-scope"):
        wanted = {
            (n, at)
            for n, (document, (_, places)) in enumerate(zip(documents, marked, strict=True))
            for at, (start, end) in enumerate(places)
            if any(s.type == scope and s.start <= start and end <= s.end for s in document.spans)
        }
        ours = [[getattr(m, field) for m in annotation.mentions] for annotation in found]
        for system, flags in ("Onoma", ours), ("medspaCy", peer(field, data, marked)[0]):
            given = {(n, at) for n, own in enumerate(flags) for at, flag in enumerate(own) if flag}
            hits = len(given & wanted)
            shares = f"{hits / len(given):.3f}", f"{hits / len(wanted):.3f}"
            yield (f"`{field}`", system, *shares, f1(given, wanted))


def cost(data: Path) -> Iterator[Row]:
    abstracts = list(
        islice(onoma.read_documents(data / "corpora/pubmed/abstracts.pubtator.gz"), 2000)
    )
    for name, label, documents in [
        ("phenotypes", "notes", read(data, "examinations/train")),
        *((name, "abstracts", abstracts) for name in ("phenotypes", "human-genes", "literature")),
    ]:
        model = onoma.load(name)

        def spent(assertions: bool, model: onoma.Model = model, texts: list = documents) -> float:
            return cpu_seconds(lambda: model.annotate_many(texts, threads=1, assertions=assertions))

        yield (f"`{name}`", label, f"{median(spent(True) / spent(False) for _ in range(5)):.2f}")


PARTS = {
    "findings": (findings, ("Corpus", "System", "Ids", "Exact spans", "Time for a text")),
    "negation": (negation, ("System", "F1", "Time for a sentence")),
    "uncertainty": (uncertainty, ("Flag", "System", "Precision", "Recall", "F1")),
    "cost": (cost, ("Model", "Texts", "Time with assertions, beside without")),
}

if __name__ == "__main__":
    parser = command_line(__doc__)
    parser.add_argument("--peers", default=peers, metavar="PYTHON")
    arguments = parse(parser, list(PARTS))
    peers = arguments.peers
    for part in arguments.parts:
        measure, header = PARTS[part]
        print_table(header, measure(arguments.data))
