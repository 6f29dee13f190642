"""NCBI's gene2pubmed, which holds no names: it gives the genes of other files a popularity."""

from collections import Counter
from collections.abc import Iterator

from onoma.dictionaries.cells import all_rows, named_rows
from onoma.dictionaries.protocol import Popularity, Record, Source

COLUMNS = ("tax_id", "GeneID", "PubMed_ID")


def recognise(source: Source) -> bool:
    return _is_headless(source) or (len(source.table.header) == 3 and source.has_columns(*COLUMNS))


def _is_headless(source: Source) -> bool:
    return len(source.table.header) == 3 and all(map(str.isdigit, source.table.header))


def read(source: Source) -> Iterator[Record]:
    papers: Counter[str] = Counter()
    rows = all_rows(source.table) if _is_headless(source) else named_rows(source, COLUMNS)
    for line, cells in rows:
        if len(cells) == 3 and all(map(str.isdigit, cells)):
            papers[cells[1]] += 1
        else:
            source.reject("a row of gene2pubmed has three numbers.", line)
    for gene, count in papers.items():
        yield Popularity(f"NCBIGene:{gene}", count)
