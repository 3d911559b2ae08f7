"""From a wanted precision to thresholds, bands and the scored file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from sentsim_core.benchmark import advice
from sentsim_core.benchmark.advice import Band, Labelled
from sentsim_core.benchmark.policy import Decision, Policy
from sentsim_core.datasets.pair_file import OWN, PairFile
from sentsim_core.scoring.run import Run
from sentsim_core.tables import writing
from sentsim_core.ui import acts, params, show
from sentsim_core.ui.compare.pair_input import picked
from sentsim_core.ui.draw.html import Child, Html, bar, chip, details, el, heading, hint, notice, table
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, downloads

WITHOUT_LABELS = "tfidf_cosine"


class Rule(NamedTuple):
    measure: str
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.measure}: accept above {self.high:g}, reject at {self.low:g} or below, review between"


def _rule(view: View, scored: Run, labelled: Labelled | None, advised: Decision | None) -> Rule:
    """What the visitor chose, and for the rest our advice."""
    if view[params.OWN_MEASURE] in scored.measures:
        measure = view[params.OWN_MEASURE]
    elif advised:
        measure = advised.measure
    else:
        measure = labelled.strongest() if labelled else WITHOUT_LABELS
    low, high = view[params.REJECT_AT], view[params.ACCEPT_ABOVE]
    if high is None:
        high = advised.threshold if advised and advised.measure == measure else scored.measures[measure].threshold
    if low is None:
        low = labelled.reject_threshold(measure) if labelled else high
    return Rule(measure, min(low, high), high)


@acts.action
def move_band(view: View, measure: str, low: float, high: float, end: str, value: str) -> None:
    """The band belongs to its measure, so moving it settles the measure too."""
    if view[params.OWN_MEASURE] == measure and view[params.ACCEPT_ABOVE] is not None:
        low, high = view[params.REJECT_AT] or 0.0, view[params.ACCEPT_ABOVE] or 0.0
    moved = float(value)
    low, high = (moved, max(high, moved)) if end == "low" else (min(low, moved), moved)
    view.put({params.OWN_MEASURE: measure, params.REJECT_AT: low, params.ACCEPT_ABOVE: high})


def _controls(scored: Run, rule: Rule) -> Html:
    titles = {name: f"{measure.title} ({name})" for name, measure in scored.measures.items()}
    about = f"With labels, this starts where {advice.KEEP_RECALL:.0%} of the similar pairs lie above it."
    return controls.row(
        controls.select_for(controls.setting(params.OWN_MEASURE), "own-measure", "Measure", rule.measure, titles),
        controls.slider_for(acts.call(move_band, *rule, "low"), "low", "Reject up to", rule.low, 0.001, about),
        controls.slider_for(acts.call(move_band, *rule, "high"), "high", "Accept above", rule.high, 0.001),
    )


def _bands(bands: list[Band], rule: Rule) -> Html:
    total = sum(band.pairs for band in bands) or 1
    ranges = (f"above {rule.high:g}", f"{rule.low:g} to {rule.high:g}", f"{rule.low:g} or below")
    rows = [
        [
            el("b", band.name.capitalize()),
            scores,
            el("span.ss-added", bar(band.pairs / total), f"{band.pairs:,} ({band.pairs / total:.0%})"),
            str(band.similar or "no labels yet"),
        ]
        for band, scores in zip(bands, ranges, strict=True)
    ]
    return table(["Band", "Score", "Pairs", "Of them similar, by held-out labels"], rows, look="reasons")


def _onward(view: View, scored: Run, rule: Rule) -> Html:
    """Links to the other pages, which take the measure and its threshold along."""
    dataset, policy = scored.dataset, Policy().deciding(Decision(rule.measure, rule.high))
    links = []
    if example := next((example for example in dataset.examples if example.a), None):
        shown = {**picked(dataset, example), params.MEASURE: rule.measure, params.PAIR_THRESHOLD: policy}
        links.append(chip(view.link({**shown, params.COMPARE_TAB: None}, ""), "Open in Compare"))
    if dataset.is_labelled:
        shown = {params.DATA: OWN, params.MEASURE: rule.measure, params.THRESHOLD: policy}
        cleared = dict.fromkeys((params.ERRORS_TAB, params.KIND, *params.FILTERS))
        links.append(chip(view.link({**shown, params.BENCHMARKS_TAB: None}, "benchmarks"), "Open in Benchmarks"))
        links.append(chip(view.link({**shown, **cleared}, "errors"), "Open in Errors"))
    return el("div.ss-chips.large", links)


def _downloads(file: PairFile, scored: Run, rule: Rule) -> None:
    def added() -> Iterator[list[Any]]:
        scores = np.column_stack(list(scored.scores.values()))
        verdicts = advice.band_of(scored.scores[rule.measure], rule.low, rule.high)
        for row, numbers, verdict in zip(file.rows(), scores, verdicts, strict=True):
            yield [*writing.score_cells(numbers.tolist()), verdict, row.problem or row.doubt]

    def rows() -> Iterator[list[Any]]:
        return file.sheet.with_columns([*scored.scores, "verdict", "problem"], added())

    about = {"Verdict": str(rule), "Signature": scored.scorer.signature}
    downloads.of_rows("scored", file.sheet, rows, about)


def render(view: View, file: PairFile, scored: Run, labelled: Labelled | None, above: Child) -> None:
    advised, asked = None, None
    if labelled:
        choice, answer = labelled.choose(view[params.PRECISION] / 100)
        advised = Decision(choice.measure, choice.threshold) if choice else None
        about = "Of the pairs that are accepted, the share that must really be similar."
        wanted = controls.number(
            view, params.PRECISION, "I need this precision (%)", about, min="1", max="100", step="any"
        )
        asked = [controls.row(wanted), notice(answer, "answer" if choice else "warning")]
    rule = _rule(view, scored, labelled, advised)
    no_labels = Labelled(scored, np.array([], dtype=np.int64), np.array([], dtype=bool), np.array([]))
    show.block(
        "deciding",
        el("div", above, id="above"),
        el("div", asked, id="advice"),
        heading("Accept, review or reject"),
        _controls(scored, rule),
        _bands((labelled or no_labels).bands(*rule), rule),
        _onward(view, scored, rule),
        heading("Take the scored file"),
        hint(f"Your rows and columns, then every score, and a verdict by {rule}."),
        details("Signature", el("code", scored.scorer.signature)),
    )
    _downloads(file, scored, rule)
