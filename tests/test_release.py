"""What the release at 6524452 documented: every Python name, command, flag, column, variable and address.

A later release may add to this file. It may change a line only to correct a wrong result.
"""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from classroom import visitor, wait_for
from serving import serve

import sentsim_core
from sentsim_core import (
    Alignment,
    Link,
    Note,
    Result,
    Scorer,
    SentSimError,
    Settings,
    Span,
    Spans,
    Term,
    Terms,
    Vectors,
    compare,
    evaluate,
    load_dataset,
    measure,
    read_pairs,
)

pytestmark = pytest.mark.usefixtures("language")

STORED = Path(__file__).parent / "stored"
DICE = Path(__file__).parent.parent / "docs/examples/dice.py"
BOXES = ("Order two boxes.", "Order six boxes.")
DOCTOR = ("A doctor bought a large car.", "The nurse purchased a big truck.")
CLASSICAL = (
    "jaccard overlap overlap_idf overlap_phrase tf_cosine tfidf_cosine tfidf_novelty identity ssv sem sem_idf "
    "word_order ssv_wo sem_wo objects properties behaviors aspects li2006 pmi"
).split()
LEARNED = ["learned_paraphrase", "learned_entailment", "learned_similarity"]
METRIC_COLUMNS = "measure threshold n tp fp fn tn precision recall rejection f1 f1_rejection accuracy auc".split()
needs_extra = pytest.mark.usefixtures("neural_extra")


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def pairs_file(tmp_path):
    rows = [(one.a, one.b, int(one.label)) for one in load_dataset("examples").examples]
    pd.DataFrame(rows, columns=["q1", "q2", "label"]).to_csv(tmp_path / "pairs.csv", index=False)
    return tmp_path / "pairs.csv"


# Python


def test_the_public_names():
    released = (
        "Alignment Link Note Result Scorer SentSimError Settings Span Spans Term Terms Vectors __version__ compare "
        "evaluate load_dataset measure read_pairs"
    )
    assert set(released.split()) <= set(sentsim_core.__all__)
    assert re.fullmatch(r"\d+\.\d+\.\d+", sentsim_core.__version__)


def test_compare():
    result = compare(*BOXES)
    assert list(result.scores) == list(result.results) == CLASSICAL
    assert result.scores["jaccard"] == result.results["jaccard"].score == 0.5
    assert (result.warnings, dict(result.failures)) == ([], {})
    assert "preset:standard" in result.signature
    assert set(result.to_dict()) >= {"signature", "scores", "notes", "warnings"}
    assert set(result.to_dict(explain=True)) >= {"tokens", "evidence"}
    assert "all its words" in compare("of the", "Rain fell.").notes[0]
    assert list(compare(*BOXES, measures=LEARNED, settings=Settings()).scores) == LEARNED
    with pytest.raises(SentSimError):
        compare("", "Rain fell.")


def test_settings():
    defaults = {"preset": "standard", "alpha": 0.8, "theta": 0.2, "weights": (0.45, 0.35, 0.2), "word_method": "own"}
    defaults |= {"ic": "brown", "first_sense": False, "min_word_similarity": 0}
    assert Settings(**defaults) == Settings()
    changes = [{"word_method": name} for name in "lin liu li path wup lch resnik jcn".split()]
    changes += [{"ic": name} for name in "brown-add1 semcor semcor-add1 bnc".split()]
    for change in changes:
        assert 0.5 < compare(*DOCTOR, measures=["sem"], settings=Settings(**change)).scores["sem"] < 1


def test_scorer():
    rte3, reports = load_dataset("rte3"), []
    scorer = Scorer(Settings(preset="paper"), measures=["jaccard"], corpus=rte3)
    scores = scorer.score([BOXES, ("", "Rain.")], progress=lambda *report: reports.append(report), jobs=1)
    assert scores["jaccard"] == pytest.approx([0.5, float("nan")], nan_ok=True)
    assert reports[-1][0] == 1 and isinstance(reports[-1][1], str)
    assert scorer.compare(*BOXES, tags_a={1: "DT"}, tags_b={1: "DT"}).scores == {"jaccard": 1}
    assert Scorer(corpus=list(rte3)).compare(*BOXES).scores == Scorer(corpus=rte3).compare(*BOXES).scores


