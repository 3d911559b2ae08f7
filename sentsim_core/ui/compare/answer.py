"""The answer that Compare leads with."""

from collections.abc import Mapping

from sentsim_core.diagnosis.fooled import fooled
from sentsim_core.differences.verdict import CAUTION, Diff
from sentsim_core.render import differences
from sentsim_core.render.html import Child, chip, details, el, hint, notice
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.ui import params
from sentsim_core.ui.view import View

_NAMED = 3


def _fooled(view: View, comparison: Comparison, found: Diff, thresholds: Mapping[str, float]) -> Child:
    reasons = fooled(comparison, found, thresholds)
    titles = [measure.title for measures in reasons.values() for measure in measures]
    if not titles:
        return None if found.verdict == "unsure" else hint("No measure is fooled.")
    names = ", ".join(titles[:_NAMED]) + (f" and {len(titles) - _NAMED} more" if titles[_NAMED:] else "")
    rows = [
        el(
            "div.ss-why",
            el("div", reason),
            el(
                "div.ss-chips",
                [
                    chip(view.link({params.MEASURE: one.id, params.COMPARE_TAB: None}), one.title, data_opens="detail")
                    for one in measures
                ],
            ),
        )
        for reason, measures in reasons.items()
    ]
    return details(f"{'Fooled by the wording' if found.same else 'Fooled'}: {names}. Why?", rows)


def _second_opinion(comparison: Comparison) -> Child:
    if "nli" not in comparison.results:
        return None
    nli = next(measure for measure in comparison.measures if measure.id == "nli")
    forth, back = comparison.scores["nli"], nli.function(comparison.pair.swapped()).score
    opinion = "the same" if min(forth, back) > nli.threshold else "not the same"
    return hint(f"A second opinion, from {nli.title}: {opinion}. A entails B {forth:.2f}, and B entails A {back:.2f}.")


def answer(view: View, comparison: Comparison, thresholds: Mapping[str, float]) -> Child:
    if "meaning" not in comparison.results:
        return notice("What differs is shown once the sentence encoder is here.")
    found = comparison.diff()
    return el(
        "section.ss-answer",
        differences.headline(found),
        differences.linked(found),
        el("div.ss-foot", _fooled(view, comparison, found, thresholds), hint(CAUTION)),
        _second_opinion(comparison),
    )
