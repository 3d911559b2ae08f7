"""From a wanted precision to thresholds, bands and the scored file."""

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.evaluation import advice
from sentsim_core.evaluation.advice import Adviser, Recommendation, Rule
from sentsim_core.evaluation.policy import Decision, Policy
from sentsim_core.evaluation.sampling import FEWEST_TO_CHOOSE
from sentsim_core.render.html import Child, Html, bar, chip, details, el, heading, hint, notice, table
from sentsim_core.scoring.run import Run
from sentsim_core.ui import actions, data, params, show
from sentsim_core.ui.compare.pair_input import picked
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports
from sentsim_core.workspace.project import Project


def _rule(view: View, usual: str, scored: Run, adviser: Adviser | None, advised: Recommendation | None) -> Rule:
    """What the visitor chose, and for the rest our advice. Where the precision cannot be had, nothing is accepted."""
    chosen = view[params.OWN_MEASURE]
    measure = scored.measures.get(chosen) or (advised.measure if advised else scored.measures[usual])
    reject, accept = view[params.REJECT_AT], view[params.ACCEPT_ABOVE]
    if chosen and chosen != measure.id:
        reject = accept = None  # They are for a measure whose scores are still to come.
    if accept is None and (adviser is None or measure.id in scored.trained_on_this):
        accept = measure.threshold
    if accept is None:
        accept = advised.threshold if advised and advised.threshold is not None else measure.scale.strictest
    if reject is None:
        reject = adviser.reject_threshold(measure) if adviser else accept
    return Rule(measure, min(reject, accept, key=measure.scale.rising), accept)


@actions.action
def move_band(view: View, measure: str, reject: float, accept: float, end: str, value: str) -> None:
    """The band belongs to its measure, so moving it settles the measure too."""
    if view[params.OWN_MEASURE] == measure and view[params.ACCEPT_ABOVE] is not None:
        reject, accept = view[params.REJECT_AT] or 0.0, view[params.ACCEPT_ABOVE] or 0.0
    moved, rising = float(value), data.measures().find(measure).scale.rising
    if end == "reject":
        reject, accept = moved, max(accept, moved, key=rising)
    else:
        reject, accept = min(reject, moved, key=rising), moved
    view.put({params.OWN_MEASURE: measure, params.REJECT_AT: reject, params.ACCEPT_ABOVE: accept})


def _controls(scored: Run, rule: Rule) -> Html:
    titles = {name: measure.label for name, measure in scored.measures.items()}
    name, scale = rule.measure.id, rule.measure.scale

    def slider(end: str, label: str, value: float, about: str | None = None) -> Html:
        act = actions.call(move_band, name, rule.reject, rule.accept, end)
        return controls.slider_for(act, end, label, value, 0.001, about, scale)

    about = f"With labels, this starts where {advice.KEEP_RECALL:.0%} of the similar pairs are not rejected."
    return controls.row(
        controls.select_for(controls.setting(params.OWN_MEASURE), "own-measure", "Measure", name, titles),
        slider("reject", "Reject from" if scale.lower_is_similar else "Reject up to", rule.reject, about),
        slider("accept", f"Accept {scale.past}", rule.accept),
    )


def _bands(scored: Run, rule: Rule, adviser: Adviser | None, advised: Recommendation | None) -> Child:
    follows_the_advice = advised and (advised.measure, advised.threshold) == (rule.measure, rule.accept)
    followed = advised.advice if advised and follows_the_advice else None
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


def _onward(view: View, scored: Run, rule: Rule) -> Html:
    """Links to the other pages, which take the measure and its threshold along."""
    dataset, name, links = scored.dataset, rule.measure.id, {}
    threshold = rule.measure.threshold if rule.accept == rule.measure.scale.strictest else rule.accept
    policy = Policy().deciding(Decision(name, threshold))
    if example := next((example for example in dataset.examples if example.a), None):
        shown = {**picked(dataset, example), params.MEASURE: name, params.PAIR_THRESHOLD: policy}
        links["Open in Compare"] = view.link({**shown, params.COMPARE_TAB: None}, "")
    if dataset.is_labelled:
        with_others = Policy(decisions=view[params.THRESHOLD].decisions).deciding(*policy.decisions)
        shown = {params.DATA: OWN, params.MEASURE: name, params.THRESHOLD: with_others}
        cleared = dict.fromkeys((params.ERRORS_TAB, params.KIND, *params.FILTERS))
        links["Open in Benchmarks"] = view.link({**shown, params.BENCHMARKS_TAB: None}, "benchmarks")
        links["Open in Errors"] = view.link({**shown, **cleared}, "errors")
        for own in (column for column in dataset.own_columns if column != name):
            links[f"The false positives of {own}"] = view.link({**shown, **cleared, params.MEASURE: own}, "errors")
    return el("div.ss-chips.large", [chip(target, title, data_derived="") for title, target in links.items()])


def _advice(view: View, adviser: Adviser, advised: Recommendation | None) -> Child:
    about = "Of the pairs that are accepted, the share that must really be similar."
    wanted = controls.number(view, params.PRECISION, "I need this precision (%)", about, min="1", max="100", step="any")
    too_few = f"Under {FEWEST_TO_CHOOSE} labels are too few to choose among the measures, so this is about one."
    is_had = advised and advised.threshold is not None
    return [
        controls.row(wanted),
        notice(advised.answer if advised else adviser.obstacle, "answer" if is_had else "warning"),
        hint(too_few) if adviser.usual else None,
        hint(adviser.labels.note_on_repeats) if adviser.labels.note_on_repeats else None,
    ]


def render(view: View, mine: Project, scored: Run, above: Child) -> None:
    adviser = mine.adviser(scored)
    advised = adviser.recommend(view[params.PRECISION] / 100, view[params.OWN_MEASURE]) if adviser else None
    rule = _rule(view, mine.usual_measure(scored), scored, adviser, advised)
    outranked = " Where you gave a label, that is the verdict." if mine.labels else ""
    show.block(
        "deciding",
        el("div", above, id="above"),
        el("div", _advice(view, adviser, advised) if adviser else None, id="advice"),
        heading("Accept, review or reject"),
        _controls(scored, rule),
        _bands(scored, rule, adviser, advised),
        _onward(view, scored, rule),
        heading("Take the scored file"),
        hint(f"Your rows and columns, then every score, and a verdict by {rule}.{outranked}"),
        details("Signature", el("code", scored.scorer.signature)),
    )
    about = {"Verdict": str(rule), "Signature": scored.scorer.signature}
    exports.of_rows("scored", mine.file.sheet, lambda: mine.scored_rows(scored, rule), about)
