import multiprocessing
import shutil

import pytest
import spacy
from small_world import GENES, SENTENCE

import onoma
from onoma.integrations.spacy import Component

TEXTS = [SENTENCE, "", "𝛼  The TP53 gene and\nthe IL2RB gene.", "Nothing here."]


def pipeline(model, **config):
    nlp = spacy.blank("en")
    assert isinstance(nlp.add_pipe("onoma", config={"model": str(model), **config}), Component)
    return nlp


def found(doc, key="onoma"):
    return [(span.text, span.kb_id_) for span in doc.spans[key]]


def test_spans_carry_the_models_ids_and_scores(genes):
    doc = pipeline(genes)(SENTENCE)
    assert found(doc) == [("BRCA1", "NCBIGene:672")]
    assert doc.spans["onoma"][0].label_ == "Gene"
    (mention,) = onoma.load(genes).annotate(SENTENCE).mentions
    assert doc.spans["onoma"].attrs["mentions"][0]["score"] == mention.score
    assert doc.ents == ()
    assert found(pipeline(genes, threshold=1.0)(SENTENCE)) == []


def test_a_mention_within_a_token_marks_the_token_and_keeps_its_offsets(genes):
    doc = pipeline(genes, threshold=0.01)("Loss of the TP53/4 gene.")
    assert found(doc) == [("TP53/4", "NCBIGene:7157")]
    assert doc.spans["onoma"].attrs["mentions"][0]["text"] == "TP53"


def test_two_components_share_the_entities_without_replacing_others(genes, diseases):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "MINE", "pattern": "TP53"}])
    for name, model in ("genes", genes), ("diseases", diseases):
        nlp.add_pipe("onoma", name, config={"model": str(model), "ents": True, "threshold": 0.05})
    doc = nlp(f"The TP53 gene. {SENTENCE}")
    assert [e.kb_id_ or e.label_ for e in doc.ents] == ["MINE", "NCBIGene:672", "DOID:1612"]
    assert [text for text, _ in found(doc, "genes")] == ["TP53", "BRCA1"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_give_what_one_does(genes, monkeypatch, method):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    nlp = pipeline(genes, ents=True)
    two = list(nlp.pipe(TEXTS * 2, n_process=2, batch_size=2))
    assert any(map(found, two))
    for doc, alone in zip(two, map(nlp, TEXTS * 2), strict=True):
        assert found(doc) == found(alone) == [(e.text, e.kb_id_) for e in doc.ents]
        assert doc.spans["onoma"].attrs == alone.spans["onoma"].attrs


def test_a_saved_pipeline_needs_nothing_outside_its_folder(genes, tmp_path):
    original = shutil.copy(genes, tmp_path / "original.onoma")
    pipeline(original, threshold=0.01).to_disk(tmp_path / "saved")
    original.unlink()
    moved = shutil.move(tmp_path / "saved", tmp_path / "moved")
    assert found(spacy.load(moved)(SENTENCE)) == [("BRCA1", "NCBIGene:672")]


def test_a_restricted_model_made_in_memory_survives_saving(tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("onoma", config={"threshold": 0.01})
    component.onoma_model = onoma.build(GENES).restrict(taxa=[9606], to="HGNC")
    nlp.to_disk(tmp_path)
    assert found(spacy.load(tmp_path)(SENTENCE)) == [("BRCA1", "HGNC:1100")]


def test_bytes_keep_the_model_its_restrictions_and_the_settings(tmp_path):
    def entities(nlp):
        return [(entity.text, entity.kb_id_) for entity in nlp(SENTENCE).ents]

    nlp = pipeline("gone.onoma", threshold=0.01, ents=True)
    nlp.get_pipe("onoma").onoma_model = onoma.build(GENES).restrict(taxa=[9606], to="HGNC")
    data = nlp.to_bytes()
    from_config = spacy.util.load_model_from_config(nlp.config).from_bytes(data)
    set_otherwise = pipeline("gone.onoma", threshold=1.0).from_bytes(data)
    set_otherwise.to_disk(tmp_path)
    for restored in from_config, set_otherwise, spacy.load(tmp_path):
        assert entities(restored) == [("BRCA1", "HGNC:1100")]


def test_a_saved_pipelines_settings_can_be_overridden(genes, tmp_path):
    pipeline(genes, threshold=0.01).to_disk(tmp_path)
    assert found(spacy.load(tmp_path, config={"components.onoma.threshold": 1.0})(SENTENCE)) == []


def test_assertions_come_on_request(genes):
    doc = pipeline(genes, threshold=0.01, assertions=True)("There was no TP53 gene.")
    assert [m["cue"] for m in doc.spans["onoma"].attrs["mentions"]] == ["no"]
