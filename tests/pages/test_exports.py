"""For every table: the screen, its exports and its command agree."""

import csv
import io
import shlex

import pytest

from sentsim_core.lessons import blind_spots

EXAMPLES = {"data": "examples", "alpha": 0.7}
TABLES = {
    "metrics": ("benchmarks", {**EXAMPLES, "t": "tuned,sem=0.7", "objective": "f1"}, "Its 95% interval"),
    "agreement": ("benchmarks", {**EXAMPLES, "tab": "agreement"}, "Rank correlation"),
    "2008": ("benchmarks", {"tab": "2008", "part": "rte3", "paper_metric": "recall"}, "Recall, ours"),
    "2008 sets": ("benchmarks", {"tab": "2008", "part": "sets"}, "Statistic"),
    "sorted": ("benchmarks", {**EXAMPLES, "sort": "recall"}, ""),
    "2008 idf": ("benchmarks", {"tab": "2008", "part": "idf"}, "From, to"),
    "2008 coverage": ("benchmarks", {"tab": "2008", "part": "coverage"}, "Commonest uncovered"),
    "2009 results": ("benchmarks", {"tab": "2009", "part": "results"}, "Precision, paper"),
    "2009 training": ("benchmarks", {"tab": "2009", "part": "training"}, "Our rank"),
    "2009 samples": ("benchmarks", {"tab": "2009", "part": "samples"}, "MSRP ids"),
    "data sets": ("benchmarks", {"tab": "sets", "metric": "auc"}, "AUC of every measure"),
    "slices": ("errors", {**EXAMPLES, "tab": "slices", "by": "cause", "with": "jaccard"}, ""),
    "veto of kinds": ("errors", {**EXAMPLES, "tab": "fix", "veto_kinds": "roles time"}, "The veto on"),
    "false negatives": ("errors", {**EXAMPLES, "tab": "export", "m": "jaccard", "kind": "fn"}, ""),
    "pairs": ("errors", {**EXAMPLES, "tab": "export", "kind": "tp", "q": "the"}, ""),
    "hard": ("errors", {**EXAMPLES, "tab": "hard", "m": "ssv", "t": 0.1}, ""),
    "duel": (
        "errors",
        {**EXAMPLES, "tab": "duel", "rival_settings": "preset=paper", "side": "broken"},
        "Jaccard above",
    ),
    "fix": ("errors", {**EXAMPLES, "tab": "fix", "fix": "floor", "floor": 1}, "with the new"),
    "blind spots": ("learn", {**EXAMPLES, "lesson": "blind-spots"}, "sentences of Examples"),
}


@pytest.mark.parametrize(("path", "query", "text"), TABLES.values(), ids=TABLES)
def test_a_table(tab, sentsim, monkeypatch, path, query, text):
    monkeypatch.setattr("sentsim_core.lessons.blind_spots.SENTENCES", 12)
    monkeypatch.setattr(blind_spots, "of_a_benchmark", blind_spots.of_a_benchmark.__wrapped__)
    monkeypatch.setattr("sentsim_core.ui.benchmarks.all_measures.SCORED_UNASKED", 400)
    page = tab(path, **query)
    if path == "learn":
        page.press("Edit 12 sentences")
        page.press("Score the slower measures too")
    exported = {form: page.download(label) for form, label in (("csv", "CSV"), ("json", "JSON"), ("latex", "LaTeX"))}
    words = shlex.split(page.all("code.command")[0].text)[1:]
    assert {form: sentsim(*words, "--format", form)[1] for form in exported} == exported
    if text:
        assert text in page.text and text.replace("%", r"\%") in exported["latex"]
    rows = list(csv.DictReader(io.StringIO(exported["csv"])))
    assert rows
    if "a" in rows[0] and (cards := page.texts(".ss-case .ss-line:first-child .ss-text")):
        assert cards == [row["a"] for row in rows[:7]]
    if headings := page.all(".ss-table.results th"):
        in_latex = exported["latex"].partition("\\toprule")[2].partition("\\midrule")[0]
        assert in_latex.count("&") + 1 == len(headings)
        assert len(page.all(".ss-table.results tbody tr")) == len(rows)
    if "against_best" in rows[0] and "slice" not in rows[0] and path == "benchmarks" and headings:
        assert page.texts(".ss-table.results tbody tr > :first-child") == [row["title"] for row in rows]


@pytest.mark.parametrize("kind", ["fp", "fn"])
def test_the_table_of_causes(tab, sentsim, kind):
    page = tab("errors", **EXAMPLES, tab="export", kind=kind)
    exported = {form: page.download(f"Causes as {label}") for form, label in (("csv", "CSV"), ("latex", "LaTeX"))}
    words = shlex.split(page.all("code.command")[1].text)[1:]
    assert {form: sentsim(*words, "--format", form)[1] for form in exported} == exported
