"""One lesson: an idea, a picture to play with, a prediction, and then the answer."""

from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.render import lesson as pieces
from sentsim_core.render import lesson_picture
from sentsim_core.render.html import Child, Html, Target, card, details, el, link, notice, text_link
from sentsim_core.render.scoreboard import readings, scoreboard
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.text.cleaning import pair_problem
from sentsim_core.ui import launch, models, params, show, work
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls, explanation, threshold


def quick_scorer(view: View, lesson: Lesson) -> Scorer:
    """Those of the lesson's measures that answer at once, with the models that are here."""
    settings, measures = params.settings(view), launch.measures().choose(lesson.measures)
    quick = [one for one in measures if not one.is_slow]
    return Scorer(
        settings, measures=[one for one in quick if models.has_the_encoder() or not one.needs_the_encoder(settings)]
    )


def _to_exercise(view: View, exercise: Exercise) -> Target:
    tried: Changes = {params.LESSON_A: exercise.a, params.LESSON_B: exercise.b}
    return view.link({**tried, params.GUESS: None, params.REVEALED: None})


def _more(view: View, lesson: Lesson, exercise: Exercise, measure: str) -> Html:
    """Where to go from here."""
    links = [
        text_link(
            _to_exercise(view, other_exercise),
            "The first pair" if other_exercise is lesson.first else other_exercise.title,
        )
        for other_exercise in lesson.exercises
        if other_exercise is not exercise
    ]
    for first, second in lesson.words:
        words = {params.FIRST_WORD: first, params.SECOND_WORD: second, params.POS: None, params.BY_METHOD: None}
        links.append(text_link(view.link(words, "words"), f"Why {first} and {second}?"))
    if lesson.dataset:
        whole = {params.DATA: lesson.dataset, params.MEASURE: measure, params.BENCHMARKS_TAB: "measure"}
        links.append(text_link(view.link(whole, "benchmarks"), "The whole data set"))
    edited = {params.A: exercise.a, params.B: exercise.b, params.MEASURE: measure, params.COMPARE_TAB: "what_if"}
    links.append(text_link(view.link(edited, ""), "What-if edits"))
    return el("div.ss-links.spaced", el("b", "Try"), links)


def _revealed(view: View, lesson: Lesson, exercise: Exercise, comparison: Comparison, on: Html) -> tuple[Child, Html]:
    """The answer with the ways on, and the working."""
    policy = view[params.LESSON_THRESHOLD]
    values = lesson.values(comparison, policy, work.RUNNER)
    measures = {measure.id: measure for measure in comparison.measures}
    shown = measures.get(view[params.LESSON_MEASURE], comparison.measures[0])
    thresholds = {name: policy.untuned(measure) for name, measure in measures.items()}
    guessed = {str(number): option for number, option in enumerate(exercise.options, 1)}.get(view[params.GUESS])
    answer = pieces.answer(exercise, values, pieces.remark_on(guessed, exercise.answer(values)))
    working = card(
        pieces.metrics(lesson, comparison, values),
        scoreboard(readings(comparison, thresholds), lambda one: view.link({params.LESSON_MEASURE: one.id}), shown.id),
        el("div", explanation.of(view, comparison, shown, thresholds[shown.id], picture_first=True), id="detail"),
    )
    ways_on = el("div.ss-links", _more(view, lesson, exercise, shown.id), on)
    return [answer, ways_on], details("See the working", working, is_open=bool(view[params.LESSON_MEASURE]))


def _prediction(view: View, lesson: Lesson, exercise: Exercise) -> Html:
    """A guess, or Reveal, puts the picture back in the state that the question is about."""

    def option(number: int, text: str) -> Html:
        is_guessed = str(view[params.GUESS] == str(number)).lower()
        return controls.button(
            text,
            view.link({params.GUESS: number, params.LESSON_STATE: None}).act,
            aria_pressed=is_guessed,
            data_option=str(number),
        )

    act = view.link({params.REVEALED: not view[params.REVEALED], params.LESSON_STATE: None}).act
    reveal = controls.button("Reveal", act, "primary", data_completes=lesson.id, data_opens="prediction")
    return el(
        "div.ss-row.inline.spaced",
        el("b", lesson.prompt(exercise)),
        [option(*one) for one in enumerate(exercise.options, 1)],
        controls.button("Hide", act) if view[params.REVEALED] else reveal,
        id="prediction",
    )


def _lacking_model(view: View, scorer: Scorer) -> str:
    if scorer.needs_the_encoder and not models.has_the_encoder():
        return "This lesson needs the sentence encoder, which is not here yet."
    if scorer.entailment_models and not models.has_the_entailment_model(view):
        return "This lesson needs the entailment model, which is not here yet."
    return ""


def render(view: View, lesson: Lesson, next_title: str, to_next: Target) -> None:
    typed_a, typed_b = view[params.LESSON_A], view[params.LESSON_B]
    a = lesson.first.a if typed_a is None else typed_a
    b = lesson.first.b if typed_b is None else typed_b
    exercise = lesson.exercise(a, b)
    if exercise in lesson.exercises[:-1]:
        following = lesson.exercises[lesson.exercises.index(exercise) + 1]
        next_title, to_next = following.title, _to_exercise(view, following)
    scorer = Scorer(params.settings(view), measures=launch.measures().choose(lesson.measures))
    problem = pair_problem(a, b) or _lacking_model(view, scorer)
    is_revealed = view[params.REVEALED] and not problem

    act = controls.setting(params.LESSON_STATE)
    if lesson.picture.kind == "threshold":
        act = threshold.moving(view, params.LESSON_THRESHOLD, launch.measures().find(lesson.picture.measures[0]))
    steering = lesson_picture.Steering(act, view[params.LESSON_STATE], view[params.LESSON_THRESHOLD])
    scoring = scorer if is_revealed else quick_scorer(view, lesson)
    picture, answer, working = None, None, None
    try:
        if not pair_problem(a, b):
            picture = lesson_picture.picture(lesson, exercise, scoring, scorer.measures, steering, work.RUNNER)
        if is_revealed:
            on = link("a.ss-button.primary.end", to_next, f"Next: {next_title}")
            answer, working = _revealed(view, lesson, exercise, scorer.compare(a, b), on)
    finally:  # The lesson stays in sight while its data set is being scored.
        fields = controls.pair(view, (params.LESSON_A, params.LESSON_B), (a, b))
        own = el("details.ss-details", el("summary", "Type your own pair"), fields, id="own-pair")
        show.block(
            "lesson",
            pieces.opening(lesson),
            el(
                "div.ss-card.ss-lesson" + ".ss-predicting" * (not is_revealed),
                picture,
                notice(problem) if problem else None,
            ),
            _prediction(view, lesson, exercise),
            el("div", answer),
            el("div.ss-folds", own, working),
        )
