"""Head to head, and trying a fix."""

from dataclasses import replace

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.differences.cues.catalogue import CUES
from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.render.html import Child, el, hint, notice
from sentsim_core.settings import IC_FILES
from sentsim_core.ui import actions, data, params, show
from sentsim_core.ui.errors import case_browser
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, pickers

_FIXES = {
    "veto": "A veto",
    "first": "First sense only",
    "floor": "A minimum word similarity",
    "ic": "Another information-content file",
}
_SIDES = {"fixed": "The pairs that it fixes", "broken": "The pairs that it breaks"}


def _result(view: View, analysis: Analysis, selection: Selection) -> None:
    listing = case_browser.listed(view, analysis, replace(selection, side=view[params.SIDE]), params.OTHER_FILTERS)
    show.block(
        "cases",
        notice(listing.change.summary(), "answer") if listing.change else None,
        hint(
            "If you choose a change by what it does here, report it on other pairs. "
            "A pair is shown as it was judged before the change."
        ),
        controls.tabs(view, params.SIDE, _SIDES),
        case_browser.browser(view, listing, params.OTHER_FILTERS),
    )
    exports.of_table(case_browser.exported(listing), f"pairs-{view[params.SIDE]}")


def head_to_head(view: View, analysis: Analysis) -> None:
    example = "preset=paper alpha=0.6, then Enter"
    settings = controls.text(view, params.RIVAL_SETTINGS, "With other settings, if you like", example, live=False)
    show.block("change", controls.row(pickers.measure(view, params.RIVAL, "Against"), settings))
    rival = data.measures().find(view[params.RIVAL])
    _result(view, analysis, Selection(rival=rival, rival_settings=view[params.RIVAL_SETTINGS].split()))


@actions.action
def toggle(view: View, kind: str) -> None:
    view.change({params.VETO_KINDS: " ".join(set(view[params.VETO_KINDS].split()) ^ {kind})})


def _vetoes(view: View, analysis: Analysis) -> Child:
    chosen = view[params.VETO_KINDS].split()
    toggles = [
        controls.button(
            f"{'✓ ' * (kind in chosen)}{KINDS[kind].title}",
            actions.call(toggle, kind),
            "toggle",
            aria_pressed=str(kind in chosen).lower(),
            title=KINDS[kind].about,
        )
        for kind in MATTERING
    ]
    cues = {name: CUES[name].title for name in (*analysis.cue_names, view[params.VETO])}
    return [
        el("div", hint("Never similar when any of these differs"), el("div.ss-chips", toggles)),
        None if chosen else controls.select(view, params.VETO, "Or when this cue fires", cues),
    ]


def try_a_fix(view: View, analysis: Analysis) -> None:
    fix, measure = view[params.FIX], analysis.scored.measures[analysis.measure]
    detail = {
        "veto": _vetoes(view, analysis),
        "floor": controls.slider(view, params.FIX_FLOOR, "Ignore word matches below"),
        "ic": controls.select(
            view, params.FIX_IC, "File", {name: name for name in IC_FILES}, "For lin, resnik and jcn."
        ),
    }
    show.block("change", controls.row(controls.select(view, params.FIX, "Fix", _FIXES), detail.get(fix)))
    settings = {
        "first": "first_sense=true",
        "floor": f"min_word_similarity={view[params.FIX_FLOOR]}",
        "ic": f"ic={view[params.FIX_IC]}",
    }
    if fix == "veto":
        kinds = view[params.VETO_KINDS].split()
        _result(view, analysis, Selection(veto_kinds=kinds) if kinds else Selection(veto=view[params.VETO]))
    elif "wordnet" in measure.needs:
        _result(view, analysis, Selection(rival=measure, rival_settings=[settings[fix]]))
    else:
        show.notice(
            f"{measure.title} does not follow the WordNet settings. Choose one such as Best match, or try a veto."
        )
