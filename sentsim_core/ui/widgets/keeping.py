"""The controls for keeping work under a name, which Your data and Lists share."""

import math

from sentsim_core.render.html import Child, Html, card, details, el, heading, hint, notice
from sentsim_core.ui import actions, kept_work, params, slots, visit
from sentsim_core.ui.kept_work import PAIRS, WorkKind
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls
from sentsim_core.workspace.keeping import Kept

_UNLESS_KEPT = (
    "Only you. It survives a reload, and is dropped an hour after its tab is closed, or when SentSim stops, "
    "unless you keep it. A file over 1 MB passes through the system's temporary folder as it arrives."
)
WHO_SEES_IT = details("Who can see it?", el("p", _UNLESS_KEPT))


def _status(view: View, kind: WorkKind, kept: Kept) -> Html:
    """Whether the choices on screen are saved. Back, another tab or a failed save can make them differ."""
    closing = controls.button("Close", actions.call(kept_work.close, kind.key))
    if kept_work.is_saved(view, kind):
        return controls.sentence(el("span", f"Kept as “{kept.name}”. Changes are saved as you go."), closing)
    return controls.sentence(
        el("span", f"Kept as “{kept.name}”, with other choices than those on screen."),
        controls.button("Show the saved choices", actions.call(kept_work.show_saved, kind.key)),
        controls.button("Save these instead", actions.call(kept_work.save_shown, kind.key)),
        closing,
    )


def _offer(view: View, kind: WorkKind) -> Child:
    typing, name = controls.setting(kind.typed_name), kept_work.name_for(view, kind)
    label = "Keep this work" if kind is PAIRS else "Keep this list"
    about = "Writes it to the disk of the machine that runs SentSim"
    return [
        controls.labelled("work-name", "Name", controls.control("input", "Name", typing, name, data_live="")),
        controls.button(label, actions.call(kept_work.keep, kind.key), title=about),
    ]


def controls_for(view: View, kind: WorkKind) -> Html | None:
    if kept := kept_work.opened(kind):
        return _status(view, kind, kept)
    if not kept_work.is_unkept(view, kind):
        return None
    project, closing = visit.current().project, actions.call(kept_work.close, kind.key)
    models = project.models if project and kind is PAIRS else {}
    if view[params.FORGETTING] and models:
        return controls.sentence(
            notice(f"Forget this file? Your trained models go with it: {', '.join(models)}.", "warning"),
            controls.button("No, go back", view.link({params.FORGETTING: None}).act),
            controls.button("Yes, forget", closing),
        )
    return controls.sentence(
        _offer(view, kind) if slots.source(view, kind.key) else None,
        controls.button(f"Forget this {kind.noun}", view.link({params.FORGETTING: True}).act if models else closing),
    )


@actions.action
def delete(view: View, name: str) -> None:
    """Deletes the work from the store. If it is open, it stays open, unkept."""
    this = visit.current()
    this.store.delete(name)
    this.kept = {key: kept for key, kept in this.kept.items() if kept.name != name}
    view.put({params.DELETING: None})


def listed(view: View, kind: WorkKind, title: str) -> Child:
    store, kept = visit.current().store, kept_work.opened(kind)
    sizes = store.sizes(kind.key)
    if not sizes:
        return None
    obstacle = f"To open one, first keep or forget the {kind.noun} above." if kept_work.is_unkept(view, kind) else ""

    def entry(name: str) -> Html:
        if view[params.DELETING] == name:
            question = f"Delete “{name}”, with all that is kept in it? Labels and notes, which hold no text, stay."
            return controls.sentence(
                notice(question, "warning"),
                controls.button("No, keep it", view.link({params.DELETING: None}).act),
                controls.button("Yes, delete", actions.call(delete, name)),
            )
        is_open = kept and kept.name == name
        opening = controls.button("Open", actions.call(kept_work.reopen, kind.key, name), aria_label=f"Open {name}")
        return controls.sentence(
            el("b", name),
            hint(f"{max(sizes[name] / 1e6, 0.1):.1f} MB{', open now' if is_open else ''}"),
            None if is_open or obstacle else opening,
            controls.button("Delete", view.link({params.DELETING: name}).act, "end", aria_label=f"Delete {name}"),
        )

    quota = ""
    if math.isfinite(store.quota.each):
        quota = f"For this browser alone: {sum(store.sizes().values()) / 1e6:.1f} of {store.quota.each / 1e6:g} MB."
    return [heading(title, f"{quota} {obstacle}".strip()), card(map(entry, sizes))]
