"""Learn: short lessons, the measures' blind spots, and a reference."""

from sentsim_core.errors import unknown
from sentsim_core.lessons import lesson_files
from sentsim_core.ui import launch, params, show
from sentsim_core.ui.draw.html import chip, el, notice
from sentsim_core.ui.learn import lesson, overviews
from sentsim_core.ui.view import View

_OVERVIEWS = {"blind-spots": ("Blind spots", overviews.blind_spots), "reference": ("Reference", overviews.reference)}


def render(view: View) -> None:
    chosen = view[params.LESSON]
    lessons, problems = lesson_files.load(launch.extensions())
    titles = {name: f"{number}. {one.title.partition(':')[0]}" for number, (name, one) in enumerate(lessons.items(), 1)}
    titles |= {name: title for name, (title, _) in _OVERVIEWS.items()}
    chips = [chip(view.link({params.LESSON: name}), title, name == chosen) for name, title in titles.items()]
    show.block("lessons", el("nav.ss-chips", chips), [notice(text, "warning") for text in problems])
    if chosen in _OVERVIEWS:
        _, render_overview = _OVERVIEWS[chosen]
        render_overview(view)
    elif chosen in lessons:
        lesson.render(view, lessons[chosen])
    else:
        raise unknown("lesson", chosen, titles)
