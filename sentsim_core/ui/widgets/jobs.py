"""The jobs of Your data and of Lists: as cards on an empty page, and as tabs once something is given."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from sentsim_core.evaluation.overview import BINS
from sentsim_core.render import distribution, sentences
from sentsim_core.render.html import Child, Html, bar, el, headline, hint, link
from sentsim_core.ui import actions
from sentsim_core.ui.kept_work import WorkKind
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls, keeping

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
"""Of each job's result. They are no one's data."""


class JobCard(NamedTuple):
    title: str
    needs: str


def cards(
    view: View, param: Param[str], question: str, offered: Mapping[str, JobCard], example: actions.Action
) -> Child:
    """The `example` is called with the job's name."""

    def card(name: str, job: JobCard) -> Html:
        label = f"Try it on an example: {job.title}"
        button = controls.button("Try it on an example", actions.call(example, name), aria_label=label)
        chooser = link("a", view.link({param: name}), job.title, aria_current="true" if name == view[param] else None)
        return el("section.ss-card.ss-job", el("h2", chooser), hint(job.needs), el("div", _SKETCHES[name]), button)

    return [headline(question), el("div.ss-columns.even", [card(*one) for one in offered.items()])]


def tabs(view: View, param: Param[str], offered: Mapping[str, JobCard], chosen: str, kind: WorkKind) -> Html:
    """With the controls for keeping the work beside them."""
    titles = {name: job.title for name, job in offered.items()}
    return el("div.ss-job-tabs", controls.tabs(view, param, titles, chosen), keeping.controls_for(view, kind))
