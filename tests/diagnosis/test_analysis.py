import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import pytest

from sentsim_core import Settings, load_dataset
from sentsim_core.diagnosis import changes
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.by_slice import by_slice
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.evaluation import reports
from sentsim_core.evaluation.policy import Policy
from sentsim_core.measures import registry
from sentsim_core.render.report import ErrorReport
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.storage import notes

pytestmark = pytest.mark.usefixtures("language", "encoder")


@pytest.fixture(scope="module")
def analysis():
    return Analysis.of(Runner().run(load_dataset("examples")), "sem", Policy())


@pytest.mark.parametrize(("name", "policy"), [("rte3", Policy()), ("examples", Policy(tuned=True))])
def test_lists_agree_with_the_confusion_counts_and_with_compare(name, policy):
    measures = registry.from_environment().shown if name == "examples" else registry.CLASSICAL
    scored = Runner().run(load_dataset(name), measures=measures)
    table = reports.report(scored, policy)
    for measure in scored.scores:
        found = Analysis.of(scored, measure, policy)
        for kind, members in found.cells.items():
            cases = found.cases(members)
            margins = ((found.scores - found.verdicts.each)[cases] * (-1 if "n" in kind else 1)).round(8).tolist()
            assert min(margins, default=0) >= 0 and margins == sorted(margins, reverse=True)
            assert len(cases) == table[measure][kind]
            assert all(found.example(case).label == (kind in ("tp", "fn")) for case in cases)
        one = found.example(7)
        assert scored.scorer.only([scored.measures[measure]]).compare(one.a, one.b).scores[measure] == found.scores[7]


def test_the_command_lists_false_positives_first_and_most_confident_first(sentsim):
    rows = list(csv.DictReader(io.StringIO(sentsim("errors", "examples", "-m", "jaccard", "--format", "csv")[1])))
    assert [row["kind"] for row in rows] == sorted((row["kind"] for row in rows), reverse=True)
    scores = [float(row["score"]) for row in rows if row["kind"] == "fp"]
    assert scores == sorted(scores, reverse=True) and min(scores) > 0.5
    assert next(row for row in rows if row["a"] == "The dog chased the postman.")["cause"] == "roles"


def test_the_command_takes_a_models_file_and_several_measures(sentsim):
    model = Path(__file__).parents[1] / "stored/model-1.json"

    def listed(*measures):
        return list(csv.DictReader(io.StringIO(sentsim("errors", "examples", *measures, "--format", "csv")[1])))

    alone = [(name, row["id"]) for name, flag in (("tiny", model), ("sem", "sem")) for row in listed("-m", flag)]
    assert {name for name, _ in alone} == {"tiny", "sem"}
    assert [(row["measure"], row["id"]) for row in listed("-m", model, "-m", "sem")] == alone


def test_a_veto_turns_down_the_accepted_pairs_with_its_kind(analysis):
    vetoed = changes.veto(analysis, ["negation"], {})
    wrong, right = (len(Selection(kind=kind, differs="negation").of(analysis).cases) for kind in ("fp", "tp"))
    assert (vetoed.fixed.sum(), vetoed.broken.sum()) == (wrong, right) and wrong >= 4


def test_head_to_head(analysis):
    assert (
        changes.against(analysis, analysis.scored.measures["sem"], Settings())
        .summary()
        .endswith("to Best match above 0.5 changes no verdict.")
    )
    strict = changes.against(analysis, analysis.scored.measures["sem"], Settings(min_word_similarity=1))
    assert "The nurse purchased a big truck." in [analysis.example(case).b for case in analysis.cases(strict.fixed)]
    assert (
        strict.fixed.sum() - strict.broken.sum()
        == strict.after.tp + strict.after.tn - strict.before.tp - strict.before.tn
    )


def test_the_report_stands_alone_and_keeps_text_as_text(analysis):
    one = analysis.example(5)
    marks = {notes.key(one.a, one.b): notes.Mark(("<i>tag",), "<script>x</script>")}
    report = ErrorReport.of(Selection(kind="fn").of(analysis, marks), [analysis], 0, QUIET)
    page = replace(report, sliced=by_slice(analysis.scored.only("sem"), Policy(), "length")).html()
    assert "The false negatives" in page
    assert "&lt;script&gt;" in page and "<script" not in page and "<i>tag" not in page
    assert "nurse" in page and analysis.scored.scorer.signature in page
    assert {source[:10] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:image"}
