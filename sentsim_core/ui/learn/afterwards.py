"""The pages after the lessons."""

from functools import partial

from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Example
from sentsim_core.lessons import blind_spots as spots
from sentsim_core.lessons import families
from sentsim_core.render import afterwards, figures
from sentsim_core.render.html import Target
from sentsim_core.ui import launch, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, pickers

_ONCE = "It takes a few minutes the first time."


def _to_compare(view: View, example: Example) -> Target:
    return view.link({params.A: example.a, params.B: example.b}, "")


def blind_spots(view: View) -> None:
    source, shown = view[params.SPOTS_FROM], view[params.SPOTS_SHOW]
    present = {
        name: title
        for name, title in catalogue.titles().items()
        if name == source or (":" not in name and catalogue.is_present(name))
    }
    choices = controls.row(
        controls.select(view, params.SPOTS_FROM, "Sentences from", present),
        controls.select(view, params.SPOTS_SHOW, "Show", spots.SHOWS),
    )
    show.block("lesson", afterwards.BLIND_SPOTS, choices)
    measures, settings = pickers.measures(view), params.settings(view)
    runner = work.on_request(view, "blind-spots", f"Edit {spots.SENTENCES} sentences, and score them", _ONCE)
    of_the_quick = spots.blind_spots(source, settings, [measure for measure in measures if not measure.is_slow], runner)
    runner = work.on_request(view, "slow-spots", "Score the slower measures too", "It takes about ten minutes.")
    of_all = work.ready("slow_spots", [partial(spots.blind_spots, source, settings, measures, runner)])
    result = of_all[0] if of_all else of_the_quick
    edited = spots.of_a_benchmark(source)
    show.block("edited", afterwards.blind_spots(result, edited, shown, partial(_to_compare, view)))
    exports.of_picture(figures.of_blind_spots(result, shown), "blind-spots")
    exports.of_table(result, "blind-spots")


def closing_picture(view: View) -> None:
    show.block("lesson", afterwards.CLOSING)
    measures = [measure for measure in pickers.measures(view) if not measure.own_score]
    runner = work.on_request(view, "families", "Score the everyday pairs", _ONCE)
    result = families.wrong_verdicts(params.settings(view), measures, runner)
    show.block("families", afterwards.closing_picture(result, measures, partial(_to_compare, view)))
    exports.of_table(result, "families")


def reference(view: View) -> None:
    listed = afterwards.reference(
        launch.measures().available.values(),
        lambda measure: view.link({params.MEASURE: measure.id, params.COMPARE_TAB: None}, ""),
        lambda method: view.link({params.BY_METHOD: method}, "words"),
    )
    show.block("lesson", listed)


PAGES = {"blind-spots": blind_spots, "families": closing_picture, "reference": reference}
