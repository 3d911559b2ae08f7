"""The splitter, and the advice that rests on it, by simulation."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from sentsim_core import evaluate, read_pairs
from sentsim_core.stats import targets
from sentsim_core.stats.splits import Labels, fingerprint


def labels(draw, gold, repeats=1):
    pairs = draw.integers(0, 2**48, len(gold))
    return Labels(np.repeat(gold, repeats), np.repeat(pairs, repeats), np.ones(len(gold) * repeats))


def informative(draw, gold):
    """Half of the pairs are similar. Above t, the precision is (1 + t) ÷ 2 and the recall 1 − t²."""
    roots = np.sqrt(draw.random(len(gold)))
    return np.where(gold, roots, 1 - roots)


def test_copies_share_a_fold_in_either_order_and_keep_it_when_others_come():
    pairs = [(f"Ship box {n}.", f"Send crate {n}.") for n in range(200)]
    copies = [(b.upper(), a.rstrip(".")) for a, b in pairs]
    few, all_ = (
        Labels.of([fingerprint(*pair) for pair in some], np.ones(len(some), bool))
        for some in (pairs[:50], pairs + copies)
    )
    assert (all_.distinct, all_.fold[:200].tolist()) == (200, all_.fold[200:].tolist())
    assert few.fold.tolist() == all_.fold[:50].tolist()
    assert np.bincount(all_.fold[:200]).min() > 25


def test_cross_validation_never_shows_a_pair_its_own_label_or_a_copys():
    given, shown = labels(np.random.default_rng(0), np.arange(50) % 2 == 0, 3), []
    # Each fold's value is the number of the call that chose it.
    calls = given.cross_validated(lambda seen: shown.append(seen) or len(shown) - 1)
    assert not any(shown[int(call)][given.pairs == pair].any() for pair, call in zip(given.pairs, calls, strict=True))
    assert np.sum(shown, axis=0).tolist() == [4] * 150


@pytest.mark.parametrize(("size", "repeats", "measures"), [(40, 1, 1), (40, 10, 1), (200, 1, 1), (40, 10, 20)])
def test_noise_gets_a_threshold_for_at_most_one_file_in_twenty(size, repeats, measures):
    """The first column is the user's own. Where that wins, the Adviser does not count our measures as its rivals."""
    draw, advised = np.random.default_rng(1), 0
    for _ in range(200):
        given = labels(draw, draw.random(size) < 0.5, repeats)
        columns = [np.repeat(draw.random(size), repeats) for _ in range(measures)]
        best = columns.pop(at := targets.best_of(columns, given))
        advised += targets.for_precision(best, given, 0.6, columns if at else []).threshold is not None
    assert advised <= 10


@pytest.mark.parametrize(("repeats", "measures"), [(1, 1), (10, 1), (1, 5)])
def test_the_intervals_cover_the_truth(repeats, measures):
    draw, covered = np.random.default_rng(2), []
    for _ in range(200):
        gold = draw.random(200) < 0.5
        given = labels(draw, gold, repeats)
        columns = [np.repeat(informative(draw, gold), repeats) for _ in range(measures)]
        advice = targets.for_precision(columns.pop(targets.best_of(columns, given)), given, 0.8, columns)
        if (cut := advice.threshold) is not None:
            truths = {advice.precision: (1 + cut) / 2, advice.recall: 1 - cut**2}
            covered.append([one.low <= truth <= one.high for one, truth in truths.items()])
    assert len(covered) > 180
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.04)


def test_a_lower_target_is_never_harder_and_the_advice_meets_its_target():
    draw = np.random.default_rng(3)
    for _ in range(12):
        gold = draw.random(80) < 0.5
        scores, given = informative(draw, gold), labels(draw, gold)
        advised = [targets.for_precision(scores, given, wanted / 100) for wanted in range(60, 101, 2)]
        cuts = [2 if one.threshold is None else one.threshold for one in advised]
        assert cuts == sorted(cuts)
        assert all(one.precision.value >= one.wanted - 1e-9 for one in advised if one.precision)


