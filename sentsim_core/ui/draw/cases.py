"""A pair under analysis, and the table of cues."""

from collections.abc import Callable, Mapping

from sentsim_core.differences.catalogue import CUES, fire
from sentsim_core.evidence import Alignment
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.tables.exports import Table
from sentsim_core.ui.draw import evidence, sentences
from sentsim_core.ui.draw.html import Child, Html, Target, bar, el, heading, join, link, table


def case(comparison: Comparison, measure: str, word_link: evidence.WordLink = evidence.no_links) -> Html:
    """The sentences with their differences, the cues, and the matches that added most."""
    pair = comparison.pair
    firings = fire(pair)

    def marks(side: int) -> Mapping[str, set[int]]:
        mine, theirs = pair.sides[side], pair.sides[1 - side]
        there = {token.word for token in theirs.words}
        pointed = {at for firing in firings.values() for at in firing.positions(side)}
        return {"differs": {token.position for token in mine.words if token.word not in there}, "pointed": pointed}

    links = comparison.strongest_links(measure)
    parts: list[Child] = [
        sentences.two_lines(pair, lambda side, sentence: sentences.marked(sentence, marks(side))),
        sentences.legend({"differs": "not in the other sentence", "pointed": "sets off a cue"}),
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