def test_data_sets(pairs_file):
    first = load_dataset("examples").examples[0]
    assert (first.id, first.a, first.label, first.grade) == ("1", DOCTOR[0], True, None)
    assert next(iter(load_dataset("examples"))) == (first.a, first.b)
    assert len(list(load_dataset("rte1:train"))) == 567
    choices = {"a": "q1", "b": 2, "label": "label", "header": 1, "encoding": "utf-8", "separator": ",", "quotes": True}
    for read in (read_pairs(pairs_file, **choices, positive=1), read_pairs(pd.read_csv(pairs_file), cutoff=1)):
        assert list(read) == list(load_dataset("examples"))
        assert (read.examples[0].label, list(read.problems), read.detected["A"]) == (True, [], "q1")


def test_evaluate(pairs_file):
    reports = []
    options = {"settings": Settings(), "objective": "f1", "jobs": 1, "progress": lambda *report: reports.append(report)}
    report = evaluate(pairs_file, measures=["jaccard"], threshold=0.3, **options)
    assert [row["measure"] for row in report.rows] == ["jaccard", "always_similar"]
    assert (report["jaccard"]["threshold"], report["jaccard"]["n"]) == (0.3, 64)
    assert report["always_similar"]["threshold"] is None
    assert report.summary.startswith(("jaccard", "Jaccard"))
    assert report.command.startswith("sentsim evaluate")
    assert list(report.to_frame().columns[:14]) == list(rows_of(report.to_csv())[0])[:14] == METRIC_COLUMNS
    assert json.loads(report.to_json())["rows"] == list(report.rows)
    assert report.signature in report.to_latex()
    assert evaluate("examples", measures=["sem"], threshold="tuned")["sem"]["n"] == 64


def test_a_measure_of_ones_own_and_the_evidence_types():
    given = []
    link = Link(side=0, position=0, word="a", partner_position=0, partner="a", score=1, weight=0.25, reason="why")
    evidence = (
        Terms(title="Sum", terms=(Term(symbol="x", value=0.25, label="a quarter"),), formula="x"),
        Vectors(title="Rows", labels=("w",), a=(1,), b=(0,)),
        Alignment(title="Links", links=(link,)),
        Spans(title="Parts", spans=(Span(side=0, start=0, end=1, label="first"),)),
        Note(text="A convention."),
    )

    @measure(title="Mine", threshold=0.2, symmetric=False, formula="x")
    def mine(pair):
        given.append(pair)
        return Result(0.25, evidence)

    @measure
    def bare(pair):
        return 0.75

    result = compare(*BOXES, measures=[mine, bare])
    assert result.scores == {"mine": 0.25, "bare": 0.75}
    assert result.results["mine"].evidence == evidence
    kinds = [item["type"] for item in result.to_dict(explain=True)["evidence"]["mine"]]
    assert kinds == ["terms", "vectors", "alignment", "spans", "note"]
    pair = given[0]
    assert (pair.a.text, len(pair.a.tokens), len(pair.a.words), len(pair.b.content)) == (BOXES[0], 4, 3, 3)
    assert dict(pair.a.counts) == {"order": 1, "two": 1, "boxes": 1}
    token = pair.a.tokens[1]
    assert (token.text, token.word, token.tag, token.position) == ("two", "two", "CD", 1)
    assert (set(pair.shared), set(pair.joint) - set(pair.shared)) == ({"order", "boxes"}, {"two", "six"})
    assert pair.idf["boxes"] > pair.idf["two"] > 0
    assert pair.settings == Settings()
    last = pair.matching().a[-1]
    assert (last.token.word, last.partner.word, last.score, len(pair.matching().b)) == ("boxes", "boxes", 1, 3)


# Commands


def test_listings_and_setup(sentsim):
    assert set(sentsim("measures")[1].split()) >= {*CLASSICAL, *LEARNED, "embedding", "nli"}
    assert set(sentsim("datasets")[1].split()) >= set("examples rte1 rte2 rte3 msrp trec9 stsb sick paws".split())
    assert sentsim("datasets", "fetch", "rte3")[0] == sentsim("setup")[0] == 0
    assert "not in the format" in sentsim("datasets", "fetch", "msrp", "--file", DICE)[2]
    assert sentsim("--version")[1].strip() == sentsim_core.__version__
    assert "--jobs" in sentsim("rebuild-models", "--help")[1]
    for command in ([], ["app"]):
        assert set(sentsim(*command, "--help")[1].split()) >= {"--host", "--port", "--no-browser"}


