"""Controls as plain HTML. Each shows a value of the view, and sends an act only when the visitor changes it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sentsim_core.render.html import Child, Html, details, el, hint, link, text_link
from sentsim_core.scale import UNIT, Scale
from sentsim_core.ui.view import Param, View, written

_LONGEST_IN_LARGE_TYPE = 110


def row(*children: Child) -> Html:
    return el("div.ss-row", children)


def sentence(*children: Child) -> Html:
    """A row that reads as one sentence, so its controls' labels are not shown."""
    return el("div.ss-row.inline", [el("span", one) if type(one) is str else one for one in children])


def options(*children: Child, changed: str = "") -> Html:
    """What most visitors never change."""
    return details(f"Options: {changed}" if changed else "Options", row(children))


def setting(param: Param[Any]) -> str:
    """The act of a control that sets one value."""
    return json.dumps({"param": param.key})


def _bound(act: str) -> str | None:
    """An action's arguments name its object: a word, a column or a measure."""
    return "" if json.loads(act).get("arguments") else None


def control(tag: str, label: str, act: str, value: object, *children: Child, **attributes: str | None) -> Html:
    """A control. With `data_live` it sends what is typed after a pause; without, on Enter or on leaving it.

    With `data_bound`, its act names something that is on screen, so it is disabled while that may be changing.
    With `data_merges`, its action also gets the text that was edited.
    """
    return el(tag, children, aria_label=label, data_act=act, data_value=written(value), **attributes)


def labelled(name: str, label: Child, field: Html, look: str = "", about: str | None = None) -> Html:
    return el(f"label.ss-control.{look or 'plain'}", el("span", label), field, id=f"control-{name}", title=about)


def text_area(view: View, param: Param[str], label: str) -> Html:
    return labelled(param.key, label, control("textarea", label, setting(param), view[param], data_live="", rows="1"))


def pair(view: View, params: Sequence[Param[Any]], texts: Sequence[str]) -> Html:
    """The two sentences' fields, side by side."""
    fields = [
        el(
            "label.ss-field",
            el("span.ss-side", side),
            control("textarea", f"Sentence {side}", setting(param), text, data_live="", rows="1"),
            id=f"control-{param.key}",
        )
        for side, param, text in zip("AB", params, texts, strict=True)
    ]
    return el("div.ss-pair.long" if max(map(len, texts)) > _LONGEST_IN_LARGE_TYPE else "div.ss-pair", fields)


def text(view: View, param: Param[Any], label: str, placeholder: str = "", *, live: bool = True) -> Html:
    field = control(
        "input", label, setting(param), view[param], placeholder=placeholder, data_live="" if live else None
    )
    return labelled(param.key, label, field, "grows")


def number(view: View, param: Param[Any], label: str, about: str | None = None, **limits: str) -> Html:
    value = "" if view[param] is None else f"{view[param]:g}"
    field = control("input", label, setting(param), value, type="number", **limits)
    return labelled(param.key, label, field, about=about)


def select_for(
    act: str, name: str, label: str, value: str, options: Mapping[str, str], about: str | None = None
) -> Html:
    listed = [el("option", title, value=option) for option, title in options.items()]
    return labelled(name, label, control("select", label, act, value, listed, data_bound=_bound(act)), about=about)


def select(view: View, param: Param[Any], label: str, options: Mapping[str, str], about: str | None = None) -> Html:
    return select_for(setting(param), param.key, label, written(view[param]), options, about)


def slider_for(
    act: str, name: str, label: str, value: float, step: float, about: str | None = None, scale: Scale = UNIT
) -> Html:
    """The `step` is for a scale from 0 to 1."""
    limits = {
        "min": str(scale.low),
        "max": str(scale.high),
        "step": str(step if (scale.low, scale.high) == (0, 1) else scale.step),
    }
    field = control("input", label, act, value, type="range", data_live="", data_bound=_bound(act), **limits)
    return labelled(name, [label, el("output", f"{value:g}")], field, "slider", about)


def slider(view: View, param: Param[float], label: str, about: str | None = None) -> Html:
    return slider_for(setting(param), param.key, label, view[param], 0.05, about)


def switch(view: View, param: Param[Any], label: str, about: str | None = None, *, is_on: bool = False) -> Html:
    field = control("input", label, setting(param), is_on or view[param], type="checkbox", role="switch")
    return el("label.ss-switch", field, el("span", label), id=f"control-{param.key}", title=about)


def button(label: str, act: str, look: str = "plain", **attributes: str | None) -> Html:
    return el(f"button.ss-button.{look}", label, type="button", data_act=act, **attributes)


def opener(view: View, param: Param[bool], label: str) -> Html:
    """A button that opens a panel, or closes it."""
    return button(label, view.link({param: not view[param]}).act, aria_expanded=str(view[param]).lower())


def pager(view: View, param: Param[int], total: int, size: int) -> tuple[slice, Html]:
    """The part of a list to show, and the links to the parts beside it."""
    first = view[param] if 0 <= view[param] < total else 0
    steps = {"‹ Previous": first - size, "Next ›": first + size}
    links = [text_link(view.link({param: at}), text, data_repeats="") for text, at in steps.items() if 0 <= at < total]
    where = hint(f"{first + 1:,}–{min(total, first + size):,} of {total:,}") if links else None
    return slice(first, first + size), el("div.ss-links", where, links)


def chosen_tab(view: View, param: Param[str], titles: Mapping[str, Any]) -> str:
    return view[param] if view[param] in titles else next(iter(titles))


def tabs(view: View, param: Param[str], titles: Mapping[str, str], chosen: str = "") -> Html:
    chosen = chosen or chosen_tab(view, param, titles)
    links = [
        link("a", view.link({param: name}), title, aria_current="true" if name == chosen else None)
        for name, title in titles.items()
    ]
    return el("nav.ss-tabs", links, id=f"tabs-{param.key}", aria_label=", ".join(titles.values()))
