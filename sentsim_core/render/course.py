"""The lessons as a static site. Radio buttons and a few rules of CSS do what the app's controls do."""

import re
from collections.abc import Iterator, Sequence

from sentsim_core.evaluation.policy import Policy
from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.measures.registry import Registry
from sentsim_core.render import glossary
from sentsim_core.render import lesson as pieces
from sentsim_core.render.document import document
from sentsim_core.render.html import Child, Html, el, hint, notice
from sentsim_core.render.scoreboard import scoreboard
from sentsim_core.render.working import working
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer

INDEX = "index.html"


def _choice(group: str, number: int, text: str, *, is_chosen: bool = False) -> Html:
    """Choosing it shows what has the class of the same name as its id."""
    name = f"{group}-{number}"
    radio = el("input", type="radio", name=group, id=name, checked="" if is_chosen else None)
    rule = Html(f"body:has(#{name}:checked) .course .{name} {{ display: revert; }}")
    return el("label.ss-chip", radio, text, el("style", rule))


def _exercise(lesson: Lesson, number: int, exercise: Exercise, scorer: Scorer, runner: Runner) -> Html:
    comparison = scorer.compare(exercise.a, exercise.b)
    values, thresholds = lesson.values(comparison, Policy(), runner), {one.id: one.threshold for one in scorer.measures}
    guess, measure, right = f"guess{number}", f"measure{number}", exercise.answer(values)
    options, results = list(enumerate(exercise.options)), list(enumerate(comparison.results.values()))
    remarks = [el(f"span.guessed.{guess}-{at}", pieces.remark_on(option, right)) for at, option in options]
    revealed = el(
        "div.ss-columns",
        el(
            "div",
            [notice(text, "warning") for text in dict.fromkeys(comparison.failures.values())],
            pieces.answer(exercise, values, remarks),
            scoreboard(comparison.measures, comparison.scores, thresholds, lambda one: None),
        ),
        el(
            "div",
            pieces.metrics(lesson, comparison, values) if lesson.dataset else None,
            pieces.what_differs(comparison),
            el(
                "div.ss-chips.spaced",
                [_choice(measure, at, one.measure.title, is_chosen=not at) for at, one in results],
            ),
            [
                el(f"div.of-measure.{measure}-{at}", working(one, one.measure.threshold, picture_first=True))
                for at, one in results
            ],
        ),
    )
    question = el("b.ss-lead", f"Predict: {exercise.question}")
    return el(
        f"section.exercise.pair-{number}",
        el("div.ss-pair", el("div", el("b", "A  "), exercise.a), el("div", el("b", "B  "), exercise.b)),
        el("div.ss-chips.large.spaced", question, [_choice(guess, at, option) for at, option in options]),
        el("details", el("summary.ss-chip.strong", "Reveal"), revealed),
    )


def _file_name(number: int, lesson: Lesson) -> str:
    return f"{number:02}-{re.sub(r'[^a-z0-9]+', '-', lesson.id.lower())}.html"


def _page(lesson: Lesson, links: Child, scorer: Scorer, runner: Runner) -> str:
    pairs = [
        _choice("pair", at, one.title if at else "The first pair", is_chosen=not at)
        for at, one in enumerate(lesson.exercises)
    ]
    present = el("label.ss-chip", el("input", type="checkbox", id="present"), "Present")
    body = el(
        "main.course",
        el("nav.ss-chips", el("span.ss-chips", links), present),
        el("h1", lesson.title),
        el("p.ss-lead", lesson.idea),
        el("p.ss-chips", el("b", "Try"), pairs),
        [_exercise(lesson, at, one, scorer, runner) for at, one in enumerate(lesson.exercises)],
    )
    return document(lesson.title, body)


def pages(lessons: Sequence[Lesson], known: Registry, runner: Runner) -> Iterator[tuple[str, str]]:
    """Each file's name and content."""
    names = [_file_name(number, lesson) for number, lesson in enumerate(lessons, 1)]
    for at, lesson in enumerate(lessons):
        step = runner.step(at / len(lessons), (at + 1) / len(lessons))
        step.progress(0, lesson.short_title)
        scorer = Scorer(measures=known.choose(lesson.measures))
        scorer.fetch_models(step.progress)
        places = {"All lessons": [INDEX], "‹ Previous": names[:at][-1:], "Next ›": names[at + 1 : at + 2]}
        links = [el("a.ss-chip", text, href=name) for text, found in places.items() for name in found]
        yield names[at], _page(lesson, links, scorer, step)
    cards = [
        el("a", el("b", f"{number}. {lesson.short_title}"), lesson.title.partition(":")[2], href=name)
        for number, (lesson, name) in enumerate(zip(lessons, names, strict=True), 1)
    ]
    title = "Sentence similarity: a short course"
    about = hint("Predict the score, reveal the working, and try the other pairs. To type your own, use SentSim.")
    yield INDEX, document(title, el("h1", title), about, el("nav.ss-course", cards), glossary.of_page("learn"))
