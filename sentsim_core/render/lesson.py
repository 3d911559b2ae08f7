"""The pieces of a lesson that the app and the static course both show."""

from sentsim_core.lessons.claims import Values, written
from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.render import differences
from sentsim_core.render.html import Child, details, el, table
from sentsim_core.render.tables import HELP
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.stats.metrics import METRICS


def metrics(lesson: Lesson, comparison: Comparison, values: Values, slider: Child = None) -> Child:
    """The metrics on the lesson's data set: a row a metric, so that it fits a phone."""
    titles = {one.id: one.title for one in comparison.measures} | {ALWAYS_SIMILAR: "Always similar"}
    rows = [[title, *(written(values[f"{name}.{metric}"], 3) for name in titles)] for metric, title in METRICS.items()]
    meanings = [el("div", el("b", f"{title}: "), HELP[metric]) for metric, title in METRICS.items()]
    return [
        table([lesson.dataset.upper(), *titles.values()], rows, range(1, len(titles) + 1)),
        slider,
        details("What each row means", meanings),
    ]


def remark_on(guessed: str | None, answer: str | None) -> str:
    if not (guessed and answer):
        return ""
    return "Right. " if guessed == answer else "Not quite. "


def answer(exercise: Exercise, values: Values, remark: Child) -> Child:
    right = exercise.answer(values)
    said = f"The answer is “{right}”." if right else "None of the answers fits this pair, as when the scores tie."
    return [el("div.ss-notice.answer", remark, said), el("p.ss-lead", exercise.explained(values))]


def what_differs(comparison: Comparison) -> Child:
    if "meaning" not in comparison.results:
        return None
    found = comparison.diff()
    return el("section.ss-answer", differences.headline(found), differences.linked(found))
