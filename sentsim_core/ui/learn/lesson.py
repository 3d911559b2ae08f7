"""One lesson: an idea, a live pair, a prediction, and then the answer."""

from sentsim_core.evaluation.metrics import METRICS
from sentsim_core.lessons import lesson_files
from sentsim_core.lessons.lesson_files import Lesson
from sentsim_core.pair import Pair
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import launch, params, show, work
from sentsim_core.ui.draw.html import Child, Html, chip, el, link, notice, table
from sentsim_core.ui.draw.scoreboard import scoreboard
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls, explanation, threshold

_OWN_PAIR = "The pair or the settings are now your own, so see the working for the reason."


def _metrics(view: View, lesson: Lesson, comparison: Comparison) -> Child:
    """The data set's metrics, which follow the slider."""
    policy, first = view[params.LESSON_THRESHOLD], comparison.measures[0]
    values = lesson.values(comparison, work.RUNNER, policy)
    titles = {one.id: one.title for one in comparison.measures} | {"always_similar": "Always similar"}

    def cell(key: str) -> str:
        return f"{values[key]:.2f}" if key in values else "undefined"

    rows = [[title, *(cell(f"{name}.{metric}") for metric in METRICS)] for name, title in titles.items()]
    return [
        table([lesson.dataset.upper(), *METRICS.values()], rows, range(1, 7)),
        threshold.slider(params.LESSON_THRESHOLD, first, policy.untuned(first)),
    ]


def _more(view: View, lesson: Lesson, pair: Pair, measure: str) -> Html:
    """Where to go from here."""
    links = []
    for one in lesson.tries:
        tried: Changes = {
            params.LESSON_A: one["a"],
            params.LESSON_B: one["b"],
            params.GUESS: None,
            params.REVEALED: bool(lesson.dataset),
        }
        links.append(chip(view.link(tried), one["title"]))
    for first, second in lesson.words:
        words = {params.FIRST_WORD: first, params.SECOND_WORD: second, params.POS: None, params.BY_METHOD: None}
        links.append(chip(view.link(words, "words"), f"Why {first} and {second}?"))
    if lesson.dataset:
        whole = {params.DATA: lesson.dataset, params.MEASURE: measure, params.BENCHMARKS_TAB: "measure"}
        links.append(chip(view.link(whole, "benchmarks"), "The whole data set"))
    edited = {params.A: pair.a.text, params.B: pair.b.text, params.MEASURE: measure, params.COMPARE_TAB: "what_if"}
    links.append(chip(view.link(edited, ""), "What-if edits"))
    return el("div.ss-chips.spaced", el("b", "Try"), links)


def _answer(view: View, lesson: Lesson, comparison: Comparison) -> Child:
    values = lesson.values(comparison, work.RUNNER)
    pair, answer = comparison.pair, lesson.answer(values)
    guessed = {str(number): option for number, option in enumerate(lesson.options, 1)}.get(view[params.GUESS])
    verdict = f"The answer is “{answer}”." if answer else "None of the answers fits."
    if answer and guessed:
        verdict = f"Right. {verdict}" if guessed == answer else f"Not quite. {verdict}"
    is_the_lessons_pair = (pair.a.text, pair.b.text) == (lesson.a, lesson.b)
    fits = (is_the_lessons_pair or lesson.dataset) and lesson_files.holds(lesson.claim, values)
    return [
        notice(verdict, "answer"),
        el("p.ss-lead", lesson_files.fill(lesson.explanation, values) if fits else _OWN_PAIR),
    ]


def _revealed(view: View, lesson: Lesson, comparison: Comparison) -> Html:
    measures = {measure.id: measure for measure in comparison.measures}
    shown = measures.get(view[params.LESSON_MEASURE], comparison.measures[0])
    thresholds = {name: view[params.LESSON_THRESHOLD].untuned(measure) for name, measure in measures.items()}
    board = scoreboard(
        comparison.measures,
        comparison.scores,
        thresholds,
        lambda one: view.link({params.LESSON_MEASURE: one.id}),
        shown.id,
    )
    metrics = _metrics(view, lesson, comparison) if lesson.dataset else None
    return el(
        "div.ss-columns",
        el("div", _answer(view, lesson, comparison), board, _more(view, lesson, comparison.pair, shown.id)),
        el(
            "div",
            metrics,
            explanation.of(view, comparison, shown, thresholds[shown.id], picture_first=True),
            id="detail",
        ),
    )


def render(view: View, lesson: Lesson) -> None:
    typed_a, typed_b = view[params.LESSON_A], view[params.LESSON_B]
    a = lesson.a if typed_a is None else typed_a
    b = lesson.b if typed_b is None else typed_b
    options = [
        chip(view.link({params.GUESS: number}), option, view[params.GUESS] == str(number), data_option=str(number))
        for number, option in enumerate(lesson.options, 1)
    ]
    revealed = view[params.REVEALED]
    reveal = link("a.ss-chip.button", view.link({params.REVEALED: not revealed}), "Hide" if revealed else "Reveal")
    show.block(
        "lesson",
        el("div.ss-title", lesson.title),
        el("p.ss-lead", lesson.idea),
        el(
            "div.ss-pair",
            controls.text_area(view, params.LESSON_A, "Sentence A", a),
            controls.text_area(view, params.LESSON_B, "Sentence B", b),
        ),
        el("div.ss-chips.large.spaced", el("b.ss-lead", f"Predict: {lesson.question}"), options, reveal),
    )
    if revealed:
        scorer = Scorer(params.settings(view), measures=launch.measures().choose(lesson.measures))
        show.block("revealed", _revealed(view, lesson, scorer.compare(a, b)))
