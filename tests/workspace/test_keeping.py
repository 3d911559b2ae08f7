import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from sentsim_core import Scorer, SentSimError
from sentsim_core.scoring.column import Column
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import is_scored
from sentsim_core.storage.work_store import Quota, WorkStore
from sentsim_core.workspace.keeping import Choices, KeptLists, KeptPairs

STORED = Path(__file__).parents[1] / "stored"


def run_sql(home, script):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "work.sqlite")) as store:
        store.executescript(script)


@pytest.fixture
def stored(empty_home):
    run_sql(empty_home, (STORED / "work-1.sql").read_text())
    return KeptPairs(WorkStore("local"), "Cache")


def test_the_stored_work_opens_whole(stored):
    _, project = stored.open()
    assert list(project.dataset) == [("Turn it on.", "Turn it off."), ("Log in.", "Sign in.")]
    assert project.dataset.own_columns["gap"].tolist() == [2, 5]
    assert project.dataset.own_measures[0].scale.lower_is_similar
    assert stored.choices() == (95, "gap", 6, 3, "")
    own = project.models["guard"]
    assert (own.measure.threshold, own.recipe.precision, own.trained.results.rows[0]["recall"]) == (0.6, 0.95, 0.5)


def test_the_stored_list_opens_whole(empty_home):
    run_sql(empty_home, (STORED / "work-2.sql").read_text())
    kept = KeptLists(WorkStore("local"), "Tickets")
    assert (kept.open()["texts"].read(), kept.choices()) == (b"Log in.", {"m": "embedding", "t": "0.8"})
    kept.save_choices({"t": "0.5"}, {"job": "match"})
    assert kept.choices() == {"m": "embedding", "job": "match"}


def test_two_tabs_keep_each_others_changes(stored):
    other, before = KeptPairs(WorkStore("local"), "Cache"), stored.choices()
    guard = stored.models()["guard"]
    stored.save_model("guard", None)
    other.save_choices(before, before._replace(precision=80, thresholds="gap=4.0"))
    assert not other.models()
    other.save_model("guard", guard)
    stored.save_choices(before, before._replace(accept=2, thresholds="sem=0.6"))
    assert other.choices() == (80, "gap", 6, 2, "gap=4.0,sem=0.6") and list(stored.models()) == ["guard"]


def test_a_change_never_reaches_new_work_of_the_same_name(stored):
    _, project = stored.open()
    stored.store.delete("Cache")
    new = KeptPairs.add(stored.store, "Cache", project, Choices(90, "", None, None))
    with pytest.raises(SentSimError, match="was deleted"):
        stored.save_model("guard", None)
    assert list(new.models()) == ["guard"]


@pytest.mark.parametrize("content", ["substr(content, 1, 30)", "'not this'", "x''"])
@pytest.mark.parametrize("part", ["file", "state"])
def test_damaged_work_is_named_so(stored, empty_home, part, content):
    KeptPairs.add(stored.store, "New", stored.open()[1], stored.choices())
    run_sql(empty_home, f"UPDATE parts SET content = {content} WHERE part = '{part}'")
    with pytest.raises(SentSimError, match="“New” is damaged"):
        KeptPairs(stored.store, "New").open()


@pytest.mark.parametrize("content", ["content", "substr(content, 1, 90)", "'text'"])
def test_damaged_scores_are_scored_again(language, stored, empty_home, monkeypatch, content):
    _, project = stored.open()
    scorer = Scorer(measures=["jaccard"], corpus=project.dataset.corpus)
    stored.save_scores(Run(project.dataset, scorer, {"jaccard": Column(np.array([0.25, 0.75]))}, {}))
    run_sql(empty_home, f"UPDATE parts SET content = {content} WHERE part = 'scores'")
    monkeypatch.setattr("sentsim_core.scoring.runner._memory", {})
    stored.recall_scores(scorer, project)
    assert is_scored(project.dataset, scorer.settings, ["jaccard"]) == (content == "content")


def test_owners_quotas_and_deleting(empty_home):
    mine, theirs = WorkStore("a", Quota(each=9000)), WorkStore("b")
    mine.add("one", {"file": b"Quixotry " * 900})
    assert (mine.sizes(), theirs.sizes()) == ({"one": 8100}, {})
    with pytest.raises(SentSimError, match="already"):
        mine.add("one", {"file": b""})
    with pytest.raises(SentSimError, match="Not saved"):
        mine.change("one", lambda state: {"file": b"x", "state": b"x" * 9000})
    theirs.delete("one")
    assert (mine.read("one", "file"), mine.read("one", "state")) == (b"Quixotry " * 900, None)
    mine.delete("one")
    assert not any(b"Quixotry" in path.read_bytes() for path in empty_home.iterdir())
