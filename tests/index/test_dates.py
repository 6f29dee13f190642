"""Gene symbols that a spreadsheet turned into dates."""

import pytest
from makers import GENES, build, concept, ids

from onoma import outcome
from onoma.index.dates import symbols_behind


@pytest.fixture(scope="module")
def model():
    return build(
        *GENES,
        concept("G:20", "MARCHF3", ("MARCH3", "former")),
        concept("G:21", "MTARC3", ("MARC3", "former"), popularity=1000),
        concept("G:22", "OTHER", "SEP4"),
        concept("G:23", "POUX", "OCT9"),
        concept("G:24", "LITERAL", "7-Dec"),
        concept("G:25", "DEC7"),
    )


@pytest.mark.parametrize(
    "date",
    [
        *("4-Sep", "04-Sep", "4-SEP", " 4-sep ", "4 Sep", "04. Sep", "4-Sep-24", "4-Sep-2024"),
        *("Sep-04", "4-Sept", "Sept-04"),
        *("2024-09-04", "2024-09-04 00:00:00", "2024-09-04T00:00:00", "2004-09-01"),
        *("9/4/2024", "04.09.2024"),
    ],
)
def test_a_date_in_any_usual_form_is_repaired_and_flagged(model, date):
    matches = model.lookup(date)
    assert [(m.name, m.synonym, m.via) for m in matches] == [("SEPTIN4", "SEPT4", "date")]
    assert outcome(matches) == "repaired"


def test_every_symbol_that_gives_the_date_is_shown_as_a_tie(model):
    matches = model.lookup("3-Mar")
    assert sorted(ids(matches)) == ["G:20", "G:21"]
    assert (matches[0].score, outcome(matches)) == (matches[1].score, "ambiguous")


def test_a_mere_alias_serves_when_no_symbol_does(model):
    assert ids(model.lookup("9-Oct")) == ["G:23"]


def test_a_name_that_looks_like_a_date_is_still_itself(model):
    assert [(m.id, m.via) for m in model.lookup("7-Dec")] == [("G:24", "exact")]


def test_a_date_that_no_symbol_gives_has_no_match(model):
    assert model.lookup("19-Sep") == model.lookup("2024-01-15") == []


@pytest.mark.parametrize("term", ["SEPT4", "IL-02", "4-Sap", "2024-13-04", "4", "4-Sep-x", ""])
def test_other_terms_are_no_dates(term):
    assert symbols_behind(term) == []


def test_explain_shows_the_symbols_that_were_tried(model):
    step = model.explain("4-Sep").steps[-1]
    assert (step.tier, step.key, step.names) == ("date", "SEP4 SEPT4", ("SEPT4",))
