"""The overview of the course, and its closing picture."""

from collections.abc import Mapping

from sentsim_core.differences.kinds import HARMLESS, KINDS, MATTERING
from sentsim_core.lessons import families
from sentsim_core.lessons.blind_spots import FLATTERED
from sentsim_core.lessons.lesson import Lesson
from sentsim_core.render import sentences, tables
from sentsim_core.render.html import Html, details, el, hint, link, table
from sentsim_core.ui import params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import exports, pickers

_ABOUT = (
    "Each lesson has one idea and a live pair. Predict the score, reveal the working, and then try other pairs, or "
    "your own. A lesson takes about five minutes."
)
_HOW_TO_READ = "The percentage of pairs that it judges wrongly, for each kind of difference. More colour is worse."
_WHY_FLATTERED = "* Flattered: its rules were tuned on these pairs."
_HALVES = (
    tables.Half("Different, yet called similar", [KINDS[kind].title for kind in MATTERING]),
    tables.Half("The same, yet turned down", [KINDS[kind].title for kind in HARMLESS]),
)


def _examples(view: View) -> Html:
    one_of_each = {one.group: one for one in families.everyday_pairs().examples}
    rows = []
    for kind, one in one_of_each.items():
        target = view.link({params.A: one.a, params.B: one.b}, "")
        rows.append([KINDS[kind].title, [hint(one.a), link("a", target, sentences.changed_words(one.a, one.b))]])
    return table(["Kind", "An example"], rows, look="reasons")


def closing_picture(view: View) -> None:
    measures = [measure for measure in pickers.measures(view) if not measure.own_score]
    result = families.wrong_verdicts(params.settings(view), measures, work.RUNNER)
    flattered = next((measure.family for measure in measures if measure.id == FLATTERED), None)
    rows: dict[str, dict[str, tables.Cell]] = {}
    for row in result.rows:
        title = f"{row['family']} *" if row["family"] == flattered else row["family"]
        rows.setdefault(title, {})[KINDS[row["kind"]].title] = tables.Cell(f"{100 * row['wrong']:.0f}", row["wrong"])
    show.block(
        "families",
        el("div.ss-title", result.title, el("span.ss-muted", _HOW_TO_READ)),
        tables.halves(_HALVES, rows, "poster"),
        hint(_WHY_FLATTERED) if flattered else None,
        details("An example of each kind", _examples(view)),
    )
    exports.of_table(result, "families")


def overview(view: View, lessons: Mapping[str, Lesson], others: Mapping[str, tuple[str, str]]) -> None:
    """`others` has the title of each further page, and a line about it."""
    cards = {
        lesson.id: (f"{number}. {lesson.short_title}", lesson.title.partition(":")[2])
        for number, lesson in enumerate(lessons.values(), 1)
    }
    links = [
        link("a", view.link({params.LESSON: name}), el("b", title), about)
        for name, (title, about) in (cards | dict(others)).items()
    ]
    show.block(
        "lesson",
        el("div.ss-title", "The course: from word overlap to embeddings"),
        el("p.ss-lead", _ABOUT),
        el("nav.ss-course", links, aria_label="Lessons"),
    )
    closing_picture(view)
