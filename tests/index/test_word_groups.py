"""What the index learns from a dictionary about words that it swaps or leaves out."""

import itertools

from makers import build, concept, considered, ids

STEMS = ["".join(parts) for parts in itertools.product(("bol", "dru", "vem"), "aiou", ("xt", "nk"))]


def test_a_word_that_synonyms_often_leave_out_is_optional():
    known = [concept(f"X:{stem}", f"{stem} channel", f"{stem} channel widget") for stem in STEMS]
    model = build(*known, concept("X:1", "zorbin pump"))
    [match] = model.lookup("zorbin pump widget", fuzzy=False)
    assert (match.id, match.via) == ("X:1", "similar")


def test_a_word_that_tells_concepts_apart_is_not():
    names = [f"{stem} channel{ending}" for stem in STEMS for ending in ("", " widget")]
    model = build(*(concept(name, name) for name in names), concept("X:1", "zorbin pump"))
    assert {match.via for match in model.lookup("zorbin pump widget", fuzzy=False)} <= {"partial"}


def test_words_that_synonyms_swap_stand_for_each_other_in_names_and_in_text():
    known = [concept(f"X:{stem}", f"renal {stem}", f"kidney {stem}") for stem in STEMS]
    model = build(*known, concept("X:1", "renal zorbosis"))
    assert ids(model.lookup("kidney zorbosis", fuzzy=False)) == ["X:1"]
    assert ("kidney zorbosis", "X:1") in considered(model, "She had kidney zorbosis.")


def test_words_that_tell_concepts_apart_do_not():
    names = [f"{side} {stem}" for stem in STEMS for side in ("renal", "hepatic")]
    model = build(*(concept(name, name) for name in names), concept("X:1", "renal zorbosis"))
    assert model.lookup("hepatic zorbosis", fuzzy=False) == []


def test_a_name_with_every_word_beats_one_without_an_optional_word():
    known = [concept(f"X:{stem}", f"{stem} channel", f"{stem} channel widget") for stem in STEMS]
    rivals = concept("X:1", "zorbin pump"), concept("X:2", "ZPW", "widget zorbin pump")
    model = build(*known, *rivals, rules=100)
    assert ids(model.lookup("zorbin pump, widget"))[0] == "X:2"
