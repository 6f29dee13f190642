import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import rewriter

from onoma.rules import Rule, compile_rules

PIECES = ["a", "b", "s", "ab", "abba", "baas", "ii", "1", "2", " ", " ", "-", "(", ")", " (", "я"]
names = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
fragments = st.lists(st.sampled_from(PIECES), max_size=2).map("".join)
words = fragments.map(lambda text: " ".join(text.split())).filter(bool)
CLOSING = [Rule("()", kind="brackets"), Rule(kind="order"), Rule(" -()", kind="marks")]
rules = st.one_of(
    st.builds(
        Rule,
        fragments.filter(bool),
        fragments,
        kind=st.sampled_from(["text", "ending", "spelling"]),
    ),
    st.builds(Rule, words | st.just("abba baas"), fragments, kind=st.just("word")),
    st.sampled_from([*CLOSING, Rule("-", kind="marks")]),
)


@pytest.mark.parametrize(
    ("rule", "name", "expected"),
    [
        (Rule("aa", "a"), "aaaaa", "aaa"),
        (Rule("-"), "il-1-2", "il12"),
        (Rule("protein", kind="word"), "g protein 2", "g 2"),
        (Rule("protein", kind="word"), "lipoprotein a", "lipoprotein a"),
        (Rule("zinc finger", "zf", kind="word"), "zinc-finger2", "zf2"),
        (Rule("i", "1", kind="word"), "eif3i type i", "eif3i type 1"),
        (Rule("alpha", kind="word"), "1alpha2", "1 2"),
        (Rule("s", kind="ending"), "kras tumors, nos", "kras tumor, nos"),
        (Rule("ae", "e", kind="spelling"), "anaemia sae1", "anemia sae1"),
        (Rule("()", kind="brackets"), "ah (dioxin (like)) receptor", "ah receptor"),
        (Rule("()", kind="brackets"), "factor (ii) (p53) poly(a)", "factor (ii) (p53) poly(a)"),
        (Rule(kind="order"), "type 2 b diabetes 1", "diabetes type 2 b 1"),
        (Rule(" -.", kind="marks"), "il - 2 band 4.1", "il2band4 1"),
    ],
)
def test_each_kind_of_rule_applies_only_where_it_should(rule, name, expected):
    assert compile_rules([rule]).rewrite(name) == expected


@settings(max_examples=600)
@given(st.lists(rules, max_size=4), st.lists(names, min_size=5, max_size=5))
def test_the_kernel_agrees_with_its_twin(rules, names):
    compiled = compile_rules(rules)
    assert list(map(compiled.rewrite, names)) == [rewriter.rewrite(rules, name) for name in names]


def test_each_rule_of_a_long_list_sees_what_the_last_one_made():
    chain = [Rule(f"<{number}>", f"<{number + 1}>") for number in range(200)]
    assert compile_rules(chain).rewrite("<0>") == "<200>"
    assert compile_rules(chain[::-1]).rewrite("<0>") == "<1>"


@given(names)
def test_closing_rules_keep_every_number_and_their_order(name):
    assert re.findall(r"\d+", compile_rules(CLOSING).rewrite(name)) == re.findall(r"\d+", name)


def test_a_name_that_grows_without_end_comes_back_empty():
    assert compile_rules([Rule("a", "aaaa")] * 40).rewrite("a") == ""


@pytest.mark.parametrize("unit", ["(", " (a)", "abba ", "\ud800", "\0"])
def test_long_and_odd_names_are_rewritten(unit):
    assert compile_rules([*CLOSING, Rule("z", "y")]).rewrite(unit * 100_000 + " z").endswith("y")


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("", "a", "text"),
        ("a", "", "order"),
        ("(", "", "brackets"),
        ("a", "", "marks"),
        ("-", " ", "marks"),
        (" a", "", "word"),
        ("a", "b", "regex"),
    ],
)
def test_a_senseless_rule_is_refused(old, new, kind):
    with pytest.raises(ValueError, match="rule"):
        Rule(old, new, kind=kind)
