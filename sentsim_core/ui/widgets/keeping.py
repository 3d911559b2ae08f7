"""The controls for keeping work under a name, which Your data and Lists share."""

import math
from itertools import count
from pathlib import Path

from sentsim_core.exceptions import SentSimError
from sentsim_core.render.html import Child, Html, el, heading, hint, notice
from sentsim_core.ui import actions, params, visit
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls

UNLESS_KEPT = (
    "Only you see it. It survives a reload, and is dropped an hour after its tab is closed, or when SentSim stops, "
    "unless you keep it. A file over 1 MB passes through the system's temporary folder as it arrives."
)


def name_for(view: View, typed: Param[str | None], file_name: str) -> str:
    """The name that the visitor typed, or else a free one after the file's."""
    if (name := view[typed]) is not None:
        return name
    try:
        taken = visit.current().store.sizes()
    except SentSimError:
        return ""  # The list of kept work says what is wrong with the store.
    stem = Path(file_name).stem[:60]
    numbered = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in numbered if name not in taken)


def offer(view: View, typed: Param[str | None], file_name: str, label: str, keep: actions.Action) -> Child:
    field = controls.control("input", "Name", controls.setting(typed), name_for(view, typed, file_name), data_live="")
    about = "Writes it to the disk of the machine that runs SentSim"
    return [controls.labelled("work-name", "Name", field), controls.button(label, actions.call(keep), title=about)]


def status(name: str, is_saved: bool, save: actions.Action, show_saved: actions.Action, close: actions.Action) -> Html:
    """Whether the choices on screen are saved. Back, another tab or a failed save can make them differ."""
    closing = controls.button("Close", actions.call(close))
    if is_saved:
        return controls.row(el("span", f"Kept as “{name}”. Changes are saved as you go."), closing)
    return controls.row(
        el("span", f"Kept as “{name}”, with other choices than those on screen."),
        controls.button("Show the saved choices", actions.call(show_saved)),
        controls.button("Save these instead", actions.call(save)),
        closing,
    )


@actions.action
def delete(view: View, name: str) -> None:
    """Deletes the work from the store. If it is open, it stays open, unkept."""
    this = visit.current()
    this.store.delete(name)
    view.put({params.DELETING: None})
    if this.kept and this.kept.name == name:
        this.kept = None
    if this.kept_lists and this.kept_lists.name == name:
        this.kept_lists = None


def listed(view: View, title: str, part: str, reopen: actions.Action, open_now: str, obstacle: str) -> Child:
    """The kept work that has this part. With an `obstacle`, which says what would be lost, none can be opened."""
    store = visit.current().store
    sizes = store.sizes(part)
    if not sizes:
        return None

    def entry(name: str) -> Html:
        if view[params.DELETING] == name:
            question = f"Delete “{name}”, with all that is kept in it? Labels and notes, which hold no text, stay."
            return controls.row(
                notice(question, "warning"),
                controls.button("No, keep it", view.link({params.DELETING: None}).act),
                controls.button("Yes, delete", actions.call(delete, name)),
            )
        opening = controls.button("Open", actions.call(reopen, name), aria_label=f"Open {name}")
        return controls.row(
            el("b", name),
            hint(f"{max(sizes[name] / 1e6, 0.1):.1f} MB{', open now' if name == open_now else ''}"),
            None if name == open_now or obstacle else opening,
            controls.button("Delete", view.link({params.DELETING: name}).act, aria_label=f"Delete {name}"),
        )

    quota = ""
    if math.isfinite(store.quota.each):
        quota = f"For this browser alone: {sum(store.sizes().values()) / 1e6:.1f} of {store.quota.each / 1e6:g} MB."
    return [heading(title, f"{quota} {obstacle}".strip()), map(entry, sizes)]