def test_one_more_label_seldom_turns_the_advice():
    draw, turns = np.random.default_rng(4), []
    for _ in range(5):
        gold = draw.random(260) < 0.5
        scores, given = informative(draw, gold), labels(draw, gold)
        steps = [targets.for_precision(scores[:n], given.only(np.arange(260) < n), 0.85) for n in range(200, 260)]
        turns += [(before.threshold is None) != (after.threshold is None) for before, after in pairwise(steps)]
    assert np.mean(turns) < 0.01


def test_a_cut_counts_its_false_positives_with_their_standard_deviation():
    """Above 50.5, one of 50 is false: counted as 2, that leaves 96%. With the next nine, ten are: 77%."""
    scores, gold = np.arange(100.0, 0, -1), np.array([True] * 40 + [False] + [True] * 9 + [False] * 50)
    given = labels(np.random.default_rng(5), gold)
    assert [targets.for_precision(scores, given, wanted).threshold for wanted in (0.9, 0.97)] == [50.5, 60.5]


def noise(repeats):
    draw = np.random.default_rng(6)
    rows = [(f"Kettle {n} broke.", f"Gate {n} leaked.", int(draw.random() < 0.5), draw.random()) for n in range(40)]
    return pd.DataFrame(rows * repeats, columns=["a", "b", "label", "cosine"])


@pytest.mark.usefixtures("language")
@pytest.mark.parametrize("objective", ["accuracy", "f1"])
def test_repeats_change_no_interval_and_no_test(objective):
    once, often = (
        evaluate(read_pairs(noise(n), scores="cosine"), measures=["cosine"], objective=objective) for n in (1, 10)
    )
    figures = [name for name in once["cosine"] if name.endswith(("_low", "_high")) or name.startswith("p_")]
    assert [often["cosine"][name] for name in figures] == pytest.approx([once["cosine"][name] for name in figures])
    assert often["cosine"]["n"] == 400 and "The 400 rows hold 40 distinct pairs" in often.notes[-1]


@pytest.mark.usefixtures("encoder")
def test_on_repeated_noise_no_command_gives_a_threshold(sentsim, tmp_path):
    noise(10).to_csv(file := tmp_path / "log.csv", index=False)
    given = [file, "--scores", "cosine", "--precision", 0.7]
    for out in (sentsim("evaluate", *given, "-m", "cosine")[1], sentsim("train", *given, "-o", tmp_path / "g.json")[1]):
        assert "70% precision cannot be had" in out and "40 distinct pairs" in out and "Use " not in out


@pytest.mark.usefixtures("language")
@pytest.mark.parametrize(("threshold", "words"), [(1, "accepts nothing"), (0.99, "not shown to beat never similar")])
def test_refusing_nearly_everything_is_not_praised(threshold, words):
    rows = [(f"Box {n}.", f"Crate {n}.", int(n % 100 == 50), n / 500) for n in range(500)]
    pairs = read_pairs(pd.DataFrame(rows, columns=["a", "b", "label", "cosine"]), scores="cosine")
    report = evaluate(pairs, measures=["cosine"], threshold=threshold)
    assert report["cosine"]["against_always"] == report.ranked().rows[0]["against_always"] == words
    assert words.replace("never similar", "calling no pair similar") in report.summary
    assert "better than calling every" not in report.summary


def test_a_refusal_says_what_can_be_had():
    """Of the 500 highest scores every fifth is false: 100, counted as 110, which leaves 78% at the very most."""
    scores, gold = np.repeat([0.9, 0.1], 500), np.array([True, True, True, True, False] * 100 + [False] * 500)
    labelled = labels(np.random.default_rng(7), gold)
    most = round(100 * targets.advise(scores, labelled, 0.9).most)
    assert 70 <= most <= 78 and targets.advise(scores, labelled, most / 100).threshold is not None
    assert targets.advise(scores, labelled, (most + 1) / 100).threshold is None
