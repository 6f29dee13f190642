"""The benchmarks refuse a data folder that is not the recorded one."""

import gzip

import pytest
from data_folder import RECORDS, differences, document_ids, record


def split(*ids):
    return "".join(f"{id}|t|A title\n{id}|a|An abstract\n\n" for id in ids).encode()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dev.pubtator.gz").write_bytes(gzip.compress(split("1", "2")))
    (tmp_path / "names.tsv").write_text("X:1\tone\n")
    (tmp_path / "sources.tsv").write_text("path\tsource\ndev.pubtator.gz\tus\nnames.tsv\tus\n")
    record(tmp_path, tmp_path)
    return tmp_path


def test_a_file_may_be_compressed_again_or_absent(folder):
    (folder / "dev.pubtator.gz").write_bytes(gzip.compress(split("1", "2"), 0))
    (folder / "names.tsv").unlink()
    assert list(differences(folder, folder)) == []


def test_what_differs_is_named(folder):
    (folder / "dev.pubtator.gz").write_bytes(gzip.compress(split("1", "3", "4")))
    (folder / "names.tsv").write_text("X:1\ttwo\n")
    assert list(differences(folder, folder)) == [
        "dev.pubtator.gz: it lacks 1 of the documents, such as 2; "
        "it should not have 2 of the documents, such as 3",
        "names.tsv: its content is not the recorded one",
    ]


def test_the_records_are_those_of_the_data_folder(data):
    assert list(differences(data)) == []
    for line in (RECORDS / "splits.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        name, *ids = line.split("\t")
        assert document_ids(data / name) == ids
