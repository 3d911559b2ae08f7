import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from sentsim_core import Scorer, SentSimError, read_pairs
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import is_scored
from sentsim_core.storage.notes import Notebook
from sentsim_core.storage.work_store import Quota, WorkStore
from sentsim_core.workspace.keeping import Kept

STORED = Path(__file__).parents[1] / "stored"


def run_sql(home, script):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "work.sqlite")) as store:
        store.executescript(script)


@pytest.fixture
def stored(empty_home):
    run_sql(empty_home, (STORED / "work-1.sql").read_text())
    return Kept(WorkStore("local"), "Cache")


def test_the_stored_work_opens_whole(stored):
    assert list(read_pairs(stored.files()["file"])) == [("Turn it on.", "Turn it off."), ("Log in.", "Sign in.")]
    band = {"m": "gap", "low:gap": "6.0", "high:gap": "3.0"}
    assert stored.choices() == {"precision": "95.0", "file_scores": '["gap:lower"]', **band}
    own = stored.models()["guard"]
    assert (own.measure.threshold, own.recipe.precision, own.trained.results.rows[0]["recall"]) == (0.6, 0.95, 0.5)


@pytest.mark.parametrize(("version", "settings"), [(2, {"labelled": "1"}), (3, {"alpha": "0.3"})])
def test_the_stored_list_opens_whole(empty_home, version, settings):
    run_sql(empty_home, (STORED / f"work-{version}.sql").read_text())
    kept, choices = Kept(WorkStore("local"), "Tickets"), {"m": "embedding", **settings}
    assert (kept.files()["texts"].read(), kept.choices()) == (b"Log in.", {**choices, "t:embedding": "0.8"})
    kept.save_choices({"t:embedding": "0.5"}, {"job": "match"})
    assert kept.choices() == {**choices, "job": "match"}


def test_a_stored_lists_threshold_is_for_the_job_that_it_was_moved_in(empty_home):
    run_sql(empty_home, (STORED / "work-2.sql").read_text().replace('"m": "embedding"', '"job": "match"'))
    assert Kept(WorkStore("local"), "Tickets").choices() == {"job": "match", "match_t:request": "0.8", "labelled": "1"}


def test_two_tabs_keep_each_others_changes(stored):
    other, before = Kept(WorkStore("local"), "Cache"), stored.choices()
    guard = stored.models()["guard"]
    stored.save_model("guard", None)
    other.save_choices(before, before | {"precision": "80.0", "high:sem": "0.6"})
    assert not other.models()
    other.save_model("guard", guard)
    stored.save_choices(before, before | {"high:gap": "2.0"})
    assert other.choices() == before | {"precision": "80.0", "high:sem": "0.6", "high:gap": "2.0"}
    assert list(stored.models()) == ["guard"]


def test_a_change_never_reaches_new_work_of_the_same_name(stored):
    files, models = stored.files(), stored.models()
    stored.store.delete("Cache")
    new = Kept.add(stored.store, "Cache", files, {}, models.values())
    with pytest.raises(SentSimError, match="was deleted"):
        stored.save_model("guard", None)
    assert list(new.models()) == ["guard"]


@pytest.mark.parametrize("content", ["substr(content, 1, 30)", "'not this'", "x''"])
@pytest.mark.parametrize("part", ["file", "state"])
def test_damaged_work_is_named_so(stored, empty_home, part, content):
    Kept.add(stored.store, "New", stored.files(), stored.choices())
    run_sql(empty_home, f"UPDATE parts SET content = {content} WHERE part = '{part}'")
    with pytest.raises(SentSimError, match="“New” is damaged"):
        Kept(stored.store, "New").files()


@pytest.mark.parametrize("content", ["content", "substr(content, 1, 90)", "'text'"])
def test_damaged_scores_are_scored_again(language, stored, empty_home, monkeypatch, content):
    dataset = read_pairs(stored.files()["file"])
    scorer = Scorer(measures=["jaccard"], corpus=dataset.corpus)
    stored.save_scores(Run(dataset, scorer, {"jaccard": np.array([0.25, 0.75])}, {}))
    run_sql(empty_home, f"UPDATE parts SET content = {content} WHERE part = 'scores'")
    monkeypatch.setattr("sentsim_core.scoring.runner._memory", {})
    stored.recall_scores(scorer, dataset)
    assert is_scored(dataset, scorer.settings, ["jaccard"]) == (content == "content")


def test_only_its_owner_can_read_a_store_whether_new_or_old(stored, empty_home):
    Notebook().change("a", "b", private=True, label=True)
    assert [path.stat().st_mode & 0o777 for path in empty_home.glob("*.sqlite")] == [0o600, 0o600]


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
