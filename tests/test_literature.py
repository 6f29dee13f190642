"""The six further built-ins, and five of them as one."""

import pickle

import pytest

import onoma
from onoma.storage.shipped import KNOWN


@pytest.fixture(scope="module")
def literature():
    tasks = []
    model = onoma.load("literature", progress=lambda *report: tasks.append(report))
    assert all(0 <= done < total for _, done, total in tasks)
    return model


@pytest.mark.parametrize("name", [name for name, known in KNOWN.items() if known.built_in])
def test_each_built_in_has_its_type_credits_and_accuracy(literature, name):
    info = onoma.load(name).info
    assert info["type"] == KNOWN[name].type
    assert list(info["namespaces"]) == [KNOWN[name].prefix.partition(":")[0]]
    assert all(source["credit"] and source["licence"] for source in info["sources"])
    assert all("development" in row["split"] and row["f1"] > 0.5 for row in info["accuracy"])
    assert info["accuracy"]


@pytest.mark.parametrize(
    ("name", "term", "id"),
    [
        ("species", "B. subtilis", "NCBITaxon:1423"),
        ("species", "rats", "NCBITaxon:10116"),
        ("species", "Canis lupus Linnaeus, 1758", "NCBITaxon:9612"),
        ("species", "Zea mays L.", "NCBITaxon:4577"),
        ("species", "Arabidopsis thaliana (L.) Heynh.", "NCBITaxon:3702"),
        ("mesh-diseases", "NSCLC", "MESH:D002289"),
        ("mesh-diseases", "arrhythmia", "MESH:D001145"),
        ("chemicals", "paracetamol", "MESH:D000082"),
        ("cell-lines", "MCF7", "Cellosaurus:CVCL_0031"),
        ("phenotypes", "wide-set eyes", "HP:0000316"),
        ("genes", "mt-Nd1", "NCBIGene:17716"),
        ("literature", "metformin", "MESH:D008687"),
        ("literature", "BRCA1", "NCBIGene:672"),
    ],
)
def test_a_name_is_looked_up(literature, name, term, id):
    assert onoma.load(name).lookup(term)[0].id == id


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Mice lacking Pten developed tumours.", {"NCBIGene:19211"}),
        ("Mutations of PTEN cause tumours.", {"NCBIGene:5728"}),
        ("Staphylococcus aureus SarA and FabG bind the promoter.", set()),
    ],
)
def test_a_gene_takes_its_species_from_the_text(literature, text, ids):
    assert {concept.id for concept in onoma.load("genes").annotate(text).concepts} == ids


def test_each_kind_is_found_with_its_type_and_one_reading(literature):
    text = "Tumor necrosis factor rose in HeLa cells from patients with asthma who took aspirin."
    assert [(m.text, m.type) for m in literature.annotate(text).mentions] == [
        ("Tumor necrosis factor", "Gene"),
        ("HeLa", "CellLine"),
        ("patients", "Species"),
        ("asthma", "Disease"),
        ("aspirin", "Chemical"),
    ]


def test_it_pickles_as_the_paths_of_its_parts(literature):
    assert len(pickled := pickle.dumps(literature)) < 5_000
    assert pickle.loads(pickled).fingerprint == literature.fingerprint


def test_its_cache_is_under_700_megabytes(literature):
    parts = map(onoma.load, literature.info["parts"])
    assert sum(part.path.stat().st_size for part in parts) < 700_000_000


@pytest.mark.parametrize(
    "name", ["Human Coronavirus 2019", "Bos taurus Papillomavirus", "Homo sapiens Mus musculus"]
)
def test_a_host_or_a_second_species_is_not_taken_for_an_authority(name):
    assert onoma.outcome(onoma.load("species").lookup(name)) != "matched"


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("Volume status is crucial in hemodialysis (HD). HD is demanding.", "HD"),
        ("Group B Streptococcus (GBS) colonises women, and GBS is common.", "GBS"),
        ("The primer was 5'-TTG AAT TCG TGC GCT CAT ACT AGT-3'.", "AGT"),
        ("The BRCA1 data are at http://example.org/BRCA2/kit for all.", "BRCA2"),
        ("Ask about the BRCA1 gene at kras@example.org today.", "kras"),
        ("The risk was higher (OR 1.11, 95% CI 1.02 to 1.20).", "OR 1.11"),
    ],
)
def test_what_only_spells_a_name_is_refused(text, absent):
    found = onoma.load("literature").annotate(text, threshold=0.2).mentions
    assert absent not in [mention.text for mention in found]


@pytest.mark.parametrize(
    ("text", "present"),
    [
        ("Huntington's disease (HD) is inherited. HD is rare.", "HD"),
        ("Expression of the CAT and AGT genes rose.", "AGT"),
        ("Mutations in BRCA1/BRCA2 (www.example.org) raise the risk.", "BRCA2"),
    ],
)
def test_the_same_words_stand_elsewhere(text, present):
    assert present in [m.text for m in onoma.load("literature").annotate(text).mentions]


@pytest.mark.parametrize("name", ["asthma", "HeLa", "breast cancer"])
def test_another_models_looser_match_is_no_rival_to_a_name_as_spelled(name):
    assert onoma.outcome(onoma.load("literature").lookup(name)) == "matched"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The child had not been vaccinated against tetanus.", "Tetanus"),
        ("Her father has hepatitis.", "Hepatitis"),
        ("We enrolled adults with metabolic syndrome.", "Metabolic Syndrome"),
        ("She takes statins.", "Hydroxymethylglutaryl-CoA Reductase Inhibitors"),
    ],
)
def test_a_corpus_reading_of_a_name_does_not_displace_the_dictionarys(literature, text, name):
    assert [m.name for m in literature.annotate(text).mentions if m.type != "Species"] == [name]


@pytest.mark.parametrize(
    ("model", "text", "names"),
    [
        ("genes", "In rats, ADAM10 and MMP-9 rose in the aorta.", []),
        ("genes", "Mice that lacked Dicer died young.", ["Dicer1"]),
        ("genes", "Msx2 and Bmp4 were induced in the mutants.", ["Msx2", "Bmp4"]),
        ("chemicals", "Seasonal cases from Ukraine are left out, as we omit travellers.", []),
        ("chemicals", "Nephrin and vimentin were induced.", []),
        ("chemicals", "She took Tylenol with imatinib.", ["Acetaminophen", "Imatinib Mesylate"]),
        ("chemicals", "They were given NaCl and glycerine.", ["Sodium Chloride", "Glycerol"]),
        ("diseases", "The risk of lung cancers rose.", ["lung cancer"]),
        ("diseases", "Colorectal and liver cancers rose.", ["colorectal cancer", "liver cancer"]),
    ],
)
def test_a_built_in_reads_an_ordinary_sentence(literature, model, text, names):
    assert [mention.name for mention in onoma.load(model).annotate(text).mentions] == names
