"""The public corpora and dictionaries that the shipped weights and the benchmarks use.

The data folder's layout is in docs/contributing.md.
"""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import onoma
from onoma.dictionaries.compact import read_compact
from onoma.training.examples import Example, TrainingData, gather

SHIPPED = Path(onoma.__file__).parent / "data"
GENE_INFO = "Danio_rerio Drosophila_melanogaster Homo_sapiens Mus_musculus Saccharomyces_cerevisiae"


@dataclass(frozen=True)
class Task:
    """In `documents` and `labels`, {} stands for the split: train or dev.

    A `broad` dictionary lists kinds of thing that the corpus does not label, such as proteins.
    """

    domain: str
    dictionaries: tuple[str, ...]
    documents: str
    labels: str | None = None
    kind: str | None = None
    has_weak: bool = False
    broad: bool = False
    # What each document is, if not a title and a text.
    passage: str | None = None

    def build(self, data: Path) -> onoma.Model:
        return _built(tuple(data / "dictionaries" / name for name in self.dictionaries))

    def examples(
        self, model: onoma.Model, data: Path, split: str = "train", *, weak: bool = True
    ) -> TrainingData:
        corpora = data / "corpora"
        noisy = weak and self.has_weak and split == "train"
        return gather(
            model,
            corpora / self.documents.format(split),
            labels=corpora / self.labels.format(split) if self.labels else (),
            types=(self.kind or "").split(),
            weak=corpora / "weak-human/abstracts.pubtator.gz" if noisy else (),
            weak_labels=corpora / "weak-human/labels.genelist" if noisy else (),
        )


@cache
def _built(dictionaries: tuple[Path, ...]) -> onoma.Model:
    return onoma.build(dictionaries, shipped=False)


TASKS = {
    "bc2gn": Task(
        "genes", ("entrezGeneLexicon.list",), "bc2gn/{}.pubtator", "bc2gn/{}.genelist", "Gene", True
    ),
    "nlm-gene": Task(
        "genes",
        tuple(f"{species}.gene_info.gz" for species in GENE_INFO.split()),
        "nlm-gene/{}.pubtator",
        kind="Gene",
    ),
    "ncbi-disease": Task("diseases", ("medic_06Jul2012.txt",), "ncbi-disease/{}.pubtator"),
    "cdr-disease": Task(
        "diseases", ("CTD_diseases.tsv.gz",), "bc5cdr/{}.pubtator.gz", kind="Disease"
    ),
    "cdr-chemical": Task(
        "chemicals",
        ("mesh-chemicals.tsv.gz",),
        "bc5cdr/{}.pubtator.gz",
        kind="Chemical",
        broad=True,
    ),
}
CRAFT = "craft/{}.pubtator.gz"
# The tasks that stand for users' own ontologies.
ONTOLOGIES = {
    "mondo": Task("diseases", ("mondo-2026.obo.gz",), CRAFT, kind="MONDO"),
    "cell-types": Task("cell types", ("cl-2026.obo.gz",), CRAFT, kind="CL"),
    "anatomy": Task("anatomy", ("uberon-2026.obo.gz",), CRAFT, kind="UBERON"),
    "chebi": Task("chemicals", ("chebi-2026.obo.gz",), CRAFT, kind="CHEBI"),
    "processes": Task("processes", ("go-bp-2013.obo.gz",), CRAFT, kind="GO_BP"),
    "phenotypes": Task(
        "phenotypes",
        ("hp.obo.gz",),
        "examinations/{}.pubtator.gz",
        kind="Phenotype Phenotype-Negated",
        passage="paragraph",
    ),
    "cell-lines": Task(
        "cell lines",
        ("cellosaurus.obo.gz",),
        "bioid/{}.pubtator.gz",
        kind="CellLine",
        passage="caption",
    ),
}
BIOID, BIORED = "bioid/{}.pubtator.gz", "biored/{}.pubtator.gz"
# More kinds and genres for the general classifier.
OTHERS = {
    "biored-cell-lines": Task("cell lines", ("cellosaurus.obo.gz",), BIORED, kind="CellLine"),
    "s800": Task("species", ("names.dmp.gz",), "s800/{}.pubtator.gz", kind="Species"),
    "linnaeus": Task("species", ("names.dmp.gz",), "linnaeus/{}.pubtator.gz", kind="Species"),
}
ALL_TASKS = TASKS | ONTOLOGIES | OTHERS


@cache
def prepared(name: str, data: Path) -> tuple[onoma.Model, TrainingData]:
    """The task's untrained model, and its training split without weak documents."""
    model = ALL_TASKS[name].build(data)
    return model, ALL_TASKS[name].examples(model, data, weak=False)


@cache
def built_in(name: str) -> onoma.Model:
    """A built-in dictionary, without its weights."""
    return onoma.build(read_compact(SHIPPED / f"{name}.jsonl.xz").concepts, shipped=False)


def about_human_genes(model: onoma.Model, data: Path) -> tuple[Example, ...]:
    """The other gene corpora, less the documents that are mostly about other species' genes."""
    others = [data / "corpora" / name / "train.pubtator" for name in ("nlmiat", "nlm-gene")]
    examples = gather(model, others, types="Gene").examples
    return tuple(example for example in examples if len(example.ids) > 3 * len(example.unknown))


def diseases(data: Path) -> tuple[onoma.Model, TrainingData]:
    model = built_in("diseases")
    parts = [TASKS[name].examples(model, data) for name in ("ncbi-disease", "cdr-disease")]
    examples = tuple(relabelled(model, example) for part in parts for example in part.examples)
    return model, TrainingData(examples)


def relabelled(model: onoma.Model, example: Example, *, only_unknown: bool = False) -> Example:
    """Give a marked span the id of the concept that it spells out, if there is one.

    The corpora have MeSH and OMIM ids, and many ontology terms lack a cross-reference to either.
    """
    text, spans, lost = example.document.text, [], []
    for span in (*example.document.spans, *example.unknown_spans):
        written, known = text[span.start : span.end], tuple(sorted(set(span.ids) & example.ids))
        sought = not written.isupper() and not (known and only_unknown)
        if sought and (spelled := _spelled(model, written) or _items(model, written, span)):
            known = spelled
        elif len(known) < len(span.ids):
            lost.append((written, span.ids[0]))
        spans.append(replace(span, ids=known))
    names = {(text[s.start : s.end], identifier) for s in spans for identifier in s.ids}
    document = replace(example.document, spans=tuple(dict.fromkeys(spans)))
    ids = frozenset(identifier for _, identifier in names)
    return Example(document, ids, names=tuple(sorted(names)), unknown_names=tuple(lost))


def _spelled(model: onoma.Model, written: str) -> tuple[str, ...]:
    for name in dict.fromkeys((written, written.removesuffix("s"))):
        matches = model.lookup(name, fuzzy=False)
        if matches and matches[0].via in ("exact", "case", "loose", "words"):
            return (matches[0].id,)
    return ()


def _items(model: onoma.Model, written: str, span: onoma.Span) -> tuple[str, ...]:
    """A list's items that cite its labels. Several terms cite MeSH's Breast Neoplasms."""
    if " and " not in written and " or " not in written:
        return ()
    labels = {label.rpartition(":")[2] for label in span.ids}
    found = (c.mention for c in model.candidates(written, evidence=False))
    best = {
        label: mention.id
        for mention in sorted(found, key=lambda mention: mention.score)
        for xref in (mention.id, *model.concept(mention.id).xrefs)
        if (label := xref.rpartition(":")[2]) in labels
    }
    return tuple(sorted({*best.values()})) if len(best) == len(labels) else ()
