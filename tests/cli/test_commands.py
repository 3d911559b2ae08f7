import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import sentsim_core

pytestmark = pytest.mark.usefixtures("language")

HEADER = "measure,threshold,n,tp,fp,fn,tn,precision,recall,rejection,f1,f1_rejection,accuracy,auc"


def test_compare(sentsim):
    code, out, _ = sentsim("compare", "Order two boxes.", "Order six boxes.", "--format", "json", "--explain")
    result = json.loads(out)
    assert (code, len(result["scores"]), result["scores"]["jaccard"]) == (0, 20, 0.5)
    assert result["evidence"].keys() == result["scores"].keys()
    assert "preset:standard" in result["signature"]
    out = sentsim("compare", "Order two boxes.", "Order six boxes.", "--explain")[1]
    assert "shared / either = 2 / 4" in out and "not similar" in out
    assert out.count("\n") < 70
    out = sentsim("compare", "A doctor slept.", "A nurse slept.", "--explain", "-m", "sem")[1]
    assert "doctor ~ nurse: 0.84, adds 0.209" in out


def test_evaluate(sentsim):
    code, out, _ = sentsim("evaluate", "rte3", "-m", "jaccard", "--format", "csv")
    jaccard, always = csv.DictReader(io.StringIO(out))
    assert code == 0 and out.startswith(HEADER)
    assert int(jaccard["tp"]) + int(jaccard["fn"]) == 410
    assert (always["measure"], float(always["f1"])) == ("always_similar", pytest.approx(0.678, abs=5e-4))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "?!", "Rain."], "Sentence A"),
        (["compare", "a", "b", "-m", "jacard"], "jaccard, overlap"),
        (["compare", "a", "b", "--preset", "x"], "standard, paper"),
        (["compare", "a", "b", "--set", "alpha=x"], "alpha=0.8"),
        (["evaluate", "mrsp"], "msrp, rte1"),
        (["evaluate", "rte3:dev"], "test, train"),
        (["evaluate", "rte3", "--threshold", "high"], "from 0 to 1"),
    ],
)
def test_bad_input_exits_with_2(sentsim, arguments, message):
    code, out, messages = sentsim(*arguments)
    assert (code, out) == (2, "")
    assert message in messages


def test_listings(sentsim):
    assert "overlap_phrase" in sentsim("measures")[1]
    assert "train 4,076" in sentsim("datasets")[1]


def test_help_and_import_load_nothing_heavy():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sentsim_core", "--help"], capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "sentsim_core.settings" in imported
    assert not imported & {"spacy", "nltk", "pandas", "streamlit", "onnxruntime", "tokenizers", "sacrebleu", "scipy"}


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    for name in set(sentsim_core.__all__) - {"__version__"}:
        assert getattr(sentsim_core, name).__name__ == name
        assert f"`{name}" in manual
