"""A model of a Gilda terms file, beside Gilda on the same file."""

import gzip
import json
import random
import re
import shlex
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import urljoin

import pytest
from fastapi.testclient import TestClient

import onoma
from onoma.cli import main
from onoma.service import create_app

TERMS = Path(__file__).parent / "samples" / "gilda-terms.tsv.gz"
MANUAL = Path(__file__).parents[2] / "docs" / "gilda.md"
ORGANISMS = [None, ["10090"], ["10090", "9606"], ["9606", "10090"], ["559292", "83333"], ["4932"]]
# What the sample lacks: text, db, id, entry name, status, source, organism, and a mapped id.
MORE = [
    "tumor,doid,162,tumor,name,doid",
    "tumors,ncit,C3262,Neoplasm,synonym,ncit",
    "Tumor,MESH,D009369,Neoplasms,synonym,mesh",
    "tumor,EFO,0000616,neoplasm,former_name,efo",
    "TUMOR,doid,162,tumor,synonym,mondo",
    "ivies,ncit,C1,Ivy,synonym,ncit",
    "ivy,MESH,D1,Ivy,name,mesh",
    "PKC-α,HGNC,9393,PRKCA,synonym,hgnc,9606",
    "PKCA,HGNC,9394,PRKCA2,former_name,hgnc,9606",
    "type II,HP,HP:0000002,type II,name,hp",
    "type 2,GO,GO:0000002,second type,curated,go",
    "Cat,UP,P24270,Cat,name,uniprot,10090",
    "CAT,HGNC,1516,CAT,name,hgnc,9606",
    "cat,MESH,D002415,cat,name,mesh",
    "catalase,HGNC,1516,CAT,synonym,adeft",
    "ASA,CHEBI,CHEBI:15365,acetylsalicylic acid,synonym,mesh,,MESH,D001241",
    "araC,UP,P0A9E0,araC,name,uniprot,511145",
]


def offline_gilda(path):
    import gilda

    grounder = gilda.Grounder(path)
    # Left unset, Gilda would download its context models.
    grounder.gilda_disambiguators = {}
    grounder.adeft_disambiguators = {}
    return grounder


@pytest.fixture(scope="module")
def terms(tmp_path_factory):
    from gilda.process import normalize

    rows = [[normalize(row.split(",")[0]), *row.split(","), "", "", ""][:10] for row in MORE]
    path = tmp_path_factory.mktemp("gilda") / "terms.tsv.gz"
    more = "".join("\t".join(row) + "\n" for row in rows)
    path.write_bytes(gzip.compress(gzip.decompress(TERMS.read_bytes()) + more.encode()))
    return path


@pytest.fixture(scope="module")
def grounder(terms):
    return offline_gilda(terms)


@pytest.fixture(scope="module")
def model(terms):
    onoma.build(terms).save(terms.with_name("terms.onoma"))
    return onoma.load(terms.with_name("terms.onoma"))


@pytest.fixture(scope="module")
def client(model):
    return TestClient(create_app(model))


def ground(client, text, **options):
    return client.post("/gilda/ground", json={"text": text, **options}).json()


def ids(matches):
    return [(match["term"]["db"], match["term"]["id"]) for match in matches]


def as_json(matches):
    return json.loads(json.dumps([match.to_json() for match in matches]))


def unscored(matches):
    return [{key: match[key] for key in match.keys() - {"score"}} for match in matches]


def rows_of(grounder):
    return [term for terms in grounder.entries.values() for term in terms]


@pytest.mark.parametrize("organisms", ORGANISMS, ids=str)
def test_every_name_gets_gildas_terms_in_gildas_order(client, grounder, organisms):
    names = {name for term in rows_of(grounder) for name in (term.text, term.entry_name)}
    names |= {spelled for name in names for spelled in (name.lower(), name.upper(), f"{name}s")}
    names |= {"NF-kB", "PKCalpha", "type-2", "3467", "asprin", "mERK", "asthma attack", ""}
    requests = [{"text": name, "organisms": organisms} for name in sorted(names)]
    answers = client.post("/gilda/ground_multi", json=requests).json()
    for name, ours in zip(sorted(names), answers, strict=True):
        theirs = as_json(grounder.ground(name, organisms=organisms))
        assert unscored(ours) == unscored(theirs), name
        scores = [match["score"] for match in ours]
        assert scores == sorted(scores, reverse=True)
        assert all(0 <= score <= 1 for score in scores)


def test_names_are_gildas_by_status_and_source(client, grounder):
    for term in rows_of(grounder):
        for options in {}, {"status": "curated"}, {"status": "name"}, {"source": term.source}:
            request = {"db": term.db, "id": term.id, **options}
            names = client.post("/gilda/get_names", json=request).json()
            assert names == grounder.get_names(**request)


@pytest.mark.parametrize("namespaces", [None, ["UP"], ["FPLX", "CHEBI"], ["MESH"], ["HGNC"]])
def test_a_text_gets_gildas_annotations(client_at, model, grounder, namespaces):
    from gilda.ner import annotate

    text = (
        "In asthma, aspirin or ASA inhibits ERK, p38 and NFkB. The CDC28 gene is not the TP53 gene."
    )
    options = {"organisms": ["9606", "559292"], "namespaces": namespaces}
    ours = client_at(model, 0.001).post("/gilda/annotate", json={"text": text, **options}).json()
    theirs = annotate(text, grounder=grounder, **options)
    assert theirs
    assert [(found["start"], found["end"], ids(found["matches"])) for found in ours] == [
        (found.start, found.end, ids(as_json(found.matches))) for found in theirs
    ]


