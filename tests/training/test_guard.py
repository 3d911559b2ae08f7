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
from sentsim_core.scoring.scorer import Scorer

pytestmark = pytest.mark.usefixtures("encoder")
ROOT = Path(__file__).parents[2]


def test_the_documented_path(sentsim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with_cosines()[:200].to_csv("pairs.csv", index=False)
    with_cosines()[200:].to_csv("new_pairs.csv", index=False)
    section = (ROOT / "docs" / "your-data.md").read_text(encoding="utf-8").partition("## Audit your model")[2]
    commands, program = re.findall(r"(?s)```\w+\n(.*?)```", section)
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


def test_the_guard_and_the_advice_give_one_threshold_for_the_column(sentsim, tmp_path):
    pd.concat([with_cosines()[:120], with_cosines()[:30]]).to_csv(file := tmp_path / "pairs.csv", index=False)
    advice = sentsim("evaluate", file, "--scores", "cosine", "-m", "cosine", "--precision", 0.45)[1]
    plain = train(file, scores="cosine", precision=0.45).results.rows[1]
    assert f"Use cosine above {plain['threshold']:g}." in advice and plain["precision"] >= 0.45
