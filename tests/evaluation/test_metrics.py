import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from onoma.evaluation import metrics
from onoma.evaluation.metrics import Counts, compare


def values(scores):
    return scores.precision.value, scores.recall.value, scores.f1.value


@pytest.mark.parametrize(
    ("ours", "average"), [(metrics.micro, "micro"), (metrics.macro, "samples")]
)
def test_scores_agree_with_scikit_learn(ours, average):
    given, wanted = np.random.default_rng(1).random((2, 30, 40)) < 0.3
    counts = [
        compare(set(np.flatnonzero(a)), set(np.flatnonzero(b)))
        for a, b in zip(given, wanted, strict=True)
    ]
    expected = precision_recall_fscore_support(wanted, given, average=average)[:3]
    assert values(ours(counts)) == pytest.approx(expected)


def test_macro_scores_leave_out_documents_where_they_are_undefined():
    counts = [compare({1}, {1}), compare(set(), {1}), compare(set(), set())]
    assert values(metrics.macro(counts)) == (1, 0.5, 0.5)


def test_no_answers_score_zero():
    assert values(metrics.micro([Counts(0, 0, 0, 3)])) == (0, 0, 0)


def test_the_interval_of_a_share_is_the_binomial_one_and_repeats():
    parts = [(n % 2, 1) for n in range(400)]
    estimate = metrics.share(parts)
    assert (estimate.low, estimate.value, estimate.high) == pytest.approx(
        (0.451, 0.5, 0.549), abs=0.006
    )
    assert metrics.share(parts) == estimate


def test_calibration_error_weighs_each_bin_by_its_size():
    result = metrics.calibration([0.25] * 4 + [1.0] * 2, [1, 0, 0, 0, 1, 0])
    assert result.error == pytest.approx(0.5 * 2 / 6)
    assert [(b.score, b.right, b.count) for b in result.bins] == [(0.25, 0.25, 4), (1, 0.5, 2)]
    assert metrics.calibration([], []).bins == ()
