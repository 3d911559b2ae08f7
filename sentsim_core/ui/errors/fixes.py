"""Head to head, and trying a fix."""

from dataclasses import replace

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.render.html import Child, el, headline, hint
from sentsim_core.settings import IC_FILES
from sentsim_core.ui import actions, data, params, show
from sentsim_core.ui.errors import case_browser
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports

_FIXES = {
    "veto": "A veto",
    "first": "First sense only",
    "floor": "A minimum word similarity",
    "ic": "Another information-content file",
}
_USUAL_RIVAL = "jaccard"
_SIDES = {"fixed": "The pairs that it fixes", "broken": "The pairs that it breaks"}


def _result(view: View, analysis: Analysis, selection: Selection) -> None:
    listing = case_browser.listed(view, analysis, replace(selection, side=view[params.SIDE]), params.OTHER_FILTERS)
    show.block(
        "cases",
        [headline(listing.change.finding), el("p", listing.change.summary())] if listing.change else None,
        hint(
            "If you choose a change by what it does here, report it on other pairs. "
            "A pair is shown as it was judged before the change."
        ),
        controls.tabs(view, params.SIDE, _SIDES),
        case_browser.browser(view, listing, params.OTHER_FILTERS),
    )
    exports.of_table(case_browser.exported(listing), f"pairs-{view[params.SIDE]}")


def _duel(view: View) -> Selection:
    return Selection(
        rival=data.measures().find(view[params.RIVAL] or _USUAL_RIVAL),
        rival_settings=view[params.RIVAL_SETTINGS].split(),
    )


def _is_tried(view: View) -> bool:
    return bool(view[params.RIVAL] or view[params.RIVAL_SETTINGS])


def head_to_head(view: View, analysis: Analysis) -> None:
    example = "preset=paper alpha=0.6, then Enter"
    settings = controls.text(view, params.RIVAL_SETTINGS, "With other settings, if you like", example, live=False)
    titles = {name: one.label for name, one in data.measures().available.items()}
    rival = controls.select_for(
        controls.setting(params.RIVAL), "rival", "Against", view[params.RIVAL] or _USUAL_RIVAL, titles
    )
    keep = (
        None
        if _is_tried(view)
        else controls.button("Put it in the report", view.link({params.RIVAL: _USUAL_RIVAL}).act)
    )
    show.block("change", controls.row(rival, settings, keep))
    _result(view, analysis, _duel(view))


@actions.action
def toggle(view: View, kind: str) -> None:
    view.change({params.VETO_KINDS: " ".join(set(view[params.VETO_KINDS].split()) ^ {kind})})


def _vetoes(view: View) -> Child:
    chosen = view[params.VETO_KINDS].split()
    toggles = [
        controls.button(
            KINDS[kind].title,
            actions.call(toggle, kind),
            "small",
            aria_pressed=str(kind in chosen).lower(),
            title=KINDS[kind].about,
        )
        for kind in MATTERING
    ]
    return el("div", hint("Never similar when any of these differs"), el("div.ss-links", toggles))


def _fix(view: View, analysis: Analysis) -> Selection | None:
    """None if no veto is chosen, or if the measure does not follow the setting."""
    fix, kinds = view[params.FIX], view[params.VETO_KINDS].split()
    if fix == "veto":
        return Selection(veto_kinds=kinds) if kinds else None
    settings = {
        "first": "first_sense=true",
        "floor": f"min_word_similarity={view[params.FIX_FLOOR]}",
        "ic": f"ic={view[params.FIX_IC]}",
    }
    measure = analysis.definition
    return Selection(rival=measure, rival_settings=[settings[fix]]) if "wordnet" in measure.needs else None


def tried(view: View, analysis: Analysis) -> dict[str, Selection]:
    """The changes that are set on the two tabs, by their titles."""
    fix = _fix(view, analysis)
    return ({"The fix that was tried": fix} if fix else {}) | ({"Head to head": _duel(view)} if _is_tried(view) else {})


def try_a_fix(view: View, analysis: Analysis) -> None:
    fix, measure = view[params.FIX], analysis.scored.measures[analysis.measure]
    detail = {
        "veto": _vetoes(view),
        "floor": controls.slider(view, params.FIX_FLOOR, "Ignore word matches below"),
        "ic": controls.select(
            view, params.FIX_IC, "File", {name: name for name in IC_FILES}, "For lin, resnik and jcn."
        ),
    }
    show.block("change", controls.row(controls.select(view, params.FIX, "Fix", _FIXES), detail.get(fix)))
    if selection := _fix(view, analysis):
        _result(view, analysis, selection)
    elif fix == "veto":
        show.notice("Choose the kinds of difference to veto.")
    else:
        show.notice(
            f"{measure.title} does not follow the WordNet settings. Choose one such as Best match, or try a veto."
        )
