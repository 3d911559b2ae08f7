"""The pieces of the course that the app and the static site both show."""

from collections.abc import Callable, Mapping, Sequence

from sentsim_core.lessons.claims import Values, written
from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render import glossary
from sentsim_core.render.html import Child, Html, Target, details, el, headline, hint, link, table, text_link
from sentsim_core.render.tables import HELP
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.stats.metrics import METRICS

Href = Callable[[str], Target]
"""The link to a lesson or a later page by its name, and with none to the overview."""
AFTERWARDS = {
    "blind-spots": ("Blind spots", "Which measure notices which edit"),
    "families": ("Closing picture", "Every family against every difference"),
    "reference": ("Reference", "Every measure and its formula"),
}
TITLE = "From shared words to meaning"


def titles(lessons: Sequence[Lesson]) -> dict[str, str]:
    """Of every page after the overview, by its name."""
    numbered = {lesson.id: f"{number}. {lesson.short_title}" for number, lesson in enumerate(lessons, 1)}
    return numbered | {name: title for name, (title, _) in AFTERWARDS.items()}


def _lectures(lessons: Sequence[Lesson]) -> dict[str, list[str]]:
    lectures: dict[str, list[str]] = {}
    for lesson in lessons:
        lectures.setdefault(lesson.lecture, []).append(lesson.id)
    return lectures | {"Afterwards": [*lectures.get("Afterwards", ()), *AFTERWARDS]}


def rail(lessons: Sequence[Lesson], chosen: str, href: Href) -> Html:
    named = titles(lessons)

    def entry(name: str) -> Html:
        return link("a", href(name), named[name], aria_current="true" if name == chosen else None, data_lesson=name)

    entries = [[el("small", lecture), map(entry, names)] for lecture, names in _lectures(lessons).items()]
    return el("nav.ss-rail", entries, aria_label="Lessons")


def steps(lessons: Sequence[Lesson], chosen: str, href: Href, *more: Child) -> Html:
    """Where the page stands in the course, and the ways on."""
    names = ["", *titles(lessons)]
    at = names.index(chosen)
    place = hint(f"Lesson {at} of {len(lessons)}: {lessons[at - 1].short_title}") if at <= len(lessons) else None
    ways = {"All lessons": names[:1], "‹ Previous": names[1:at][-1:], "Next ›": names[at + 1 : at + 2]}
    links = [text_link(href(name), text) for text, found in ways.items() for name in found]
    return el("div.ss-links.ss-steps", place, links, more)


def overview(lessons: Sequence[Lesson], sketches: Mapping[str, Html], href: Href) -> Child:
    """The lectures as a path. The browser marks the lessons that were done in it."""
    named = titles(lessons)
    points = {lesson.id: lesson.point for lesson in lessons} | {name: about for name, (_, about) in AFTERWARDS.items()}

    def stop(name: str) -> Html:
        return link(
            "a.ss-card",
            href(name),
            el("b", named[name]),
            el("small", points[name]),
            sketches.get(name),
            data_lesson=name,
        )

    return [
        headline(TITLE),
        el("p", "Each lesson takes five minutes: play with its picture, predict, and reveal."),
        [
            [el("h2", lecture), el("nav.ss-path", map(stop, names), aria_label=lecture)]
            for lecture, names in _lectures(lessons).items()
        ],
    ]


def opening(lesson: Lesson) -> Child:
    return [headline(lesson.point), el("p.ss-lead", glossary.explained(lesson.idea))]


def metrics(lesson: Lesson, comparison: Comparison, values: Values) -> Child:
    """The metrics on the lesson's data set, if it has one: a row a metric, so that it fits a phone."""
    if not lesson.dataset:
        return None
    named = {one.id: one.title for one in comparison.measures} | {ALWAYS_SIMILAR: "Always similar"}
    rows = [[title, *(written(values[f"{name}.{metric}"], 3) for name in named)] for metric, title in METRICS.items()]
    meanings = [el("div", el("b", f"{title}: "), HELP[metric]) for metric, title in METRICS.items()]
    return [
        table([lesson.dataset.upper(), *named.values()], rows, range(1, len(named) + 1)),
        details("What each row means", meanings),
    ]


def remark_on(guessed: str | None, answer: str | None) -> Child:
    if not (guessed and answer):
        return None
    return el("b.right", "Right. ") if guessed == answer else el("b.wrong", "Not quite. ")


def answer(exercise: Exercise, values: Values, remark: Child) -> Html:
    right = exercise.answer(values)
    said = f"The answer is “{right}”." if right else "None of the answers fits this pair, as when the scores tie."
    return el("p.ss-notice.answer", remark, el("b", said), " ", exercise.explained(values))
