"""Labels of other things, or in another database's ids, and the report of the errors."""

import json

import pytest
from makers import build, concept

import onoma
from onoma import Concept, Document, InputError, Span
from onoma.evaluation import mistakes
from onoma.evaluation.report import render_report
from onoma.training.examples import gather

GENES = [
    concept(f"NCBIGene:{n}", name) for n, name in ((673, "BRAF"), (600, "DAB9"), (9606, "ZQ4"))
]
TEXT = "BRAF V600E in patients."
SPANS = (
    Span(0, 4, ("673",), "Gene"),
    Span(5, 10, ("V", "600", "E"), "ProteinMutation"),
    Span(14, 22, ("9606",), "Species"),
)


def test_the_numbers_of_variants_and_species_are_no_gene_labels():
    data = gather(build(*GENES), [Document("1", TEXT, SPANS)])
    assert data.examples[0].ids == {"NCBIGene:673"}
    assert data.report["types_left_out"] == ["ProteinMutation", "Species"]
    with pytest.raises(InputError, match="of other things"):
        gather(build(*GENES), [Document("1", TEXT, SPANS[1:])])
    asked = gather(build(*GENES), [Document("1", TEXT, SPANS)], types="Species")
    assert asked.examples[0].ids == {"NCBIGene:9606"}


def test_onomas_own_output_says_how_to_get_one_with_text(tmp_path):
    (path := tmp_path / "out.jsonl").write_text(
        json.dumps({"id": 1, "mentions": [], "concepts": []})
    )
    with pytest.raises(InputError, match="--format pubtator"):
        onoma.train(build(*GENES), path)


def test_labels_in_another_databases_ids_are_scored_as_to_would_answer():
    cited = {"xrefs": ("MESH:D001943",)}
    model = build(
        Concept("D:1", "vorexic cancer", **cited), Concept("D:2", "dambric tumor", **cited)
    )
    document = Document("1", "A vorexic cancer.", (Span(2, 16, ("D001943",)),))
    result = onoma.evaluate(model, [document], threshold=0)
    assert (result.micro.f1.value, result.mentions.f1.value, result.mistakes) == (1, 1, ())


def test_the_report_has_the_commonest_errors_first_with_their_sentences():
    documents = [Document("0", "DAB9 binds BRAF.", (Span(11, 15, ("673",)),))]
    documents += [Document(str(n), f"ZQ4 was lost in trial {n}.") for n in range(1, 5)]
    page = render_report(onoma.evaluate(build(*GENES), documents, threshold=0))
    assert page.index("NCBIGene:9606") < page.index("NCBIGene:600")
    assert "<mark>ZQ4</mark> was lost in trial 4." in page


def test_the_work_grows_with_the_spans_and_not_with_their_square():
    class Counted(Span):
        reads = 0

        def __getattribute__(self, name):
            Counted.reads += 1
            return super().__getattribute__(name)

    spans = [Counted(5 * n, 5 * n + 4) for n in range(2000)]
    stretches = mistakes.Stretches(spans)
    assert all(len(stretches.overlapping(span)) == 1 for span in spans)
    assert Counted.reads < 50 * len(spans)
