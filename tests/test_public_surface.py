"""Public names, arguments, flags and routes may be added to, but none may go."""

import inspect

import pytest
from public_surface import public_modules, recorded, surface

import onoma


@pytest.fixture(scope="module")
def present():
    return surface()


def test_nothing_public_has_disappeared(present):
    assert sorted(recorded() - present) == [], "users rely on these: put them back"


def test_everything_public_is_recorded(present):
    assert sorted(present - recorded()) == [], "if these are meant, run: python scripts/record.py"


@pytest.mark.parametrize(
    ("changed", "lost"),
    [
        (lambda self, term, *, context=None: [], "(fuzzy) optional"),
        (lambda self, term, *, fuzzy, context=None: [], "(fuzzy) optional"),
        (lambda self, name, *, fuzzy=True, context=None: [], "(term) in place 1"),
    ],
    ids=["removed", "now required", "renamed"],
)
def test_a_change_that_would_break_callers_is_noticed(present, monkeypatch, changed, lost):
    monkeypatch.setattr(onoma.Model, "lookup", changed)
    assert present - surface() == {f"onoma.Model.lookup{lost}"}


def test_every_public_name_has_a_docstring():
    values = [getattr(module, name) for module in public_modules() for name in module.__all__]
    assert [value for value in values if not inspect.getdoc(value)] == []
