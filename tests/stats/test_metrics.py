"""Metrics and tests, against scikit-learn, SciPy and hand arithmetic."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk

from sentsim_core.stats import metrics, significance, thresholds
from sentsim_core.stats.metrics import Confusion

TIED = st.lists(st.tuples(st.integers(0, 10), st.booleans(), st.booleans()), min_size=4, max_size=40).map(
    lambda rows: (np.array([r[0] / 10 for r in rows]), np.array([r[1] for r in rows]), np.array([r[2] for r in rows]))
)


@given(TIED)
def test_metrics_equal_scikit_learn_and_scipy(drawn):
    scores, gold, _ = drawn
    predicted = scores > 0.5
    assume(0 < gold.sum() < len(gold) and predicted.any() and np.ptp(scores))
    counts = Confusion.of(predicted, gold)
    recall, rejection = sk.recall_score(gold, predicted), sk.recall_score(~gold, ~predicted)
    expected = [
        sk.precision_score(gold, predicted),
        recall,
        rejection,
        sk.f1_score(gold, predicted),
        stats.hmean([recall, rejection]),
        sk.accuracy_score(gold, predicted),
    ]
    assert [counts.get(name) for name in metrics.METRICS] == pytest.approx(expected)
    assert metrics.auc(scores, gold) == pytest.approx(sk.roc_auc_score(gold, scores))
    grades = np.arange(len(scores)) % 3.0
    assert metrics.pearson(scores, grades) == pytest.approx(stats.pearsonr(scores, grades)[0])
    assert metrics.spearman(scores, grades) == pytest.approx(stats.spearmanr(scores, grades)[0])
    fallout, recalls, _ = sk.roc_curve(gold, scores, drop_intermediate=False)
    cuts = thresholds.sweep(scores, gold)
    ours = {(1.0, 1.0), *zip((1 - cuts.get("rejection")).round(9), cuts.get("recall").round(9), strict=True)}
    assert ours == set(zip(fallout.round(9), recalls.round(9), strict=True))


@given(TIED)
def test_tuning_equals_trying_every_threshold(drawn):
    scores, gold, _ = drawn
    best = max(((scores > step / 10) == gold).mean() for step in range(11))
    assert ((scores > thresholds.tune(scores, gold)) == gold).mean() == best


def test_no_threshold_splits_a_tie():
    scores, gold = np.full(4, 0.6), np.array([True, True, False, False])
    predicted = metrics.is_similar(scores, thresholds.tune(scores, gold, "f1"))
    assert Confusion.of(predicted, gold).get("f1") == pytest.approx(2 / 3)
    assert not metrics.is_similar(0.1 + 0.2, 0.3)


def test_one_class_is_undefined_not_zero():
    assert [Confusion(0, 2, 0, 3).get(name) for name in metrics.METRICS] == [0, None, 0.6, None, None, 0.6]
    assert Confusion(0, 0, 4, 0).get("precision") is Confusion(2, 0, 2, 0).get("rejection") is None
    assert metrics.auc(np.array([0.1, 0.9]), np.array([True, True])) is None


@given(TIED)
def test_the_test_of_a_ranking_equals_scipy(drawn):
    scores, gold, _ = drawn
    assume(0 < gold.sum() < len(gold) and np.ptp(scores))
    theirs = stats.mannwhitneyu(scores[gold], scores[~gold], False, "greater", method="asymptotic").pvalue
    assert significance.p_of_ranking(scores, gold, np.ones(len(gold))) == pytest.approx(theirs)
    assert significance.p_of_ranking(scores.repeat(4), gold.repeat(4), np.full(4 * len(gold), 0.25)) == pytest.approx(
        theirs
    )


@pytest.mark.parametrize(("first", "second"), [(0, 5), (3, 3), (12, 30), (1400, 1520)])
def test_mcnemar_and_wilson_equal_scipy(first, second):
    test = stats.binomtest(first, first + second)
    assert significance.mcnemar(first, second) == pytest.approx(test.pvalue)
    assert significance.wilson(first, first + second) == pytest.approx(tuple(test.proportion_ci(method="wilson")))


def test_resampling_agrees_with_scipy_and_is_seeded():
    draw = np.random.default_rng(0)
    gold = draw.random(400) < 0.6
    first, second = (gold ^ (draw.random(400) < noise) for noise in (0.2, 0.24))

    def f1(predicted, gold, axis=-1):
        return 2 * (predicted * gold).sum(axis) / (predicted.sum(axis) + gold.sum(axis))

    sides = first * 1.0, second * 1.0
    theirs = stats.permutation_test(
        sides, lambda a, b, axis: f1(a, gold) - f1(b, gold), permutation_type="samples", rng=1
    )
    ours = significance.paired_test(first, second, gold, np.ones(400), "f1")
    assert (
        ours
        == significance.paired_test(first, second, gold, np.ones(400), "f1")
        == pytest.approx(theirs.pvalue, abs=0.02)
    )
    interval = stats.bootstrap((first, gold), f1, paired=True, method="percentile", rng=1).confidence_interval
    assert significance.intervals(Confusion.of(first, gold))["f1"] == pytest.approx(tuple(interval), abs=0.005)
    pearson = stats.pearsonr(*sides)
    assert significance.correlation_interval(pearson[0], 400, of_ranks=False) == pytest.approx(
        tuple(pearson.confidence_interval())
    )


@given(st.tuples(*[st.integers(0, 12)] * 4).filter(any))
def test_no_interval_has_zero_width(cells):
    counts = Confusion(*cells)
    for name, interval in significance.intervals(counts).items():
        if counts.get(name) is None:
            assert interval is None
        else:
            assert interval[0] - 1e-12 <= counts.get(name) <= interval[1] + 1e-12
            assert interval[1] - interval[0] > 0.01


def test_intervals_at_the_edges():
    # With 5 true positives and no error, tp ÷ (tp + fp + fn) is Beta(5.5, 1), and F1 is 2x ÷ (1 + x) of that.
    share = stats.beta(5.5, 1).ppf(0.025)
    assert significance.intervals(Confusion(5, 0, 0, 5))["f1"] == pytest.approx((2 * share / (1 + share), 1), abs=0.02)
    assert significance.correlation_interval(1.0, 10, of_ranks=True) is None


def test_holm():
    assert significance.holm({"a": 0.01, "b": 0.04, "c": 0.03}) == pytest.approx({"a": 0.03, "c": 0.06, "b": 0.06})
