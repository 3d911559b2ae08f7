"""Learn: a course of short lessons, the measures' blind spots, and a reference."""

from contextlib import suppress

import streamlit as st

from sentsim_core.exceptions import SentSimError, unknown
from sentsim_core.lessons import lesson_files
from sentsim_core.lessons.lesson import Lesson
from sentsim_core.render import lesson as pieces
from sentsim_core.render.html import Html, Target, notice
from sentsim_core.render.lesson_picture import sketch
from sentsim_core.ui import launch, params, show, work
from sentsim_core.ui.learn import afterwards, lesson
from sentsim_core.ui.view import View


def _sketches(view: View, lessons: list[Lesson]) -> dict[str, Html]:
    """Those that need no slow work."""
    sketches, idle = {}, work.on_request(view, "sketches", "", "")
    for listed in lessons:
        with suppress(work.Unasked, SentSimError):
            sketches[listed.id] = sketch(listed, lesson.quick_scorer(view, listed), idle)
    return sketches


def render(view: View) -> None:
    def href(name: str) -> Target:
        return view.link({params.LESSON: name})

    chosen = view[params.LESSON]
    by_name, problems = lesson_files.load(launch.extensions())
    lessons = list(by_name.values())
    titles, warnings = pieces.titles(lessons), [notice(text, "warning") for text in problems]
    if chosen not in titles:
        mistake = notice(str(unknown("lesson", chosen, titles)), "error") if chosen else None
        show.block("lessons", warnings, mistake, pieces.overview(lessons, _sketches(view, lessons), href))
        return
    show.block("rail", warnings, pieces.rail(lessons, chosen, href))
    with st.container(key="beside_rail"), work.shown():
        show.block("steps", pieces.steps(lessons, chosen, href))
        if chosen in by_name:
            following = list(titles)[list(titles).index(chosen) + 1]
            lesson.render(view, by_name[chosen], titles[following], href(following))
        else:
            afterwards.PAGES[chosen](view)


if __name__ == "__main__":
    from pages import main

    main()