def test_the_compare_command(sentsim):
    assert list(json.loads(sentsim("compare", *BOXES, "--format", "json")[1])["scores"]) == CLASSICAL
    options = ["-m", "jaccard", "--measure", "sem_wo", "--preset", "paper", "--set", "alpha=0", "--explain"]
    result = json.loads(sentsim("compare", *DOCTOR, *options, "--format", "json")[1])
    assert result["scores"] == {"jaccard": 0, "sem_wo": 1}
    assert set(result) >= {"signature", "scores", "notes", "warnings", "tokens", "evidence"}
    assert "0.5000" in sentsim("compare", *BOXES, "--format", "table", "--explain")[1]
    assert sentsim("compare", "", "Rain.")[:2] == (2, "")


def test_the_score_command(sentsim, pairs_file):
    assert list(rows_of(sentsim("score", pairs_file)[1])[0]) == ["q1", "q2", "label", *CLASSICAL]
    for threshold in ("0.4", "default"):
        out = sentsim("score", pairs_file, "-m", "jaccard", "--threshold", threshold, "--raw", "--jobs", 1)[1]
        assert {row["jaccard_verdict"] for row in rows_of(out)} == {"similar", "not similar"}
    workbook = pairs_file.with_suffix(".xlsx")
    sentsim("score", pairs_file, "-m", "jaccard", "--preset", "paper", "--set", "alpha=0.5", "-o", workbook)
    assert [cell.value for cell in openpyxl.load_workbook(workbook)["Scores"][1]] == ["q1", "q2", "label", "jaccard"]
    sentsim("score", workbook, "--sheet", "Scores", "-m", "overlap", "--output", pairs_file.with_name("out.csv"))
    assert len(pd.read_csv(pairs_file.with_name("out.csv"))["overlap"]) == 64


@pytest.mark.parametrize("command", [["score"], ["evaluate"], ["errors"], ["tune-aspects"]])
@pytest.mark.parametrize("flags", [["--quotes", "--positive", "1"], ["--no-quotes", "--cutoff", "1"]])
def test_the_flags_for_reading(sentsim, tmp_path, command, flags):
    (tmp_path / "x.txt").write_bytes("Title\nu;v;w\nA café.;The café.;1\nGo on.;It rained.;0\n".encode("cp1252"))
    flags = [*flags, "--a", "u", "--b", "2", "--label", "w", "--header", "2", "--encoding", "cp1252"]
    measures = [] if command == ["tune-aspects"] else ["-m", "jaccard"]
    code, _, messages = sentsim(*command, tmp_path / "x.txt", *flags, "--separator", ";", *measures)
    assert code == 0 and "cp1252" in messages


def test_the_evaluate_command(sentsim, tmp_path):
    rows = rows_of(sentsim("evaluate", "examples", "--format", "csv")[1])
    assert [row["measure"] for row in rows] == [*CLASSICAL, "always_similar"]
    assert list(rows[0])[:14] == METRIC_COLUMNS
    assert list(rows[0])[-2:] == ["signature", "command"]
    assert set(rows[0]) >= {"accuracy_low", "accuracy_high", "f1_low", "f1_high", "p_best", "p_always"}
    assert (rows[0]["n"], rows[-1]["threshold"]) == ("64", "")
    options = ["examples", "-m", "sem", "--threshold", "tuned", "--objective", "f1_rejection", "--precision", "0.6"]
    for form, mark in (("table", "Signature:"), ("json", '"rows"'), ("latex", r"\toprule")):
        assert mark in sentsim("evaluate", *options, "--preset", "paper", "--jobs", 1, "--format", form)[1]
    (tmp_path / "graded.csv").write_text("a,b,score\nGo on.,Go.,4.5\nIt rained.,Go.,0.5\n", encoding="utf-8")
    graded = rows_of(sentsim("evaluate", tmp_path / "graded.csv", "-m", "sem", "--format", "csv")[1])
    assert list(graded[0])[:16] == [*METRIC_COLUMNS, "pearson", "spearman"]
    assert sentsim("evaluate", tmp_path / "graded.csv", "--label", "none")[0] == 2