def test_a_curated_term_is_annotated_whatever_its_score(client_at, model):
    found = client_at(model, 1).post("/gilda/annotate", json={"text": "So p38 or akt, not ivy."})
    assert [(a["text"], ids(a["matches"])[0][0]) for a in found.json()] == [("p38", "FPLX")]


def test_an_id_that_is_a_name_does_not_hide_its_namesakes(model):
    assert {match.id for match in model.lookup("erk")} == {"FPLX:ERK", "HGNC:3393", "HGNC:6871"}


def test_a_context_comes_first_only_where_it_tells(client):
    bare = ids(ground(client, "ER"))
    assert ids(ground(client, "ER", context="We found that ER was raised.")) == bare
    defined = ground(client, "ER", context="The endoplasmic reticulum (ER) was swollen.")
    assert ids(defined) == [("GO", "GO:0005783"), *bare[:2]]
    assert ground(client, "mERK", context="We found that mERK was raised.") == []


def test_what_the_manual_says_differs(client):
    assert ids(ground(client, "p 38"))[0] == ("FPLX", "p38_family")
    assert ids(ground(client, "HGNC:11998")) == [("HGNC", "11998")]


def test_overrides_hold_over_the_files_order_and_its_plurals(model, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("name,id,action\nERK,HGNC:6871,force\ntumors,DOID:162,forbid\n")
    client = TestClient(create_app(model.restrict(overrides=path)))
    (forced,) = ground(client, "ERK")
    assert (forced["term"]["id"], forced["term"]["status"]) == ("6871", "curated")
    assert [db for db, _ in ids(ground(client, "tumors"))] == ["ncit", "MESH", "EFO"]


def test_a_file_that_went_through_a_spreadsheet_gives_the_same(tmp_path):
    text = gzip.decompress(TERMS.read_bytes()).decode().replace("\t", ";")
    saved = text.replace(";9606;", ";9606.0;").replace("curated", "Curated")
    (tmp_path / "terms.csv").write_text(saved, encoding="utf-8-sig")
    clients = [
        TestClient(create_app(onoma.build(path))) for path in (TERMS, tmp_path / "terms.csv")
    ]
    assert ground(clients[0], "ER") == ground(clients[1], "ER") != []


def test_terms_survive_a_merge_with_another_dictionary(tmp_path):
    (tmp_path / "mine.csv").write_text("id,name,alt ids\nLAB:1,willow pill,CHEBI:15365\n")
    client = TestClient(create_app(onoma.build([tmp_path / "mine.csv", TERMS])))
    for name in "aspirin", "willow pill":
        assert ids(ground(client, name)) == [("CHEBI", "CHEBI:15365")]


def test_the_manuals_recipe_keeps_chemicals_diseases_and_families(tmp_path, monkeypatch):
    manual = MANUAL.read_text(encoding="utf-8")
    build, serve, curl = map(shlex.split, re.findall(r"^\$ (.*)", manual, re.M))
    monkeypatch.chdir(tmp_path)
    shutil.copy(TERMS, build[2])
    apps = []
    monkeypatch.setattr("onoma.service.server.Server", partial(Unbound, apps))
    for command in build, serve:
        with pytest.raises(SystemExit) as stop:
            main(command[1:])
        assert not stop.value.code
    client, grounder = TestClient(*apps), offline_gilda(TERMS)
    assert ids(client.post(curl[1], json=json.loads(curl[-1])).json()) == [("CHEBI", "CHEBI:15365")]
    # As INDRA's client makes the address.
    address = urljoin(re.search(r"base URL `(.*?)`", manual)[1], "ground")
    for name in "aspirin", "asthma", "p38", "ERK", "AKT", "NFkB", "MET", "ER", "TP53":
        ours = client.post(address, json={"text": name, "context": None}).json()
        assert ours
        assert unscored(ours) == unscored(as_json(grounder.ground(name)))


class Unbound:
    """Stands for the server, so that the manual's port need not be free."""

    url, is_local = "", True

    def __init__(self, apps, app, **address):
        self.run = partial(apps.append, app)


def test_a_real_terms_file_gets_gildas_answers(data, tmp_path):
    with gzip.open(data / "formats" / "gilda" / "phenotype-terms.tsv.gz", "rb") as file:
        # It is sorted by name, so a stretch of it has all the rivals of its names.
        header, *rows = file.readlines()
    path = tmp_path / "part.tsv.gz"
    path.write_bytes(gzip.compress(b"".join([header, *rows[100_000:105_000]])))
    client, grounder = TestClient(create_app(onoma.build(path, rules=0))), offline_gilda(path)
    names = random.Random(0).sample([term.text for term in rows_of(grounder)], 1_000)
    answers = client.post("/gilda/ground_multi", json=[{"text": name} for name in names]).json()
    for name, ours in zip(names, answers, strict=True):
        assert ids(ours) == ids(as_json(grounder.ground(name)))
