"""Learn: short lessons, the measures' blind spots, and a reference."""

from sentsim_core.errors import unknown
from sentsim_core.lessons import lesson_files
from sentsim_core.ui import launch, settings_panel, shell, show, state
from sentsim_core.ui.draw.html import el, link, notice
from sentsim_core.ui.learn import lesson, overviews

LESSON = state.text("lesson", "overlap", always=True)
_VIEWS = {"blind-spots": ("Blind spots", overviews.blind_spots), "reference": ("Reference", overviews.reference)}


def render() -> None:
    shell.open_page("learn", "Learn", [LESSON, *lesson.PARAMS, overviews.DATA_SET, overviews.SHOWS])
    known, problems = lesson_files.load(launch.extensions())
    titles = {name: f"{number}. {one.title.partition(':')[0]}" for number, (name, one) in enumerate(known.items(), 1)}
    titles |= {name: title for name, (title, _) in _VIEWS.items()}
    chips = [
        link(
            "a.ss-chip",
            settings_panel.link_to("learn", lesson=name),
            title,
            aria_current="true" if name == LESSON.value else None,
        )
        for name, title in titles.items()
    ]
    show.linked("lessons", el("nav.ss-chips", chips), [notice(text, "warning") for text in problems])
    if LESSON.value in _VIEWS:
        _VIEWS[LESSON.value][1]()
    elif LESSON.value in known:
        lesson.render(known[LESSON.value])
    else:
        raise unknown("lesson", LESSON.value, titles)


if __name__ == "__main__":
    from app import main

    main()
