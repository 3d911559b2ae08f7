import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sentsim_core import SentSimError
from sentsim_core.project import keeping
from sentsim_core.storage.shelf import Quota, Shelf

STORED = Path(__file__).parents[1] / "stored" / "work-1.sql"


def test_the_stored_work_opens_whole(empty_home):
    empty_home.mkdir()
    with closing(sqlite3.connect(empty_home / "work.sqlite")) as store:
        store.executescript(STORED.read_text())
    _, _, project, choices = keeping.reopen(Shelf("local"), "Cache")
    assert list(project.dataset) == [("Turn it on.", "Turn it off."), ("Log in.", "Sign in.")]
    assert project.dataset.own_columns["gap"].tolist() == [2, 5]
    assert project.dataset.own_measures[0].scale.lower_is_similar
    assert choices == (95, "gap", 6, 3, "")
    own = project.models["guard"]
    assert (own.measure.threshold, own.recipe.precision, own.trained.results.rows[0]["recall"]) == (0.6, 0.95, 0.5)


def test_owners_quotas_and_deleting(empty_home):
    mine, theirs = Shelf("a", Quota(each=9000)), Shelf("b")
    mine.put("one", {"file": b"Quixotry " * 900}, is_new=True)
    assert (mine.sizes(), theirs.sizes()) == ({"one": 8100}, {})
    with pytest.raises(SentSimError, match="already"):
        mine.put("one", {"file": b""}, is_new=True)
    with pytest.raises(SentSimError, match="Not saved"):
        mine.put("one", {"file": b"x", "state": b"x" * 9000}, is_new=False)
    theirs.delete("one")
    assert mine.get("one") == {"file": b"Quixotry " * 900}
    mine.delete("one")
    with pytest.raises(SentSimError, match="was deleted"):
        mine.put("one", {"state": b""}, is_new=False)
    assert not any(b"Quixotry" in path.read_bytes() for path in empty_home.iterdir())
