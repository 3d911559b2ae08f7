"""One lesson: an idea, a live pair, a prediction, and then the answer."""

from collections.abc import Sequence

import streamlit as st

from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.lessons import lesson_files
from sentsim_core.lessons.lesson_files import Lesson
from sentsim_core.measures.definition import Measure
from sentsim_core.pair import Pair
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import launch, settings_panel, show, state
from sentsim_core.ui.draw.html import Html, el, link, notice, table
from sentsim_core.ui.draw.scoreboard import scoreboard
from sentsim_core.ui.widgets import explanation, threshold
from sentsim_core.ui.widgets.threshold import PAIR_THRESHOLD

A, B = (state.Param[str | None](name, None, str, "lesson") for name in "ab")
GUESS = state.text("guess")
REVEALED = state.flag("reveal")
SHOWN = state.text("m", scope="lesson")
PARAMS = (A, B, GUESS, REVEALED, SHOWN, PAIR_THRESHOLD)


def _metrics(lesson: Lesson, comparison: Comparison, measures: Sequence[Measure]) -> None:
    """The data set's metrics, which follow the slider."""
    values = lesson.values(comparison, threshold=float(PAIR_THRESHOLD.value) if PAIR_THRESHOLD.value else None)
    titles = {one.id: one.title for one in measures} | {"always_similar": "Always similar"}
    rows = [
        [title, *(f"{values[key]:.2f}" if (key := f"{name}.{metric}") in values else "undefined" for metric in METRICS)]
        for name, title in titles.items()
    ]
    show.html(table([lesson.dataset.upper(), *METRICS.values()], rows, range(1, 7)))
    threshold.slider(measures[0].threshold, PAIR_THRESHOLD)


def _more(lesson: Lesson, pair: Pair, measure: str) -> Html:
    """Where to go from here."""
    to = settings_panel.link_to
    stay_revealed = "1" * bool(lesson.dataset)
    links = {one["title"]: state.here(a=one["a"], b=one["b"], guess="", reveal=stay_revealed) for one in lesson.tries}
    links |= {f"Why {first} and {second}?": to("words", w1=first, w2=second) for first, second in lesson.words}
    if lesson.dataset:
        links["The whole data set"] = to("benchmarks", data=lesson.dataset, m=measure, tab="measure")
    links["What-if edits"] = to("", a=pair.a.text, b=pair.b.text, m=measure, tab="what_if")
    return el("div.ss-chips.spaced", el("b", "Try"), [link("a.ss-chip", href, text) for text, href in links.items()])


def _reveal(lesson: Lesson, scorer: Scorer, comparison: Comparison) -> None:
    with show.progress() as progress:
        values = lesson.values(comparison, Runner(progress))
    pair, answer = comparison.pair, lesson.answer(values)
    guessed = dict(enumerate(lesson.options, 1)).get(int(GUESS.value) if GUESS.value.isdecimal() else 0)
    verdict = "" if guessed is None else "Right. " if guessed == answer else "Not quite. "
    fits = (pair.a.text, pair.b.text) == (lesson.a, lesson.b) or lesson.dataset
    told = (
        lesson_files.fill(lesson.explanation, values)
        if fits and lesson_files.holds(lesson.claim, values)
        else "The pair or the settings are now your own, so see the working for the reason."
    )
    measures = {measure.id: measure for measure in scorer.measures}
    shown = measures.get(SHOWN.value, scorer.measures[0])
    thresholds = threshold.for_pair(scorer.measures)
    left, right = st.columns([9, 11], gap="large")
    with left:
        show.linked(
            "revealed",
            notice(f"{verdict}The answer is “{answer}”." if answer else "None of the answers fits.", "answer"),
            el("p.ss-lead", told),
            scoreboard(scorer.measures, comparison.scores, thresholds, lambda one: state.here(m=one.id), shown.id),
            _more(lesson, pair, shown.id),
        )
    with right:
        if lesson.dataset:
            _metrics(lesson, comparison, scorer.measures)
        explanation.render(comparison, shown, thresholds[shown.id], picture_first=True)


def render(lesson: Lesson) -> None:
    show.html(el("div.ss-title", lesson.title), el("div.ss-lead", lesson.idea))
    texts = [own if param.value is None else param.value for param, own in ((A, lesson.a), (B, lesson.b))]
    for column, side, param, text in zip(st.columns(2), "AB", (A, B), texts, strict=True):
        column.text_area(f"Sentence {side}", **state.tied(param.key, text, param.set))
    scorer = Scorer(settings_panel.current(), measures=launch.measures().choose(lesson.measures))
    comparison = scorer.compare(*texts)
    options = [
        link(
            "a.ss-chip",
            state.here(guess=str(number)),
            option,
            aria_current="true" if GUESS.value == str(number) else None,
            data_option=str(number),
        )
        for number, option in enumerate(lesson.options, 1)
    ]
    button = link(
        "a.ss-chip.button", state.here(reveal="" if REVEALED.value else "1"), "Hide" if REVEALED.value else "Reveal"
    )
    show.linked("question", el("div.ss-chips.large", el("b.ss-lead", f"Predict: {lesson.question}"), options, button))
    if REVEALED.value:
        _reveal(lesson, scorer, comparison)
