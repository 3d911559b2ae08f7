"""A pair under analysis, and the tables of causes and of slices."""

from collections.abc import Callable

from sentsim_core.diagnosis.by_slice import SliceTable
from sentsim_core.diagnosis.cause_table import CauseTable, column_of
from sentsim_core.diagnosis.causes import CAUSES
from sentsim_core.differences.texts import diff
from sentsim_core.evidence import Alignment
from sentsim_core.measures.rare_senses import rare_sense_in
from sentsim_core.pair import Pair
from sentsim_core.render import differences, evidence, sentences
from sentsim_core.render.html import Child, Html, Target, bar, heading, hint, join, link, table
from sentsim_core.resources import hub
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.stats.metrics import CELLS
from sentsim_core.tables.exports import Row

Href = Callable[[str, str], Target | None]


def _differences(pair: Pair) -> Child:
    if not (hub.ENCODER.is_present() and pair.entailment.first.is_present()):
        return [sentences.line(side, text) for side, text in enumerate(pair.texts)]
    found = diff(pair)
    return [differences.summary(found), differences.marked_pair(found)]


def case(comparison: Comparison, measure: str, word_link: evidence.WordLink = evidence.no_links) -> Html:
    """The sentences with their differences, and the matches that added most."""
    pair, links = comparison.pair, comparison.strongest_links(measure)
    parts: list[Child] = [_differences(pair)]
    if links:
        matches = Alignment("", tuple(links), comparison.method(measure))
        parts += [heading("The matches that added most"), evidence.link_table(matches, pair, word_link, sides=False)]
        parts += map(hint, filter(None, [rare_sense_in(comparison.results[measure], pair)]))
    return join(parts)


def _share(share: float | None, text: str, look: str, target: Target | None) -> Child:
    return "–" if share is None else link("a.ss-added", target, bar(share, look), text)


def causes(shown: CauseTable, href: Href = lambda name, cell: None, chosen: str = "") -> Html:
    """`href` gives the link to the pairs of a cause in a cell. A cause that no pair has is left out."""

    def count(row: Row, cell: str) -> Child:
        column = column_of(cell)
        share, low, high = (row[f"{column}_{name}"] for name in ("share", "low", "high"))
        text = f"{row[column]:,} · {share or 0:.0%} ({low or 0:.0%}–{high or 0:.0%})"
        return _share(share, text, "on" if cell == "tp" else "against", href(row["cause"], cell))

    def name(row: Row) -> Html:
        cause, current = row["cause"], "true" if row["cause"] == chosen else None
        return link(
            "a.ss-link", href(cause, shown.wrong), row["title"], title=CAUSES[cause].about, aria_current=current
        )

    listed = [row for row in shown.rows if row[column_of(shown.wrong)] or row["true_positives"]]
    rows = [[name(row), count(row, shown.wrong), count(row, "tp"), row["words"]] for row in listed]
    headings = ["Cause", CELLS[shown.wrong].capitalize(), "True positives", "Commonest words"]
    return table(headings, rows, look="rates.kinds")


def slices(shown: SliceTable, href: Href = lambda name, measure: None) -> Html:
    """A row a slice, and a column a measure. `href` gives the link to a measure's errors in a slice."""

    def errors(row: Row) -> Child:
        interval = f"{row['error_rate_low']:.0%}–{row['error_rate_high']:.0%}"
        text = f"{row['fp'] + row['fn']:,} · {row['error_rate']:.0%} ({interval})"
        return _share(row["error_rate"], text, "against", href(row["slice"], row["measure"]))

    titles = list(dict.fromkeys(row["measure"] for row in shown.rows))
    rows: list[list[Child]] = []
    for start in range(0, len(shown.rows), len(titles)):
        first, *rest = of_slice = shown.rows[start : start + len(titles)]
        gap = f"{first['gap'] * 100:.1f} points, {'reliable' if first['reliable'] else 'may be chance'}"
        rows.append([first["slice"], f"{first['n']:,}", *map(errors, of_slice), *([gap] if rest else [])])
    headings = ["Slice", "Pairs", *(f"Errors of {row['title']}" for row in shown.rows[: len(titles)])]
    return table(headings + ["Gap"] * (len(titles) > 1), rows, [1], "slices")
