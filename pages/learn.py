"""Learn: a course of short lessons, the measures' blind spots, and a reference."""

from collections.abc import Callable
from typing import NamedTuple

from sentsim_core.exceptions import unknown
from sentsim_core.lessons import lesson_files
from sentsim_core.render.html import chip, el, notice
from sentsim_core.ui import launch, params, show
from sentsim_core.ui.learn import blind_spots, course, lesson, reference
from sentsim_core.ui.view import View


class Part(NamedTuple):
    title: str
    about: str
    render: Callable[[View], None]


_AFTER_THE_LESSONS = {
    "blind-spots": Part("Blind spots", "which measure notices which edit", blind_spots.render),
    "families": Part("Closing picture", "every family against every difference", course.closing_picture),
    "reference": Part("Reference", "every measure and its formula", reference.render),
}


def render(view: View) -> None:
    chosen = view[params.LESSON]
    lessons, problems = lesson_files.load(launch.extensions())
    warnings = [notice(text, "warning") for text in problems]
    if not chosen:
        show.block("lessons", warnings)
        course.overview(view, lessons, {name: (part.title, part.about) for name, part in _AFTER_THE_LESSONS.items()})
        return
    titles = {"": "Overview"}
    titles |= {one.id: f"{number}. {one.short_title}" for number, one in enumerate(lessons.values(), 1)}
    titles |= {name: part.title for name, part in _AFTER_THE_LESSONS.items()}
    names = list(titles)
    at = names.index(chosen) if chosen in names else 0
    neighbours = names[at - 1 : at + 2]
    chips = [
        chip(view.link({params.LESSON: name}), title, name == chosen, data_far=None if name in neighbours else "")
        for name, title in titles.items()
    ]
    show.block("lessons", el("nav.ss-chips.lessons", chips), warnings)
    if chosen in lessons:
        lesson.render(view, lessons[chosen])
    elif chosen in _AFTER_THE_LESSONS:
        _AFTER_THE_LESSONS[chosen].render(view)
    else:
        raise unknown("lesson", chosen, names[1:])


if __name__ == "__main__":
    from pages import main

    main()