def test_the_errors_command(sentsim):
    errors = ["errors", "examples", "-m", "jaccard", "--format"]
    rows = rows_of(sentsim(*errors, "csv", "--kind", "fp", "--cause", "roles", "--search", "postman")[1])
    columns = list(rows[0])
    assert columns[:8] == ["id", "kind", "score", "cause", "a", "b", "label", "words"]
    assert columns[-2:] == ["signature", "command"]
    assert (rows[0]["kind"], rows[0]["cause"], rows[0]["label"]) == ("fp", "roles", "0")
    for kind in ("fn", "tp", "tn"):
        assert {row["kind"] for row in json.loads(sentsim(*errors, "json", "--kind", kind)[1])["rows"]} == {kind}
    options = ["--threshold", "tuned", "--objective", "f1", "--preset", "paper", "--set", "theta=0.3", "--jobs", 1]
    assert "as Jaccard judged them" in sentsim(*errors, "table", *options)[1]


def test_the_papers_commands(sentsim, monkeypatch):
    best = json.loads(sentsim("tune-aspects", "examples", "--format", "json", "--jobs", 1)[1])["rows"][0]
    assert list(best) == ["a", "b", "c", "eta", "f1", "accuracy"]
    monkeypatch.delenv("SENTSIM_DATASETS", raising=False)
    assert "0.948" in sentsim("reproduce", "2008")[1]
    assert len(json.loads(sentsim("reproduce", "2009", "--format", "json")[1])) == 3


def test_the_train_command(sentsim, pairs_file):
    model = pairs_file.with_name("mine.json")
    assert sentsim("train", pairs_file, "-o", model, "--directed", "--label", "label", "--jobs", 1)[0] == 0
    assert "\nmine " in sentsim("evaluate", "examples", "-m", model)[1]
    assert "\nmine " in sentsim("--plugin", model, "compare", *BOXES)[1]


# Flags for every command, and the environment


def scores_in_a_new_process(*arguments, **variables):
    command = [sys.executable, "-m", "sentsim_core", "compare", *BOXES, "--format", "json", *map(str, arguments)]
    return json.loads(subprocess.run(command, env=os.environ | variables, capture_output=True, check=True).stdout)


def test_plug_ins_by_flag_and_by_variable():
    found = scores_in_a_new_process("--plugin", DICE, SENTSIM_PLUGINS=str(STORED / "model-1.json"))
    assert list(found["scores"]) == [*CLASSICAL, "tiny", "dice"]


def test_the_variables_reach_the_python_api(monkeypatch):
    monkeypatch.setenv("SENTSIM_PLUGINS", os.pathsep.join([str(DICE), str(STORED / "model-1.json")]))
    assert list(compare(*BOXES).scores)[-2:] == ["dice", "tiny"]


@needs_extra
@pytest.mark.parametrize("name", ["embedding", "nli"])
def test_models_by_flag_and_by_variable(sentsim, monkeypatch, tmp_path, name):
    variable = f"SENTSIM_{name.upper()}_MODEL"
    monkeypatch.setenv(variable, str(tmp_path / "from/the/variable"))
    assert "from/the/variable" in compare(*BOXES, measures=[name]).failures[name]
    assert "from/the/flag" in sentsim("compare", *BOXES, "-m", name, f"--{name}-model", tmp_path / "from/the/flag")[2]


def test_the_folders(sentsim, home, tmp_path, monkeypatch):
    sentsim("evaluate", "examples", "-m", "overlap", "--set", "alpha=0.123")
    assert any((home / "scores").iterdir())
    (tmp_path / "msrp").mkdir()
    (tmp_path / "msrp/msr_paraphrase_test.txt").write_text("not the data", encoding="utf-8")
    monkeypatch.setenv("SENTSIM_DATASETS", str(tmp_path))
    assert str(tmp_path) in sentsim("evaluate", "msrp")[2]


# Addresses

