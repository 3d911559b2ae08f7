"""The confusion matrix."""

from collections.abc import Callable

from sentsim_core.evaluation.metrics import CELLS, Confusion
from sentsim_core.ui.draw.html import Html, Target, el, link


def matrix(counts: Confusion, positive: str, negative: str, href: Callable[[str], Target | None]) -> Html:
    def cell(kind: str) -> Html:
        look = "a.ss-count.wrong" if kind in ("fp", "fn") else "a.ss-count.right"
        return link(look, href(kind), el("b", f"{getattr(counts, kind):,}"), CELLS[kind], data_kind=kind)

    heads = [
        el("span.ss-muted", text)
        for text in ("", "Said similar", "Said not similar", f"Gold: {positive}", f"Gold: {negative}")
    ]
    return el("div.ss-confusion", heads[:4], cell("tp"), cell("fn"), heads[4], cell("fp"), cell("tn"))
