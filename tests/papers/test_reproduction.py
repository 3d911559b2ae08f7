"""How close the published tables must be, under the paper preset."""

import json
from statistics import fmean

import pytest

from sentsim_core import Settings, evaluate
from sentsim_core.papers import paper_2008, paper_2009

pytestmark = pytest.mark.usefixtures("language")


def test_2008(benchmark):
    benchmark("trec9"), benchmark("msrp")
    ours = paper_2008.reproduce()
    gaps = list(ours.accuracy_gaps().values())
    assert len(gaps) == 42
    assert fmean(gaps) <= 0.035
    assert sum(gap <= 0.06 for gap in gaps) >= 35
    assert max(gaps) <= 0.17
    table = {(row["data"], row["statistic"][:11]): row["ours"] for row in ours.statistics().rows}
    assert table["MSRP", "Mean length"] == pytest.approx(19.3, abs=0.1)
    assert 2 * table["RTE3", "Mean senten"] == pytest.approx(227.87, abs=2)
    assert ours.idf().rows[1]["accuracy_published_gap"] == pytest.approx(0.881 - 0.842)


def test_2009(benchmark):
    benchmark("msrp:train")
    table = paper_2009.training()
    settings = table.trials
    assert len(settings) == 3249
    assert table.rows[0]["f1"] == pytest.approx(0.8135, abs=0.01)
    rows = {row["measure"]: row for row in paper_2009.results().rows}
    assert rows["aspects"]["f1"] >= 0.799 and rows["aspects"]["accuracy"] >= 0.675
    assert rows["li2006"]["f1"] >= 0.8 and rows["pmi"]["f1"] >= 0.8
    assert rows["liu2008"]["f1_published"] == 0.822 and rows["liu2008"]["f1"] >= 0.79
    assert "reconstruction" in rows["liu2008"]["title"]
    samples = paper_2009.samples().rows
    assert sum((row["aspects"] > 0.4) == (row["aspects_published"] > 0.4) for row in samples) >= 6


def test_the_search_equals_scoring_with_its_weights(sentsim):

    best = json.loads(sentsim("tune-aspects", "rte3", "--format", "json")[1])["rows"][0]
    settings = Settings(preset="paper", weights=(best["a"], best["b"], best["c"]))
    for split, key in (("rte3:train", "f1"), ("rte3", "held_out_f1")):
        assert (
            evaluate(split, measures=["aspects"], settings=settings, threshold=best["eta"])["aspects"]["f1"]
            == best[key]
        )


def test_published_tables_show_without_the_data(monkeypatch, sentsim):
    monkeypatch.setattr("sentsim_core.storage.paths.find_dataset_file", lambda name: None)
    for year, figure in (("2008", "0.948"), ("2009", "0.823")):
        code, out, _ = sentsim("reproduce", year)
        assert code == 0 and figure in out and "sentsim datasets fetch msrp" in out
