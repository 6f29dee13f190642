"""Shipped training is chosen by a dictionary's ids, and a dictionary can be downloaded."""

import gzip
import io
import tarfile
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from makers import concept
from small_world import run  # noqa: F401

import onoma
from onoma.index.catalog import Catalog
from onoma.storage.shipped import KNOWN, recognise

OBO = b"format-version: 1.2\n\n[Term]\nid: CL:0000540\nname: neuron\n"
GENES = "#tax_id\tGeneID\tSymbol\tSynonyms\n10116\t24842\tTp53\tp53\n9544\t716170\tTP53\t-\n"
NCBI = "/ftp.ncbi.nlm.nih.gov"
CL = "/purl.obolibrary.org/obo/cl.obo"


@pytest.mark.parametrize(
    ("ids", "taxon", "known"),
    [
        (["MESH:D001249", "MESH:D003924", "OMIM:1"], None, "mesh-diseases"),
        (["MESH:D001241", "MESH:D008687"], None, "chemicals"),
        (["MESH:D001249", "MESH:D001241"], None, None),
        (["D001249", "D003924"], None, None),
        (["CL:1", "CL:2"], None, None),
        (["CVCL_0006"], None, "cellosaurus"),
        (["NCBIGene:672"], None, "human-genes"),
        (["NCBIGene:672", "NCBIGene:22059"], None, "genes"),
        (["NCBIGene:999999999"], 10090, "genes"),
        (["NCBIGene:24842"], 10116, None),
    ],
)
def test_a_dictionary_is_known_by_most_of_its_ids(ids, taxon, known):
    assert recognise(Catalog.of([concept(id, "name", taxon=taxon) for id in ids])) == known


def test_build_says_that_it_uses_shipped_training_and_a_flag_declines(run):  # noqa: F811
    Path("cl.obo").write_bytes(OBO)
    assert "Recognised the Cell Ontology" in run("build", "cl.obo", "-o", "a").err
    assert (
        "Recognised" not in run("build", "cl.obo", "--no-shipped", "--type", "Cell", "-o", "b").err
    )
    known, declined = onoma.load("a"), onoma.load("b")
    assert (known.info["training"]["shipped"], declined.info["training"]["general"]) == ("cl", True)
    types = [m.annotate("A neuron.", threshold=0).mentions[0].type for m in (known, declined)]
    assert types == ["CellType", "Cell"]
    assert "one word" in run("build", "cl.obo", "--type", "a\tb", "-o", "c").err


def test_shipped_training_holds_on_another_release(data):
    path, texts = data / "dictionaries/cl-craft.obo.gz", data / "corpora/craft/dev.pubtator.gz"
    with_it, without = (
        onoma.evaluate(onoma.build(path, shipped=shipped), texts, types="CL").micro.f1.value
        for shipped in (True, False)
    )
    assert with_it > without + 0.05


def test_models_lists_each_with_its_date_and_accuracy(run):  # noqa: F811
    records = {r["name"]: r for r in reversed(run("models", "--format", "jsonl").records)}
    assert all(records[name]["date"] and records[name]["accuracy"] for name in KNOWN)
    kinds = [records[name]["availability"] for name in ("literature", "mondo", "hgnc")]
    assert kinds == ["built in", "known", "download"]


@pytest.fixture
def get(run, monkeypatch, tmp_path):  # noqa: F811
    """Run `onoma get` against a local server, which has `get.files` and notes `get.asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            get.asked.append(self.path)
            body = get.files.get(self.path, 404)
            self.send_response(body if isinstance(body, int) else 200)
            body = b"" if isinstance(body, int) else body
            self.send_header("Content-Length", len(body) + get.missing)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def get(name):
        return run(
            "get", name, "-o", "got.onoma", "--mirror", f"http://127.0.0.1:{server.server_port}"
        )

    get.files, get.asked, get.missing = {}, [], 0
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield get
        server.shutdown()


def taxdump():
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        files = {
            "names.dmp": b"9606\t|\tHomo sapiens\t|\t\t|\tscientific name\t|\n",
            "nodes.dmp": b"",
        }
        for name, content in files.items():
            (member := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


MESH = b"""<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D1</DescriptorUI>
<DescriptorName><String>Frob</String></DescriptorName></DescriptorRecord></DescriptorRecordSet>"""


@pytest.mark.parametrize(
    ("name", "path", "body", "id"),
    [
        ("CL", CL, OBO, "CL:0000540"),
        (
            "ncbi-gene:rat",
            f"{NCBI}/gene/DATA/GENE_INFO/Mammalia/Rattus_norvegicus.gene_info.gz",
            gzip.compress(GENES.rpartition("9544")[0].encode()),
            "NCBIGene:24842",
        ),
        (
            "ncbi-gene:9544",
            f"{NCBI}/gene/DATA/gene_info.gz",
            gzip.compress(GENES.encode()),
            "NCBIGene:716170",
        ),
        ("taxonomy", f"{NCBI}/pub/taxonomy/taxdump.tar.gz", taxdump(), "NCBITaxon:9606"),
        (
            "mesh",
            f"/nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/desc{date.today().year}.gz",
            gzip.compress(MESH),
            "MESH:D1",
        ),
    ],
    ids=["obo", "own file", "cut from all", "archive", "year"],
)
def test_a_download_is_built_and_cached(get, name, path, body, id):
    get.files[path] = body
    assert [get(name).status, get(name).status] == [0, 0]
    assert [concept.id for concept in onoma.load("got.onoma").concepts()] == [id]
    assert get.asked.count(path) == 1


@pytest.mark.parametrize(
    ("body", "missing", "message"),
    [
        (404, 0, "no such file"),
        (503, 0, "answered 503"),
        (OBO, 100, "download failed"),
        (b"<html><body>Sign in</body></html>", 0, "cl.obo"),
    ],
)
def test_a_failed_download_leaves_nothing(get, tmp_path, body, missing, message):
    get.files[CL], get.missing = body, missing
    done = get("cl")
    assert (done.status, message in done.err) == (1, True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize("name", ["../etc", "ncbi-gene", "ncbi-gene:unicorn"])
def test_a_bad_name_is_refused_before_any_request(get, name):
    assert (get(name).status, get.asked) == (1, [])
