import pickle
from pathlib import Path

import nbclient
import nbformat
import pytest

from sentsim_core import Result, compare, diff, evaluate

pytestmark = pytest.mark.usefixtures("language")
HOMEWORK = Path(__file__).parents[1] / "docs" / "homework.ipynb"
HOSTILE = "Pay <img src=x> $5 \x1b[31mnow."


def code_of(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_the_homework_and_its_solutions_run_and_draw_every_cell(encoder, tmp_path):
    """The solutions are the homework with one more cell of code, so one run checks both."""
    homework = nbformat.read(HOMEWORK, as_version=4)
    solutions = nbformat.read(HOMEWORK.with_stem("homework-solutions"), as_version=4)
    nbclient.execute(solutions, cwd=tmp_path)
    shared = [cell for cell in code_of(solutions) if cell.id != "cell-mended"]
    assert [cell.source for cell in shared] == [cell.source for cell in code_of(homework)]
    drawn = [cell.outputs[-1].data["text/html"].rpartition("</style>")[2] for cell in shared]
    # Two of the six content words are shared, and each of the eight has a synonym.
    expected = ["Jaccard: 0.333", "Best match: 1.000", "Mine", "Always similar", "kinds", "ss-answer", "RTE3 test"]
    expected += ["paraphrase", "short, then long"]
    assert [text in html for text, html in zip(expected, drawn, strict=True)] == [True] * 9


def test_results_print_readably():
    comparison = compare("Order two boxes.", "Order six boxes.", measures=["jaccard"])
    assert str(comparison).splitlines()[-1].split() == ["jaccard", "0.5000", "0.50", "not", "similar"]
    result = comparison.results["jaccard"]
    assert str(result).startswith("jaccard = 0.5000.") and "2 / 4" in str(result)
    assert type(pickle.loads(pickle.dumps(result))) is Result
    printed = str(evaluate("examples", measures=["jaccard"]))
    assert "Accuracy" in printed and "always similar" in printed and "Jaccard has the highest accuracy" in printed


def test_text_stays_text(encoder):
    comparison = compare(HOSTILE, "Pay $6 now.", measures=["jaccard", "sem"])
    for shown in (comparison, *comparison.results.values(), diff(HOSTILE, "Pay $6 now.")):
        assert "<img" not in shown._repr_html_() and "&lt;" in shown._repr_html_()
        assert "\x1b" not in str(shown) + repr(shown)
