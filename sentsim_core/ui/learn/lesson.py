"""One lesson: an idea, a live pair, a prediction, and then the answer."""

from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.render import lesson as pieces
from sentsim_core.render.html import Html, chip, el, link
from sentsim_core.render.scoreboard import scoreboard
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import launch, models, params, show, work
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls, explanation, threshold


def _more(view: View, lesson: Lesson, exercise: Exercise, measure: str) -> Html:
    """Where to go from here."""
    links = []
    for one in lesson.exercises:
        tried: Changes = {params.LESSON_A: one.a, params.LESSON_B: one.b, params.GUESS: None, params.REVEALED: None}
        if one is not exercise:
            links.append(chip(view.link(tried), "The first pair" if one is lesson.first else one.title))
    for first, second in lesson.words:
        words = {params.FIRST_WORD: first, params.SECOND_WORD: second, params.POS: None, params.BY_METHOD: None}
        links.append(chip(view.link(words, "words"), f"Why {first} and {second}?"))
    if lesson.dataset:
        whole = {params.DATA: lesson.dataset, params.MEASURE: measure, params.BENCHMARKS_TAB: "measure"}
        links.append(chip(view.link(whole, "benchmarks"), "The whole data set"))
    edited = {params.A: exercise.a, params.B: exercise.b, params.MEASURE: measure, params.COMPARE_TAB: "what_if"}
    links.append(chip(view.link(edited, ""), "What-if edits"))
    return el("div.ss-chips.spaced", el("b", "Try"), links)


def _revealed(view: View, lesson: Lesson, exercise: Exercise, comparison: Comparison) -> Html:
    policy = view[params.LESSON_THRESHOLD]
    values = lesson.values(comparison, policy, work.RUNNER)
    measures = {measure.id: measure for measure in comparison.measures}
    shown = measures.get(view[params.LESSON_MEASURE], comparison.measures[0])
    thresholds = {name: policy.untuned(measure) for name, measure in measures.items()}
    board = scoreboard(
        comparison.measures,
        comparison.scores,
        thresholds,
        lambda one: view.link({params.LESSON_MEASURE: one.id}),
        shown.id,
    )
    guessed = {str(number): option for number, option in enumerate(exercise.options, 1)}.get(view[params.GUESS])
    remark = pieces.remark_on(guessed, exercise.answer(values))
    first = comparison.measures[0]
    slider = threshold.slider(view, params.LESSON_THRESHOLD, first, thresholds[first.id])
    return el(
        "div.ss-columns",
        el(
            "div",
            pieces.answer(exercise, values, remark),
            _more(view, lesson, exercise, shown.id),
            el("div.spaced", board),
        ),
        el(
            "div",
            pieces.metrics(lesson, comparison, values, slider) if lesson.dataset else None,
            pieces.what_differs(comparison),
            explanation.of(view, comparison, shown, thresholds[shown.id], picture_first=True),
            id="detail",
        ),
    )


def render(view: View, lesson: Lesson) -> None:
    typed_a, typed_b = view[params.LESSON_A], view[params.LESSON_B]
    a = lesson.first.a if typed_a is None else typed_a
    b = lesson.first.b if typed_b is None else typed_b
    exercise = lesson.exercise(a, b)
    options = [
        chip(view.link({params.GUESS: number}), option, view[params.GUESS] == str(number), data_option=str(number))
        for number, option in enumerate(exercise.options, 1)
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
        el("div.ss-chips.large.spaced", el("b.ss-lead", f"Predict: {exercise.question}"), options, reveal),
    )
    if not revealed:
        return
    scorer = Scorer(params.settings(view), measures=launch.measures().choose(lesson.measures))
    if scorer.needs_the_encoder and not models.has_the_encoder():
        show.notice("This lesson needs the sentence encoder, which is not here yet.")
    elif any("entailment" in one.needs for one in scorer.measures) and not models.has_the_entailment_model(view):
        show.notice("This lesson needs the entailment model, which is not here yet.")
    else:
        show.block("revealed", _revealed(view, lesson, exercise, scorer.compare(a, b)))
