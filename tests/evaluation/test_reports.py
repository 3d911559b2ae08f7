import json
import shlex

import numpy as np
import pytest

from sentsim_core import Scorer, Settings, evaluate, load_dataset
from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.evaluation import overview, reports
from sentsim_core.evaluation.policy import Policy
from sentsim_core.render import charts
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import Runner

pytestmark = pytest.mark.usefixtures("language")


def test_tuned_uses_the_training_split_or_says_that_it_cross_validates():
    training = Runner().run(load_dataset("rte3:train"), measures=["jaccard"])
    report = evaluate("rte3", measures=["jaccard"], threshold="tuned")
    scores, gold = training.of("jaccard"), training.gold
    best = max(((scores > cut) == gold).mean() for cut in scores)
    assert ((scores > report["jaccard"]["threshold"]) == gold).mean() == best
    assert "on RTE3 train" in report.notes[0]
    assert "cross-validation" in evaluate("examples", measures=["jaccard"], threshold="tuned").notes[0]


def test_a_table_is_repeated_by_its_command(sentsim):
    report = evaluate(
        "examples",
        measures=["sem_wo", "aspects"],
        settings=Settings(preset="paper", alpha=0.3),
        threshold="tuned",
        objective="f1",
    )
    assert sentsim(*shlex.split(report.command)[1:], "--format", "json")[1] == report.to_json()
    assert "not distinguishable from" in report.summary
    assert report.signature in report.to_latex() and report.signature in report.to_csv()


def test_moving_a_threshold_never_rescores(monkeypatch):
    evaluate("examples")
    monkeypatch.setattr(Scorer, "score", None)
    assert evaluate("examples", threshold=0.99)["sem"]["threshold"] == 0.99


def test_labels_of_one_class():
    pairs = Dataset("x", "x", (Example("1", "Rain fell.", "Rain fell.", True), Example("2", "Go.", "Stop.", True)))
    report = evaluate(pairs, measures=["jaccard"], objective="f1_rejection", threshold="tuned")
    assert report["jaccard"]["rejection"] is report["jaccard"]["auc"] is None
    assert "undefined" in report.summary
    assert json.loads(report.to_json())["rows"][0]["rejection"] is None


def test_20000_rows_by_20_measures_show_and_their_charts_export():
    draw = np.random.default_rng(0)
    grades = draw.random(20_000) * 5
    dataset = Dataset("big", "big", tuple(Example(str(n), "a", "b", g > 3, g) for n, g in enumerate(grades.tolist())))
    scorer = Scorer()
    scored = Run(dataset, scorer, {m.id: (grades / 5 + draw.random(20_000)) / 2 for m in scorer.measures}, {})
    assert reports.report(scored, Policy())["sem"]["pearson"] == pytest.approx(0.5**0.5, abs=0.02)
    assert overview.agreement(scored).rows[0]["overlap"] == pytest.approx(0.5, abs=0.03)
    bands, dots = overview.distribution(scored, "sem"), overview.scatter(scored, "sem")
    assert bands["pairs"].sum() == dots["pairs"].sum() == 20_000
    assert charts.scatter(dots).to_png().startswith(b"\x89PNG")
    assert "Scores by gold label" in charts.distribution(bands, 0.5).to_svg()
