import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from own_pairs import with_cosines

from sentsim_core import SentSimError, load_model, read_pairs, train
from sentsim_core.evaluation import targets
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.training import splits

pytestmark = pytest.mark.usefixtures("encoder")
ROOT = Path(__file__).parents[2]


def test_the_documented_path(sentsim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with_cosines()[:160].to_csv("pairs.csv", index=False)
    with_cosines()[160:].to_csv("new_pairs.csv", index=False)
    commands, program = re.findall(r"(?s)```\w+\n(.*?)```", (ROOT / "docs" / "audit.md").read_text())
    results = [sentsim(*shlex.split(line)[1:]) for line in commands.splitlines()]
    assert [code for code, _, _ in results] == [0] * 5
    assert re.match(r"At 90% precision you keep \d+% .* with your score alone", results[3][1])
    program += "import sys; assert 'streamlit' not in sys.modules"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed == "“on” and “off” are opposites.\n"


@pytest.fixture(scope="module")
def easy():
    """No pair has an opposite or a number, and the user's distance parts them perfectly."""
    things = "parcel invoice ticket router password account printer report contract booking licence order".split()
    rows = [(f"Where is my {one}?", f"Where can I find my {one}?", 1, 10 + at) for at, one in enumerate(things)]
    rows += [(f"Who sent the {one}?", f"Owls hunt near the {one}.", 0, 60 + at) for at, one in enumerate(things)]
    return pd.DataFrame(rows, columns=["a", "b", "label", "gap"])


@pytest.fixture(scope="module")
def guard(easy):
    return train(easy, scores="gap:lower", precision=0.9)


def test_few_labels_still_stop_an_opposite_and_a_number(guard):
    assert guard.decide("Where is my refund?", "Where can I find my refund?", score=12)
    assert not guard.decide("Where do I turn the alarm on?", "Where do I turn the alarm off?", score=10)
    assert not guard.decide("Where are my 2 boxes?", "Where are my 20 boxes?", score=10)
    assert "buys nothing" in guard.summary and "accept below 40.5" in guard.summary


def test_a_score_in_other_units_is_remarked_on(guard):
    pair = ("Where is my refund?", "Where can I find my refund?")
    assert not guard.decide(*pair, score=0).warnings
    assert "10 to 71" in guard.decide(*pair, score=1200).warnings[0]


def test_one_ruling_from_any_thread_and_in_a_batch(guard, easy, tmp_path):
    guard.save(tmp_path / "cache guard.json")
    model = load_model(tmp_path / "cache guard.json")
    with ThreadPoolExecutor(8) as pool:
        rulings = list(pool.map(model.decide, easy.a, easy.b, easy.gap))
    batch = Scorer(measures=[str(tmp_path / "cache guard.json")]).score(read_pairs(easy, scores="gap"))
    assert [ruling.score for ruling in rulings] == pytest.approx(batch["cache_guard"], abs=1e-12)
    for missing in (None, float("nan"), "0.9"):
        with pytest.raises(SentSimError, match="builds on your own score"):
            model.decide("Go.", "Stop.", score=missing)


def test_the_stored_guard():
    """At 0.75 the curve adds 1, a plain conflict takes 8, and the intercept is 0.5."""
    model = load_model(ROOT / "tests" / "stored" / "model-2.json")
    assert model.decide("Turn it on.", "Turn it on.", score=0.75).score == pytest.approx(1 / (1 + np.exp(-1.5)))
    assert model.decide("Turn it on.", "Turn it off.", score=0.75).score == pytest.approx(1 / (1 + np.exp(6.5)))
    assert json.loads(model.model.dumps())["version"] == 2


def test_pairs_that_share_a_sentence_share_a_fold():
    pairs = [(f"a{n}", f"b{n // 2}") for n in range(100)] + [("B7!", "c"), ("b9", "A18")]
    fold = splits.folds(pairs, np.arange(102) % 3 == 0)
    assert (fold[0:100:2] == fold[1:100:2]).all() and fold[100] == fold[14] and fold[101] == fold[18]
    assert np.ptp(np.bincount(fold)) <= 4
    star = splits.folds([("faq", f"q{n % 25}") for n in range(50)], np.arange(50) % 2 == 0)
    assert (star[:25] == star[25:]).all() and len(set(star)) == 5


def test_a_threshold_for_a_precision():
    scores, gold = np.arange(10, 0, -1) * 10.0, np.array([1, 1, 1, 1, 1, 0, 1, 0, 0, 0], dtype=bool)
    found = [targets.threshold_for(scores, gold, np.ones(10), wanted) for wanted in (0.75, 1.0)]
    assert found == [35, 55]
    assert targets.threshold_for(-scores, gold, np.ones(10), 0.9) == -10
