"""The answer that Compare leads with."""

from collections.abc import Mapping

from sentsim_core.diagnosis.disagreements import disagreements
from sentsim_core.differences import verdict
from sentsim_core.differences.result import CAUTION, Diff
from sentsim_core.render import differences
from sentsim_core.render.html import Child, chip, details, el, hint, notice
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.ui import models, params
from sentsim_core.ui.view import View

_NAMED = 3


def _disagreeing(
    view: View, comparison: Comparison, found: Diff, thresholds: Mapping[str, float], label: bool | None
) -> Child:
    """The verdict can be wrong, so a measure is called fooled only where a label bears the verdict out."""
    reasons = disagreements(comparison, found, thresholds)
    titles = [measure.title for measures in reasons.values() for measure in measures]
    if not titles:
        return None if found.verdict == "unsure" else hint("No measure disagrees with the verdict.")
    names = ", ".join(titles[:_NAMED]) + (f" and {len(titles) - _NAMED} more" if titles[_NAMED:] else "")

    def reason_with_links(reason: str) -> Child:
        targets = {one.title: view.link({params.MEASURE: one.id, params.COMPARE_TAB: None}) for one in reasons[reason]}
        links = [chip(target, title, data_opens="detail") for title, target in targets.items()]
        return el("div.ss-why", el("div", reason), el("div.ss-chips", links))

    lead = "Fooled" if label == found.same else "These disagree with the verdict"
    return details(f"{lead}: {names}. Why?", map(reason_with_links, reasons))


def answer(view: View, comparison: Comparison, thresholds: Mapping[str, float], label: bool | None) -> Child:
    """`label` is the pair's in its data set, if it has one."""
    if not models.has_the_encoder():
        return notice("What differs is shown once the sentence encoder is here.")
    if "meaning" in comparison.results:
        found = comparison.diff()
    elif models.has_the_entailment_model(view) and "meaning" not in comparison.failures:
        return el("section.ss-answer.waiting", hint("Reading the two sentences…"))
    else:
        found = verdict.diff_without_the_model(comparison.pair, "the entailment model is not here yet")
    working = chip(view.link({params.MEASURE: "meaning", params.COMPARE_TAB: None}), "How?", data_opens="detail")
    is_against_the_label = label is not None and found.verdict != "unsure" and label != found.same
    caution = f"The label says otherwise. {CAUTION}" if is_against_the_label else CAUTION
    return el(
        "section.ss-answer",
        differences.headline(found, working if "meaning" in comparison.results else None),
        differences.linked(found),
        el("div.ss-foot", _disagreeing(view, comparison, found, thresholds, label), hint(caution)),
    )
