"""The course as a static site. Radio buttons, CSS and one small script stand in for the app's controls."""

import re
from collections.abc import Iterator, Sequence

from sentsim_core.evaluation import first_table
from sentsim_core.evaluation.policy import Policy
from sentsim_core.lessons import blind_spots, families
from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.measures.registry import Registry
from sentsim_core.render import afterwards, glossary, lesson_picture
from sentsim_core.render import lesson as pieces
from sentsim_core.render.document import document
from sentsim_core.render.html import Child, Html, Target, asset, card, details, el, hint, join, notice
from sentsim_core.render.scoreboard import readings, scoreboard
from sentsim_core.render.working import working
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.settings import Settings

INDEX = "index.html"
_PRESENT = el("label.ss-switch.end", el("input", type="checkbox", role="switch", id="present"), "Present")
_SHARE_OF_THE_LESSONS = 0.1
"""Of the time that it all takes."""


def _choice(group: str, number: int, text: str, *, is_chosen: bool = False) -> Html:
    """A radio button. Choosing it shows the elements whose class is its id."""
    name = f"{group}-{number}"
    radio = el("input", type="radio", name=group, id=name, checked="" if is_chosen else None)
    rule = Html(f"body:has(#{name}:checked) .course .{name} {{ display: revert; }}")
    return el("label.ss-button", radio, text, el("style", rule))


def _exercise(lesson: Lesson, number: int, exercise: Exercise, scorer: Scorer, runner: Runner) -> Html:
    comparison = scorer.compare(exercise.a, exercise.b)
    values = lesson.values(comparison, Policy(), runner)
    guess, measure, right = f"guess{number}", f"measure{number}", exercise.answer(values)
    options, results = list(enumerate(exercise.options)), list(enumerate(comparison.results.values()))
    remarks = [el(f"span.guessed.{guess}-{at}", pieces.remark_on(option, right)) for at, option in options]
    workings = card(
        pieces.metrics(lesson, comparison, values),
        scoreboard(readings(comparison)),
        el("div.ss-links.spaced", [_choice(measure, at, one.measure.title, is_chosen=not at) for at, one in results]),
        [
            el(f"div.of-measure.{measure}-{at}", working(result, result.measure.threshold, picture_first=True))
            for at, result in results
        ],
    )
    revealed = [
        [notice(text, "warning") for text in dict.fromkeys(comparison.failures.values())],
        pieces.answer(exercise, values, remarks),
        details("See the working", workings),
    ]
    picture = lesson_picture.picture(lesson, exercise, scorer, scorer.measures, lesson_picture.Steering(), runner)
    question = el("b", lesson.prompt(exercise))
    return el(
        f"section.exercise.pair-{number}",
        el("div.ss-card.ss-lesson.ss-predicting", picture),
        el("div.ss-links.spaced", question, [_choice(guess, at, option) for at, option in options]),
        el("details.reveal", el("summary.ss-button.primary", "Reveal", data_completes=lesson.id), revealed),
    )


def _lesson(lesson: Lesson, scorer: Scorer, runner: Runner) -> Child:
    exercises = list(enumerate(lesson.exercises))
    pairs = [_choice("pair", at, one.title if at else "The first pair", is_chosen=not at) for at, one in exercises]
    return [
        pieces.opening(lesson),
        [_exercise(lesson, at, one, scorer, runner) for at, one in exercises],
        el("div.ss-links.spaced", el("b", "Try"), pairs),
    ]


def _afterwards(known: Registry, runner: Runner) -> dict[str, Child]:
    """The slow measures would take many minutes over the edited sentences, so Blind spots leaves them out."""
    measures = [one for one in known.shown if not one.own_score]
    quick = [one for one in measures if not one.is_slow]
    spots = blind_spots.blind_spots(first_table.DATA_SET, Settings(), quick, runner.step(0, 0.5))
    edited = blind_spots.of_a_benchmark(first_table.DATA_SET)
    wrong = families.wrong_verdicts(Settings(), measures, runner.step(0.5, 1))
    return {
        "blind-spots": [afterwards.BLIND_SPOTS, afterwards.blind_spots(spots, edited, "fall")],
        "families": [afterwards.CLOSING, afterwards.closing_picture(wrong, measures), map(hint, wrong.notes)],
        "reference": afterwards.reference(known.available.values()),
    }


def pages(lessons: Sequence[Lesson], known: Registry, runner: Runner) -> Iterator[tuple[str, str]]:
    """Each file's name and content."""
    titles = pieces.titles(lessons)
    files = {name: f"{at:02}-{re.sub(r'[^a-z0-9]+', '-', name.lower())}.html" for at, name in enumerate(titles, 1)}
    script = join(asset("pictures.js"), asset("course.js"))

    def href(name: str) -> Target:
        return Target(files.get(name, INDEX), "")

    contents, sketches = {}, {}
    for at, lesson in enumerate(lessons):
        step = runner.step(0, _SHARE_OF_THE_LESSONS).step(at / len(lessons), (at + 1) / len(lessons))
        step.progress(0, lesson.short_title)
        scorer = Scorer(measures=known.choose(lesson.measures))
        scorer.fetch_models(step.progress)
        contents[lesson.id] = _lesson(lesson, scorer, step)
        sketches[lesson.id] = lesson_picture.sketch(lesson, scorer, step)
    for name, content in (contents | _afterwards(known, runner.step(_SHARE_OF_THE_LESSONS, 1))).items():
        body = el("div.course.ss-beside-rail", pieces.steps(lessons, name, href, _PRESENT), content)
        yield files[name], document(titles[name], pieces.rail(lessons, name, href), body, script=script)
    overview = [el("div.ss-links", _PRESENT), pieces.overview(lessons, sketches, href)]
    yield INDEX, document(pieces.TITLE, overview, el("div.spaced", glossary.of_page("learn")), script=script)
