"""A table of results."""

from collections.abc import Callable

from sentsim_core.tables.exports import Table, written
from sentsim_core.ui.draw.html import Html, Target, link, table

HELP = {
    "precision": "Of the pairs called similar, the share that are.",
    "recall": "Of the similar pairs, the share that were found.",
    "rejection": "Of the dissimilar pairs, the share that were turned down.",
    "f1": "The harmonic mean of precision and recall. It ignores correct rejections, so it flatters “always similar”.",
    "f1_rejection": "The harmonic mean of recall and rejection: the 2008 paper's lower-case f₁.",
    "accuracy": "The share of all pairs that were judged rightly.",
    "auc": "The chance that a similar pair outscores a dissimilar one. It needs no threshold.",
    "pearson": "The linear correlation of the score with people's grades.",
    "spearman": "The rank correlation of the score with people's grades.",
}


def _cell(column: str, value: object, missing: str) -> str:
    if column.endswith("_gap") and isinstance(value, float):
        return f"{value:+z.3f}"
    return written(value, "–" if column == "threshold" else missing)


def results(
    shown: Table, missing: str = "undefined", sort: Callable[[str], Target | None] = lambda column: None
) -> Html:
    """`sort` gives the link of a column's heading."""
    headings = [link("a", sort(column), title, title=HELP.get(column)) for column, title in shown.headings.items()]
    rows = [[_cell(column, row[column], missing) for column in shown.headings] for row in shown.rows]
    numeric = [at for at, column in enumerate(shown.headings) if not shown.is_text(column)]
    return table(headings, rows, numeric, "results")
