"""Pairs with their blamed words, and the rates of causes and of slices."""

import math
from collections.abc import Callable

from sentsim_core.diagnosis.by_slice import SliceTable
from sentsim_core.diagnosis.causes import Cause
from sentsim_core.diagnosis.rates import EXPOSED, FOOLED, RateFinding, Rates, column_of
from sentsim_core.evidence import Alignment
from sentsim_core.measures.rare_senses import rare_sense_in
from sentsim_core.render import evidence, sentences
from sentsim_core.render.html import Child, Html, Target, bar, el, heading, headline, hint, link, table
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.tables.exports import Row

Href = Callable[[str, str], Target | None]
RATES_TITLE = el("h2.ss-title", "How often each difference fools it")
_UNSEEN = 0.005
"""Of the scale: a cost that is as good as none."""


def finding(rate_finding: RateFinding) -> Html:
    return headline(rate_finding.lead, el("span.wrong" if rate_finding.lead else "span", rate_finding.point))


def case(
    texts: tuple[str, str], cause: Cause | None, kind: str, score: float, without: float, *remarks: Child
) -> Child:
    """A pair with its blamed words, beside its score with them and without. That is NaN where it is not known."""
    sides: list[Child] = list(texts)
    if cause:
        sides = [[el("mark.matters", text) if blame else text for text, blame in cause.pieces(side)] for side in (0, 1)]
    said = f"{score:.2f}, {'accepted' if kind in ('fp', 'tp') else 'turned down'}"
    facts = [
        el("b.wrong" if kind in ("fp", "fn") else "b.right", said),
        None if math.isnan(without) else hint(f"Without the marked words: {without:.2f}"),
        [el("div.ss-muted", remark) for remark in remarks if remark],
    ]
    return [el("div", [sentences.line(*side) for side in enumerate(sides)]), el("div", facts)]


def matches(comparison: Comparison, measure: str, word_link: evidence.WordLink = evidence.no_links) -> Child:
    """The word matches that added most to the score, if the measure has any."""
    pair, links = comparison.pair, comparison.strongest_links(measure)
    if not links:
        return None
    listed = evidence.link_table(Alignment("", tuple(links), comparison.method(measure)), pair, word_link, sides=False)
    rare = rare_sense_in(comparison.results[measure], pair)
    return [heading("The matches that added most"), listed, hint(rare) if rare else None]


def rates(shown: Rates, href: Callable[[str], Target | None] = lambda cause: None, chosen: str = "") -> Child:
    """One measure's rates as bars, with their intervals. The cause that the finding names is stressed."""
    highest = max((row["fooled_rate_high"] for row in shown.rows), default=1)
    named = [one.cause for one in shown.findings]

    def line(row: Row) -> Html:
        rate, low, high = (row[f"fooled_rate{end}"] for end in ("", "_low", "_high"))
        fill = el("i.fill.against" + ".faint" * (row["cause"] not in named), style=f"width:{rate / highest:.1%}")
        interval = el("i.interval", style=f"left:{low / highest:.1%};width:{(high - low) / highest:.1%}")
        counts = f" {row[column_of(shown.wrong)]:,} of {row[EXPOSED[shown.wrong]]:,}"
        return link(
            "a.ss-rate",
            href(row["cause"]),
            el("span", row["title"]),
            el("span.ss-bar", fill, interval),
            el("span.ss-muted", el("b", f"{rate:.0%}"), counts),
            title=f"95% interval {low:.0%} to {high:.0%}",
            aria_current="true" if row["cause"] == chosen else None,
        )

    about = f"The share of such {EXPOSED[shown.wrong]} pairs that it {FOOLED[shown.wrong]}, with its 95% interval."
    return [RATES_TITLE, hint(about), map(line, shown.rows)]


def costs(shown: Rates, span: float) -> Child:
    """`span` is the width of the measure's scale."""

    def line(row: Row) -> list[Child]:
        remark = "It hardly sees this difference." if abs(row["cost"]) < _UNSEEN * span else ""
        return [row["title"], f"{row['cost']:+.3f}", f"{row['cost_at_random'] or 0:+.3f}", hint(remark)]

    rows = [line(row) for row in shown.rows if row["cost"] is not None]
    headings = ["Cause", "Without the blamed words", "Without as many others", ""]
    return table(headings, rows, [1, 2], "reasons") if rows else None


def _share(share: float | None, text: str, look: str, target: Target | None) -> Child:
    return "–" if share is None else link("a.ss-added", target, bar(share, look), text)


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
        rows.append([first["slice_title"], f"{first['n']:,}", *map(errors, of_slice), *([gap] if rest else [])])
    headings = ["Slice", "Pairs", *(f"Errors of {row['title']}" for row in shown.rows[: len(titles)])]
    return table(headings + ["Gap"] * (len(titles) > 1), rows, [1], "slices")
