"""The answer that Compare leads with."""

from collections.abc import Mapping

from sentsim_core.diagnosis.disagreements import disagreements
from sentsim_core.differences import texts
from sentsim_core.differences.result import CAUTION, Diff, Part
from sentsim_core.exceptions import InputError
from sentsim_core.render import differences
from sentsim_core.render.html import Child, Target, chip, details, el, hint, notice
from sentsim_core.scoring.comparison import Comparison, verdict_on
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.text.cleaning import MAX_CHARACTERS, MAX_TEXT_CHARACTERS, pair_problem
from sentsim_core.ui import models, params, show, visit, work
from sentsim_core.ui.compare import pair_input
from sentsim_core.ui.view import View

_NAMED = 3
_LONG_TEXTS = ("texts",)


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


def _marked(view: View, found: Diff) -> Child:
    def opened(part: Part) -> Target:
        rest = dict.fromkeys((params.A_ROW, params.B_ROW, params.TAGS))
        return view.link({params.A: part.a, params.B: part.b, **rest})

    has_a_link = found.working.is_by_parts and any(part.a and part.b for part in found.parts)
    return [differences.linked(found, opened), hint("Click a part to open it as a pair.") if has_a_link else None]


def is_long(view: View) -> bool:
    return max(len(view[params.A]), len(view[params.B])) > MAX_CHARACTERS


def stop_what_is_off_screen(view: View) -> None:
    """Nobody waits for a comparison once its page or its texts have gone."""
    compared, is_on_compare = visit.current().compared, view.page == ""
    if not (is_on_compare and is_long(view)):
        work.stop(_LONG_TEXTS)
    if compared and (not is_on_compare or is_long(view)):
        compared.cancel()


def on_long_texts(view: View) -> None:
    """The verdict alone, for texts that are past the measures' limit."""
    a, b = view[params.A], view[params.B]
    if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
        raise InputError(problem)
    if not models.can_judge(view):
        show.notice("Texts this long need the sentence encoder and the entailment model, which are not both here yet.")
        return
    scorer = Scorer(params.settings(view), measures=["meaning"])
    with work.shown():
        asked = repr((a, b, scorer.signature))
        found = work.result("Comparing", _LONG_TEXTS, asked, lambda runner: scorer.diff(a, b, runner.progress))
        show.block(
            "answer",
            [notice(text, "warning") for text in found.warnings],
            el("section.ss-answer", differences.headline(found), _marked(view, found), hint(CAUTION)),
            notice(f"The other measures take up to {MAX_CHARACTERS:,} characters a side. Open a part to see them."),
        )


def _caution(found: Diff, label: bool | None, is_directed: bool) -> str:
    if label is None or found.obstacle:
        return CAUTION
    if not is_directed:
        return f"The label says otherwise. {CAUTION}" if found.verdict != "unsure" and label != found.same else CAUTION
    said = f"The label says that A {'implies' if label else 'does not imply'} B"
    is_implied = all(part.support[1] > 0.5 for part in found.parts)
    return f"{said}, and the verdict {'agrees' if is_implied == label else 'says otherwise'}. {CAUTION}"


def answer(view: View, comparison: Comparison, thresholds: Mapping[str, float]) -> Child:
    label, is_directed = pair_input.label(view), pair_input.is_directed(view)
    if not models.has_the_encoder():
        return notice("What differs is shown once the sentence encoder is here.")
    if "meaning" in comparison.results:
        found = verdict_on(comparison.pair, implied_sides=[1] * is_directed)
    elif models.has_the_entailment_model(view) and "meaning" not in comparison.failures:
        return el("section.ss-answer.waiting", hint("Reading the two sentences…"))
    else:
        found = texts.judge(comparison.pair, "the entailment model is not here yet")
    working = chip(view.link({params.MEASURE: "meaning", params.COMPARE_TAB: None}), "How?", data_opens="detail")
    # A directed label is about another question than the measures', so it calls none of them fooled.
    disagreeing = _disagreeing(view, comparison, found, thresholds, None if is_directed else label)
    return el(
        "section.ss-answer",
        differences.headline(found, working if "meaning" in comparison.results else None),
        _marked(view, found),
        el("div.ss-foot", disagreeing, hint(_caution(found, label, is_directed))),
    )