PAIR = {"a": BOXES[0], "b": BOXES[1]}
EXAMPLES = {"data": "examples"}
SETTINGS = {"preset": "paper", "alpha": 0.3, "theta": 0.4, "wa": 0.5, "wb": 0.3, "wc": 0.2, "word_method": "path"}
SETTINGS |= {"ic": "semcor", "first_sense": 1, "min_word_similarity": 0.1, "present": 1}
LESSONS = "overlap idf wordnet vectors order aspects thresholds failure lesson-1 mine".split()
NURSE = dict(zip("ab", DOCTOR, strict=True))
ADDRESSES = [
    ("", {**PAIR, "m": "jaccard", "t": 0.25, "tab": "evidence"}, ["Jaccard: 0.500", "threshold of 0.25"]),
    ("", {**PAIR, "m": "jaccard", "tags": "a1:DT,b1:DT", "idf": "rte3", **EXAMPLES}, ["Jaccard: 1.000", "RTE3 test"]),
    ("", {**PAIR, "m": "dice"}, ["Dice: 0.667"]),
    ("", SETTINGS, ["preset: paper", "alpha: 0.3", "theta: 0.4", "0.5,0.3,0.2", "word_method: path", "ic: semcor"]),
    ("", {**NURSE, "tab": "aspects"}, ["Aspects overall: 0.992"]),
    ("", {**NURSE, "tab": "what_if", "edit": "roles", "from": "a"}, ["Keep it", "large car"]),
    ("", {"tab": "words"}, ["left out"]),
    ("", {"tab": "tags"}, ["Its tag"]),
    ("words", {"w1": "doctor", "w2": "nurse", "pos": "n", "by": "liu"}, ["score 0.76 by Liu"]),
    ("benchmarks", {**EXAMPLES, "tab": "table", "t": "tuned", "objective": "f1"}, ["highest F1", "cross-validation"]),
    ("benchmarks", {**EXAMPLES, "tab": "measure", "m": "overlap", "t": 0.3}, ["verlap above 0.3"]),
    ("benchmarks", {"tab": "sets", "metric": "auc"}, ["AUC of every measure"]),
    ("benchmarks", {**EXAMPLES, "tab": "agreement"}, ["agree most"]),
    ("benchmarks", {"tab": "2008", "part": "rte3", "paper_metric": "recall"}, ["Table 4: RTE3", "Recall: the paper"]),
    ("benchmarks", {"tab": "2009", "part": "samples"}, ["198581/198842"]),
    ("errors", {**EXAMPLES, "m": "jaccard", "kind": "tn", "pair": 6, "tab": "pairs"}, ["True negative: 0.000", "id 6"]),
    ("errors", {**EXAMPLES, "cause": "roles", "q": "postman"}, ["of 1, most confident"]),
    ("errors", {**EXAMPLES, "tag": "unused"}, ["No pair passes"]),
    ("errors", {**EXAMPLES, "tab": "slices"}, ["errs most on"]),
    ("errors", {**EXAMPLES, "tab": "hard"}, ["get wrong"]),
    ("errors", {**EXAMPLES, "tab": "duel", "rival": "ssv", "rival_settings": "ic=bnc", "side": "broken"}, ["new ic"]),
    ("errors", {**EXAMPLES, "tab": "fix", "fix": "veto", "veto_kinds": "negation"}, ["The veto on negation fixes"]),
    ("errors", {**EXAMPLES, "tab": "fix", "fix": "floor", "floor": 0.9}, ["new min_word_similarity"]),
    ("errors", {**EXAMPLES, "tab": "fix", "fix": "ic", "fix_ic": "bnc"}, ["new ic"]),
    ("errors", {**EXAMPLES, "tab": "export"}, ["Export notes"]),
    ("your_data", {}, ["Parquet"]),
    *(("learn", {"lesson": lesson}, ["Predict"]) for lesson in LESSONS),
    ("learn", {"lesson": "overlap", **PAIR, "guess": 1, "reveal": 1, "m": "overlap"}, ["Simple overlap: 0.667"]),
    ("learn", {"lesson": "blind-spots", **EXAMPLES, "show": "flipped"}, ["Which edits does each measure miss?"]),
    ("learn", {"lesson": "reference"}, ["Leacock-Chodorow"]),
]


@pytest.fixture(scope="module")
def app(language, tmp_path_factory):
    lessons = tmp_path_factory.mktemp("lessons")
    (lessons / "mine.toml").write_bytes((STORED / "lesson-1.toml").read_bytes())
    flags = ["--plugin", str(DICE), "--lessons", str(lessons), "--host", "127.0.0.1", "--no-browser", "--port"]
    command = [sys.executable, "-m", "sentsim_core", "app", *flags]
    with serve(command, SENTSIM_LESSONS=str(STORED), SENTSIM_DATASETS="") as process:
        yield process.url


@pytest.mark.parametrize(("page", "query", "texts"), ADDRESSES, ids=[str(n) for n in range(len(ADDRESSES))])
def test_an_address(app, page, query, texts):
    with visitor(app) as socket:
        sent = wait_for(socket, texts, page, seconds=120, **query)
    assert "set back to its default" not in sent
