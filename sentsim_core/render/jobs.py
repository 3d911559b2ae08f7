"""The cards that an empty page offers its jobs on. Each has a sketch of its result, which is no one's data."""

import math

from sentsim_core.evaluation.overview import BINS
from sentsim_core.render import distribution, sentences
from sentsim_core.render.html import Child, Html, Target, bar, el, hint, link

_CUT = 15


def _two_humps() -> Html:
    def rectangle(band: int) -> Html:
        height = 4 + 75 * math.exp(-(((band - 7) / 4) ** 2)) + 90 * math.exp(-(((band - 19) / 3) ** 2))
        look = "rect.right" if band >= _CUT else "rect"
        return el(look, x=f"{band + 0.06}", width=".88", y=f"{100 - height:.0f}", height=f"{height:.0f}")

    return distribution.drawing("ss-sketch", map(rectangle, range(BINS)))


def _pair(*texts: tuple[str, str, str], mark: str = "matters") -> Child:
    return [sentences.line(side, start, el(f"mark.{mark}", word), end) for side, (start, word, end) in enumerate(texts)]


_CAUSES = {"Opposite": 0.9, "Number": 0.55, "Name": 0.25}
_SKETCHES: dict[str, Child] = {
    "threshold": _two_humps(),
    "audit": [el("div.ss-score", name, bar(share, "against")) for name, share in _CAUSES.items()],
    "check": _pair(("Refunds take ", "30", " days."), ("You get it back in ", "60", " days.")),
    "dedupe": _pair(("Why ", "was", " my card declined?"), ("Why ", "did", " my card get declined?"), mark="quiet"),
    "match": _pair(("How do I turn alerts ", "on", "?"), ("How do I turn ", "off", " alerts?")),
}


def card(name: str, title: str, needs: str, target: Target, example: Html, *, is_chosen: bool) -> Html:
    chooser = link("a", target, title, aria_current="true" if is_chosen else None)
    return el("section.ss-card.ss-job", el("h2", chooser), hint(needs), el("div", _SKETCHES[name]), example)
