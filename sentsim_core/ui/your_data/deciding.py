"""From a wanted precision to thresholds, bands and the scored file."""

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.evaluation import advice
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.sampling import FEWEST_TO_CHOOSE
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.render import glossary
from sentsim_core.render.distribution import distribution
from sentsim_core.render.html import (
    Child,
    Html,
    bar,
    card,
    details,
    el,
    heading,
    headline,
    hint,
    notice,
    table,
    text_link,
)
from sentsim_core.ui import actions, data, params, show
from sentsim_core.ui.compare.pair_input import picked
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, pickers
from sentsim_core.workspace.decision import Decision
from sentsim_core.workspace.project import Project


@actions.action
def move_band(view: View, measure: str, accept: float, end: str, value: str) -> None:
    """Moves a threshold, and makes its measure the chosen one."""
    accept, moved = dict(view[params.ACCEPT_ABOVE].own).get(measure, accept), {measure: float(value)}
    view.put({params.OWN_MEASURE: measure})
    if end == "reject":
        view.put({params.REJECT_AT: view[params.REJECT_AT].with_own(moved)})
    if end == "accept" or data.measures().find(measure).scale.is_similar(float(value), accept):
        view.put({params.ACCEPT_ABOVE: view[params.ACCEPT_ABOVE].with_own(moved)})


def _controls(decision: Decision) -> Html:
    scored, rule = decision.scored, decision.rule
    titles = {name: measure.label for name, measure in scored.measures.items()}
    name, scale = rule.measure.id, rule.measure.scale

    def slider(end: str, label: str, value: float, about: str | None = None) -> Html:
        act = actions.call(move_band, name, rule.accept, end)
        return controls.slider_for(act, end, label, value, 0.001, about, scale)

    about = f"With labels, this starts where {advice.KEEP_RECALL:.0%} of the similar pairs are not rejected."
    return controls.row(
        controls.select_for(controls.setting(params.OWN_MEASURE), "own-measure", "Measure", name, titles),
        slider("reject", "Reject from" if scale.lower_is_similar else "Reject up to", rule.reject, about),
        slider("accept", f"Accept {scale.past}", rule.accept),
    )


def _bands(decision: Decision) -> Child:
    scored, rule, adviser = decision.scored, decision.rule, decision.adviser
    followed = decision.advised.advice if decision.advised and decision.promise.holds else None
    bands = advice.bands(scored, rule, adviser.labels if adviser else None, followed)
    is_flattered = rule.measure.id in scored.trained_on_this
    total, scale = sum(band.pairs for band in bands) or 1, rule.measure.scale
    low, high = sorted((rule.reject, rule.accept))
    rejected = f"{rule.reject:g} or {'above' if scale.lower_is_similar else 'below'}"
    rows = [
        [
            el("b", band.name.capitalize()),
            scores,
            el("span.ss-added", bar(band.pairs / total), f"{band.pairs:,} ({band.pairs / total:.0%})"),
            str(band.similar or ("no labels yet" if band.pairs else "–"))
            + (", cross-validated" if followed and band.name == "accept" else ""),
        ]
        for band, scores in zip(bands, (f"{scale.past} {rule.accept:g}", f"{low:g} to {high:g}", rejected), strict=True)
    ]
    warning = f"{rule.measure.title} was trained on these pairs, so these shares flatter it. Go by its training result."
    return [
        el("div", notice(warning, "warning") if is_flattered else None),
        table(["Band", "Score", "Pairs", "Of them similar"], rows, look="reasons"),
    ]


def _onward(view: View, decision: Decision) -> Html:
    """Links to the other pages. They carry no threshold, since each page reads the decision."""
    dataset, name, links = decision.scored.dataset, decision.measure.id, {}
    if example := next((example for example in dataset.examples if example.a), None):
        shown = {**picked(dataset, example), params.MEASURE: name, params.COMPARE_TAB: None}
        links["Open in Compare"] = view.link(shown, "")
    if dataset.is_labelled:
        shown = {params.DATA: OWN, params.MEASURE: name}
        cleared = {**params.UNFILTERED, params.KIND: None}
        links["Open in Benchmarks"] = view.link({**shown, params.BENCHMARKS_TAB: None}, "benchmarks")
        links["Open in Errors"] = view.link({**shown, **cleared}, "errors")
        for own in (column for column in dataset.own_columns if column != name):
            links[f"The false positives of {own}"] = view.link({**shown, **cleared, params.MEASURE: own}, "errors")
    return el("div.ss-links", [text_link(target, title, data_derived="") for title, target in links.items()])


def _advice(view: View, decision: Decision) -> Child:
    adviser, promise = decision.adviser, decision.promise
    if adviser is None:
        return None
    about = "Of the pairs that are accepted, the share that must really be similar."
    wanted = controls.number(view, params.PRECISION, "I need this precision (%)", about, max="100", step="any")
    back = view.link(params.unmoved(view, decision.measure.id)).act
    too_few = f"Under {FEWEST_TO_CHOOSE} labels are too few to choose among the measures, so this is about one."
    return [
        el("p.ss-promise" if promise.holds else "p.ss-notice.warning", glossary.explained(promise.text)),
        controls.row(wanted),
        el("div", controls.button("Follow the advice again", back, data_derived="") if decision.is_moved else None),
        hint(too_few) if adviser.usual else None,
        hint(adviser.labels.note_on_repeats) if adviser.labels.note_on_repeats else None,
    ]


def _finding(decision: Decision, lacking: int) -> Html:
    """Measures that are `lacking` have not scored the file yet."""
    measure, goal = decision.measure, f"{decision.choices.precision * 100:g}% precision"
    if decision.adviser is None:
        return headline("Label a few pairs to find a threshold")
    if decision.threshold == measure.scale.strictest and lacking:
        return headline(f"No threshold yet, with {lacking} measures still to score")
    if decision.threshold == measure.scale.strictest:
        return headline(el("span.wrong", "No threshold"), f" can be trusted for {goal}")
    rule = f"{measure.title} {measure.scale.past} {decision.threshold:g}"
    return (
        headline("So far, use " if lacking else "Use ", el("span.right", rule))
        if decision.promise.holds
        else headline(f"In use: {rule}")
    )


def _picture(decision: Decision) -> Child:
    scored, name = decision.scored, decision.measure.id
    if not len(scored.rows):
        return None
    verdicts = judge(scored.only(name), Policy().with_own({name: decision.threshold}))[name]
    return card(heading("Your labelled pairs, by their score"), distribution(scored, name, verdicts))


def render(view: View, mine: Project, decision: Decision, above: Child) -> None:
    signature = decision.scored.scorer.signature
    outranked = " Where you gave a label, that is the verdict." if mine.labels else ""
    lacking = len(pickers.measures(view, mine.dataset.own_columns)) - len(decision.scored.measures)
    bands = card(heading("Accept, review or reject"), _controls(decision), _bands(decision))
    show.block(
        "deciding",
        _finding(decision, 0 if decision.choices.measure else lacking),
        el("div", above, id="above"),
        el("div", _advice(view, decision), id="advice"),
        el("div.ss-columns.wide-first", bands, _picture(decision)),
        _onward(view, decision),
        heading("Take the scored file"),
        hint(f"Your rows and columns, then every score, and a verdict by {decision.rule}.{outranked}"),
        details("Signature", el("code", signature)),
    )
    about = {"Verdict": str(decision.rule), "Signature": signature}
    exports.of_rows("scored", mine.file.sheet, lambda: mine.scored_rows(decision), about)
