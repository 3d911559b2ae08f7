"""A pair under analysis, and the table of cues."""

from collections.abc import Callable, Mapping

from sentsim_core.differences.cues.catalogue import CUES, fire
from sentsim_core.differences.texts import diff
from sentsim_core.evidence import Alignment
from sentsim_core.pair import Pair
from sentsim_core.render import differences, evidence, sentences
from sentsim_core.render.html import Child, Html, Target, bar, el, heading, join, link, table
from sentsim_core.resources import hub
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.tables.exports import Table


def _differences(pair: Pair) -> Child:
    if not hub.ENCODER.is_present():
        return sentences.two_lines(pair, lambda side, sentence: el("span.ss-text", sentence.text))
    found = diff(pair)
    return [differences.headline(found), sentences.two_lines(pair, lambda side, _: differences.marked(found, side))]


def case(comparison: Comparison, measure: str, word_link: evidence.WordLink = evidence.no_links) -> Html:
    """The sentences with their differences, the cues, and the matches that added most."""
    pair = comparison.pair
    uses_wordnet = any("wordnet" in one.needs for one in comparison.measures if one.id == measure)
    firings = {name: firing for name, firing in fire(pair).items() if uses_wordnet or name != "rare_sense"}
    links = comparison.strongest_links(measure)
    parts: list[Child] = [
        _differences(pair),
        heading("Cues", None if firings else "none fires"),
        [el("div", el("span.ss-chip", CUES[name].title), " ", firing.describe()) for name, firing in firings.items()],
    ]
    if links:
        matches = Alignment("", tuple(links), comparison.method(measure))
        parts += [heading("The matches that added most"), evidence.link_table(matches, pair, word_link, sides=False)]
    return join(parts)


def _reading(low: float, high: float) -> str:
    if low > 1:
        return "more common"
    return "less common" if high < 1 else "no clear difference"


def cue_rates(rates: Table, href: Callable[[str, str], Target | None]) -> Html:
    """`href` gives the link to the pairs for a cue and a side, "wrong" or "right"."""

    def rate(row: Mapping[str, float], name: str, side: str) -> Child:
        share = row[f"{side}_rate"]
        if share is None:
            return "undefined"
        text = f"{share:.1%} ({row[side]:,})"
        return link("a.ss-added", href(name, side), bar(share, "against" if side == "wrong" else "on"), text)

    rows = []
    for row in rates.rows:
        name, cue = row["cue"], CUES[row["cue"]]
        ratio: list[Child] = ["undefined", "", ""]
        if row["ratio"] is not None:
            ratio = [
                el("b", f"{row['ratio']:.1f}×"),
                f"{row['low']:.1f} – {row['high']:.1f}",
                _reading(row["low"], row["high"]),
            ]
        rows.append(
            [
                [el("b", cue.title), el("div.ss-muted", cue.about)],
                rate(row, name, "wrong"),
                rate(row, name, "right"),
                *ratio,
            ]
        )
    headings = [
        "Cue",
        rates.headings["wrong_rate"],
        rates.headings["right_rate"],
        "Ratio",
        "95% interval",
        "Among the errors it is",
    ]
    return table(headings, rows, numeric=[3, 4], look="rates")
