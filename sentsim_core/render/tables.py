"""Tables of figures as HTML: metrics, a confusion matrix, and shaded cells."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sentsim_core.render.html import Child, Html, Target, el, link, scrolling, shade, table
from sentsim_core.tables.exports import Table, written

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
    shown: Table,
    missing: str = "undefined",
    sort: Callable[[str], Target | None] = lambda column: None,
    sorted_by: str = "",
) -> Html:
    """`sort` gives the link of a column's heading."""
    headings = [link("a", sort(column), title, title=HELP.get(column)) for column, title in shown.headings.items()]
    rows = [[_cell(column, row[column], missing) for column in shown.headings] for row in shown.rows]
    numeric = [at for at, column in enumerate(shown.headings) if not shown.is_text(column)]
    return table(headings, rows, numeric, "results", list(shown.headings).index(sorted_by) if sorted_by else None)


class Half(NamedTuple):
    title: str
    columns: Sequence[str]
    dark_is_good: bool = False


class Cell(NamedTuple):
    text: str
    darkness: float


def halves(parts: Sequence[Half], rows: Mapping[str, Mapping[str, Cell]], look: str = "plain") -> Html:
    """`rows` has each row's cells by their column. The headings stand upright on a narrow screen."""
    parts = [half for half in parts if half.columns]
    gap = el("td.gap")

    def cell(half: Half, value: Cell) -> Html:
        style = shade(value.darkness)
        return el("td.ss-cell" if half.dark_is_good else "td.ss-cell.bad", value.text, style=style)

    def line(title: str, cells: Mapping[str, Cell]) -> Html:
        shaded: Child = [[gap, [cell(half, cells[column]) for column in half.columns]] for half in parts]
        return el("tr", el("th", title, scope="row"), shaded)

    titles = [[gap, el("th.half", half.title, colspan=str(len(half.columns)))] for half in parts]
    headings = [[gap, [el("th", el("span", column), scope="col") for column in half.columns]] for half in parts]
    head = el("thead", el("tr", el("td"), titles), el("tr.columns", el("td"), headings))
    body = el("tbody", [line(title, cells) for title, cells in rows.items()])
    return scrolling(el(f"table.ss-halves.{look}", head, body))
