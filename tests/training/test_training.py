import shlex

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from sentsim_core import load_dataset
from sentsim_core.training import fitting

pytestmark = pytest.mark.usefixtures("language")


def test_fitting_equals_scikit_learn_until_a_sign_is_wrong():
    draw = np.random.default_rng(0)
    columns = {name: draw.integers(0, 2, 3000) * 1.0 for name in ("tfidf", "negation", "hedge")}
    target = (draw.random(3000) < 1 / (1 + np.exp(columns["negation"] - 2 * columns["tfidf"] - columns["hedge"]))) * 1.0
    fit = fitting.fit(columns, target, np.ones(3000), 1.0)
    assert set(fit.curves) == {"tfidf", "negation"}
    design = np.column_stack([columns["tfidf"], columns["negation"]])
    assert fit.predict(columns) == pytest.approx(
        LogisticRegression().fit(design, target).predict_proba(design)[:, 1], abs=0.003
    )


def test_train_on_a_file_and_use_the_model(sentsim, tmp_path):
    rows = [f"{one.a}\t{one.b}\t{int(one.label)}\n" for one in load_dataset("examples").examples]
    (tmp_path / "pairs.tsv").write_text("".join(rows), encoding="utf-8")
    code, out, _ = sentsim("train", tmp_path / "pairs.tsv", "-o", tmp_path / "my model.json")
    assert code == 0 and "cross-validation" in out
    (tmp_path / "some.tsv").write_text("".join(rows[:20:-1]), encoding="utf-8")
    out = sentsim("evaluate", tmp_path / "some.tsv", "-m", tmp_path / "my model.json", "--precision", 0.6)[1]
    assert "my_model †" in out and "none can be held out" in out
    assert sentsim(*shlex.split(out.rpartition("Repeat with: sentsim")[2]))[1] == out
    (tmp_path / "pairs.tsv").write_text("".join(rows[:8]), encoding="utf-8")
    assert "Label more pairs" in sentsim("train", tmp_path / "pairs.tsv", "-o", tmp_path / "x.json")[2]
