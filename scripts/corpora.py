"""The public corpora and dictionaries that the shipped weights and the benchmarks use.

The data folder's layout is in docs/contributing.md.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import onoma
from onoma.dictionaries.compact import read_compact
from onoma.training.examples import TrainingData, gather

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

    def build(self, data: Path) -> onoma.Model:
        return onoma.build([data / "dictionaries" / name for name in self.dictionaries])

    def examples(
        self, model: onoma.Model, data: Path, split: str = "train", *, weak: bool = True
    ) -> TrainingData:
        corpora = data / "corpora"
        noisy = weak and self.has_weak and split == "train"
        return gather(
            model,
            corpora / self.documents.format(split),
            labels=corpora / self.labels.format(split) if self.labels else (),
            types=self.kind or (),
            weak=corpora / "weak-human/abstracts.pubtator.gz" if noisy else (),
            weak_labels=corpora / "weak-human/labels.genelist" if noisy else (),
        )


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


@cache
def prepared(name: str, data: Path) -> tuple[onoma.Model, TrainingData]:
    """The task's untrained model, and its training split without weak documents."""
    model = TASKS[name].build(data)
    return model, TASKS[name].examples(model, data, weak=False)


@cache
def built_in(name: str) -> onoma.Model:
    """A built-in dictionary, without its weights."""
    return onoma.build(read_compact(SHIPPED / f"{name}.jsonl.xz").concepts)
