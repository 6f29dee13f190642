"""Time corpus runs from .xml.gz, beside parsing alone, annotation alone and Spark.

The corpus is the real PubMed citations and PMC articles of the data folder, repeated to size.
Onoma keeps recent words but no answers, so a repeat costs nearly what a new document does. Rates
are by the clock, and those of the command include starting it.
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

from lxml import etree

import onoma
from onoma.documents import read_documents

COMMAND = [sys.executable, "-c", "from onoma.cli import main; main()"]
PUBMED_RECORDS = 40_000_000
PMC_ARTICLES = 7_000_000


def write_pubmed(data: Path, folder: Path, files: int, each: int) -> None:
    citations = []
    parser = etree.XMLParser(load_dtd=False, resolve_entities=False)
    for sample in sorted((data / "formats/pubmed").glob("*.xml.gz")):
        root = etree.fromstring(gzip.decompress(sample.read_bytes()), parser)
        citations += root.iterchildren("PubmedArticle", "MedlineCitation")
    numbered = enumerate(cycle(citations), 1)
    folder.mkdir()
    for file in range(files):
        with gzip.open(folder / f"pubmed{file:04}.xml.gz", "wb", compresslevel=6) as out:
            out.write(b"<PubmedArticleSet>\n")
            for pmid, citation in islice(numbered, each):
                citation.find(".//PMID").text = str(pmid)
                out.write(etree.tostring(citation, encoding="utf-8"))
            out.write(b"</PubmedArticleSet>\n")


def write_pmc(data: Path, folder: Path, articles: int) -> None:
    folder.mkdir()
    samples = cycle(sorted((data / "formats/jats").glob("*.nxml")))
    for number, sample in enumerate(islice(samples, articles)):
        shutil.copyfile(sample, folder / f"PMC{number}.nxml")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments: object) -> float:
    whole = [*COMMAND, *map(str, arguments)]
    return seconds(lambda: subprocess.run(whole, check=True, stderr=subprocess.DEVNULL))


def one_machine(
    folder: Path, texts: list[str], model: str, cores: int
) -> Iterator[tuple[str, int, float]]:
    """The step, its cores and its seconds."""
    loaded = onoma.load(model)

    def annotate() -> None:
        for start in range(0, len(texts), 500):
            loaded.annotate_many(texts[start : start + 500], threads=1)

    yield "parsing alone", 1, seconds(lambda: sum(1 for _ in read_documents(folder)))
    yield "annotation alone", 1, seconds(annotate)
    for threads in sorted({1, cores}):
        output = f"{folder}-{threads}"
        taken = command("annotate", folder, "-m", model, "-o", output, "--threads", threads)
        yield "end to end", threads, taken


def spark_seconds(texts: list[str], model: str, cores: int, folder: Path) -> float:
    """Parquet to Parquet on one-core executors, once they have started and fetched the model."""
    import pyarrow
    from pyarrow import parquet
    from pyspark.sql import SparkSession

    from onoma.integrations import spark

    source = folder / "texts"
    source.mkdir()
    for part in range(cores):
        parquet.write_table(pyarrow.table({"text": texts[part::cores]}), source / f"{part}.parquet")
    os.environ.update(
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_HOSTNAME="localhost",
        SPARK_SCALA_VERSION="2.13",
        PYSPARK_PYTHON=sys.executable,
    )
    builder = SparkSession.builder.master(f"local-cluster[{cores},1,1024]")
    builder.config("spark.ui.enabled", "false").config("spark.ui.showConsoleProgress", "false")
    with builder.getOrCreate() as session:
        frame = spark.annotate(session.read.parquet(str(source)), "text", model=model)
        writer = frame.drop("text").write.mode("overwrite")
        writer.parquet(str(folder / "annotated"))
        return seconds(lambda: writer.parquet(str(folder / "annotated")))


def report(step: str, cores: int, documents: int, taken: float, whole: int) -> None:
    rate = documents / taken
    print(f"| {step} | {cores} | {rate:,.0f} | {whole / rate / 3600:.1f} |", flush=True)


def heading(name: str, texts: list[str], whole: int) -> None:
    mean = sum(map(len, texts)) / len(texts)
    print(f"\n{name}: {len(texts):,} documents of {mean:,.0f} characters on average\n")
    print(f"| Step | Cores | Documents a second | Hours for {whole:,} (estimate) |")
    print("|---|--:|--:|--:|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=os.environ.get("ONOMA_DATA"))
    parser.add_argument("--model", default="human-genes")
    parser.add_argument("--cores", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--files", type=int, default=4)
    parser.add_argument("--citations", type=int, default=30_000, help="in each file, as NLM's have")
    parser.add_argument("--articles", type=int, default=2_000)
    parser.add_argument("--no-spark", action="store_true")
    given = parser.parse_args()
    if given.data is None:
        parser.error("give --data, or set ONOMA_DATA")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_pubmed(given.data, folder / "pubmed", given.files, given.citations)
        write_pmc(given.data, folder / "pmc", given.articles)

        texts = [document.text for document in read_documents(folder / "pmc")]
        heading("PMC, from JATS files", texts, PMC_ARTICLES)
        for step, cores, taken in one_machine(folder / "pmc", texts, given.model, given.cores):
            report(step, cores, len(texts), taken, PMC_ARTICLES)

        texts = [document.text for document in read_documents(folder / "pubmed")]
        heading("PubMed, from .xml.gz", texts, PUBMED_RECORDS)
        for step, cores, taken in one_machine(folder / "pubmed", texts, given.model, given.cores):
            report(step, cores, len(texts), taken, PUBMED_RECORDS)
        taken = command("current", folder / "pubmed-1", "-o", folder / "current.jsonl")
        report("`onoma current`", 1, len(texts), taken, PUBMED_RECORDS)
        if not given.no_spark:
            taken = spark_seconds(texts, given.model, given.cores, folder)
            report("Spark, from Parquet", given.cores, len(texts), taken, PUBMED_RECORDS)
        size = (folder / "current.jsonl").stat().st_size / len(texts)
        print(f"\nJSON Lines output: {size:,.0f} bytes a citation")


if __name__ == "__main__":
    main()
