"""Check the data folder against the files and splits that the published figures came from.

A checksum is that of a file's content, after gunzip, so a file may be compressed again.
"""

import argparse
import csv
import gzip
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

RECORDS = Path(__file__).parent / "data"


def checksum(path: Path) -> str:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def document_ids(path: Path) -> list[str]:
    """Those of a PubTator file, in order."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [line.partition("|t|")[0] for line in lines if "|t|" in line]


def differences(data: Path, records: Path = RECORDS) -> Iterator[str]:
    """A file that is absent is left to the benchmark that needs it."""
    splits = {name: set(ids) for name, *ids in _rows(records / "splits.tsv")}
    for name, _, recorded in _rows(records / "sources.tsv"):
        if not (path := data / name).exists() or checksum(path) == recorded:
            continue
        found, wanted = (set(document_ids(path)), splits[name]) if name in splits else (set(),) * 2
        causes = [
            f"it {what} {len(ids):,} of the documents, such as {min(ids)}"
            for what, ids in (("lacks", wanted - found), ("should not have", found - wanted))
            if ids
        ]
        yield f"{name}: {'; '.join(causes) or 'its content is not the recorded one'}"


def record(data: Path, records: Path = RECORDS) -> None:
    """To add a file, first give it a row with its path and source."""
    rows = [
        (name, source, checksum(data / name)) for name, source, *_ in _rows(records / "sources.tsv")
    ]
    splits = [(name, *document_ids(data / name)) for name, *_ in rows if ".pubtator" in name]
    _write(records / "sources.tsv", ("path", "source", "sha256"), rows)
    _write(records / "splits.tsv", ("path", "document ids"), splits)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=os.environ.get("ONOMA_DATA"))
    parser.add_argument(
        "--other-data",
        action="store_true",
        help="go on, though the files are not the recorded ones",
    )


def parse_checked(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """The arguments, once their data folder has been checked."""
    arguments = parser.parse_args()
    if arguments.data is None or not arguments.data.is_dir():
        parser.error("name the data folder with --data or ONOMA_DATA")
    if found := list(differences(arguments.data)):
        print(*found, sep="\n", file=sys.stderr)
        if not arguments.other_data:
            sys.exit(
                "These files give other figures. To measure them all the same, add --other-data."
            )
    return arguments


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header, *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--record", action="store_true", help="accept the folder as it is now")
    if (given := parser.parse_args()).record and given.data:
        record(given.data)
    data = parse_checked(parser).data
    absent = [name for name, *_ in _rows(RECORDS / "sources.tsv") if not (data / name).exists()]
    print("\n".join(f"{name}: absent" for name in absent) or "Every file is there.")


if __name__ == "__main__":
    main()
