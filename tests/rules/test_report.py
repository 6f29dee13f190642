import pytest
from labelled import model_of

from onoma.rules.learning import learn_rules
from onoma.rules.report import html_report


@pytest.mark.parametrize(
    ("names", "rises"),
    [({"one": "ab-1", "other": "ab1"}, True), ({"one": "ab-1|ab1", "other": "cd"}, False)],
)
def test_the_report_says_why_complexity_rises_at_the_first_step(names, rises):
    learned = learn_rules(list(model_of(**names).concepts()))
    assert ("The first step raises it" in html_report(learned, name="test")) == rises
