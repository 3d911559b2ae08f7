"""The list of scores, and why some go against the verdict."""

from collections.abc import Mapping, Sequence

from sentsim_core.measures.definition import Measure
from sentsim_core.render.html import Child, Html, details, el, heading, hint, notice, text_link
from sentsim_core.render.scoreboard import ScoreRow, scoreboard
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.ui import params
from sentsim_core.ui.compare.answer import to_working
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import threshold

Reasons = Mapping[str, Sequence[Measure]]


def why_it_disagrees(reasons: Reasons, measure: Measure) -> Child:
    return [notice(f"It goes against the verdict. {reason}") for reason, those in reasons.items() if measure in those]


def _all_reasons(view: View, reasons: Reasons) -> Html:
    def with_links(reason: str) -> Html:
        links = [text_link(to_working(view, one), one.title, data_opens="detail") for one in reasons[reason]]
        return el("div.ss-why", el("div", reason), el("div.ss-links", links))

    return details("Why do some go against the verdict?", map(with_links, reasons))


def board(view: View, comparison: Comparison, listed: Sequence[ScoreRow], reasons: Reasons, shown: str) -> Html:
    """Choosing a measure leaves What if and Word by word open, since they are about the chosen one."""
    tab = view[params.COMPARE_TAB] if view[params.COMPARE_TAB] in ("words", "what_if") else None
    return el(
        "section.ss-card",
        heading("Does it say similar?", "the tick is its threshold"),
        scoreboard(listed, lambda measure: view.link({params.MEASURE: measure.id, params.COMPARE_TAB: tab}), shown),
        el("div.ss-links", threshold.set_by_hand(view, params.PAIR_THRESHOLD)),
        _all_reasons(view, reasons) if reasons else None,
        hint(f"IDF from {comparison.pair.corpus.title}."),
        map(notice, comparison.notes),
    )
