"""Taking a list in: pasted, or from a file."""

from sentsim_core.lists.text_list import TextList
from sentsim_core.render.html import Child, el, hint, notice
from sentsim_core.storage import paths
from sentsim_core.ui import actions, params, show, slots, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, reading_form
from sentsim_core.workspace.reading import ReadAttempt


@actions.action
def try_an_example(view: View, job: str) -> None:
    view.change({params.LIST_JOB: job})
    for slot in params.LIST_SLOTS:
        reading_form.put_away(view, slot)
        slots.give_an_example(view, slot, paths.data_file("lists", f"{slot}.txt").read_text(encoding="utf-8"))


def _form(view: View, slot: str, attempt: ReadAttempt) -> Child:
    menus = controls.row(
        reading_form.column(view, slot, "text", "Column of texts"),
        reading_form.column(view, slot, "more_texts", "A second that must match", {"": "None"}),
        reading_form.column(view, slot, "within", "Compare only within", {"": "The whole list"}),
    )
    return reading_form.form(view, slot, attempt, menus) if slots.is_a_table(attempt.source) else None


def _outcome(attempt: ReadAttempt) -> Child:
    listed = attempt.listed
    if listed is None:
        return reading_form.question(attempt)
    column = f", from the column “{listed.sheet.heading(listed.column)}”" if listed.sheet.is_named else ""
    return [
        hint(f"Rows: {len(listed.texts):,}{column}."),
        hint(f"Set aside, as not what the rows say: {listed.set_aside}.") if listed.set_aside else None,
        [notice(text, "warning") for text in listed.sheet.cells.warnings],
        reading_form.problems(listed.problems),
    ]


def take(view: View, slot: str, label: str) -> TextList | None:
    attempt, file = slots.read(view, slot), visit.current().files.get(slot)
    if file:
        given = reading_form.given_file(slot, el("span", f"{label}: ", el("b", file.name)))
    else:
        given = el("div.ss-list", controls.text_area(view, params.PASTED[slot], f"{label}, one a line"))
    read = [el("div", _outcome(attempt)), _form(view, slot, attempt)] if attempt else None
    show.block(f"list_{slot}", given, read)
    if not attempt:
        reading_form.uploader(view, slot, f"{label}, as a file")
    return attempt.listed if attempt else None
