"""Taking a list in: pasted, or from a file."""

from functools import partial

import streamlit as st

from sentsim_core.exceptions import InputError
from sentsim_core.lists.text_list import TextList, open_list
from sentsim_core.render.html import Child, details, el, hint, notice
from sentsim_core.storage import paths
from sentsim_core.tables.delimited import ONE_COLUMN, SEPARATORS
from sentsim_core.tables.inputs import InputFile, Limits, Question, ReadOptions
from sentsim_core.ui import actions, params, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls

LIMITS = Limits(50_000_000, 50_000, "sentsim dedupe, or sentsim match")
_MOST_PROBLEMS = 200
_PASTED = "The pasted list"


@actions.action
def put_away(view: View, slot: str) -> None:
    """A kept list stays as it was kept, and what is on the page is then a new one."""
    visit.current().list_files.pop(slot, None)
    visit.current().kept_lists = None
    view.put(dict.fromkeys(params.LIST_READING[slot].values()))


@actions.action
def try_an_example(view: View) -> None:
    for slot in params.LIST_SLOTS:
        put_away(view, slot)
        view.change({params.LIST_PASTED[slot]: paths.data_file("lists", f"{slot}.txt").read_text(encoding="utf-8")})


def sources(view: View) -> dict[str, InputFile]:
    """The files and the pasted lists, by slot."""
    pasted = {slot: view[param] for slot, param in params.LIST_PASTED.items()}
    typed = {slot: InputFile(_PASTED, text.encode()) for slot, text in pasted.items() if text.strip()}
    return typed | visit.current().list_files


def _is_a_table(source: InputFile) -> bool:
    return source.name != _PASTED or b"\t" in source.read()


def read(view: View, slot: str) -> TextList | InputError | None:
    """The list in a slot, or why it cannot be read. None if nothing is given."""
    this, source = visit.current(), sources(view).get(slot)
    if source is None:
        return None
    given = {name: view[param] for name, param in params.LIST_READING[slot].items()}
    given["more_texts"] = given["more_texts"] and (given["more_texts"],)
    if not _is_a_table(source):
        given = {"separator": ONE_COLUMN, "quotes": False, "header": 0}
    asked = (source, ReadOptions(**given))
    if slot not in this.lists or this.lists[slot][0] != asked:
        try:
            this.lists[slot] = asked, open_list(*asked, LIMITS)
        except InputError as error:
            this.lists[slot] = asked, error
    return this.lists[slot][1]


def _form(view: View, slot: str, read: TextList | InputError) -> Child:
    reading = params.LIST_READING[slot]
    typed = partial(controls.text, view, live=False)
    if isinstance(read, TextList):
        columns = {str(number): f"{number}: {name}" for number, name in enumerate(read.sheet.header, 1)}
        column: Child = [
            controls.select(view, reading["text"], "Column of texts", {"": "As detected", **columns}),
            controls.select(view, reading["more_texts"], "A second that must match", {"": "None", **columns}),
            controls.select(view, reading["within"], "Compare only within", {"": "The whole list", **columns}),
        ]
    else:
        column = typed(reading["text"], "Column of texts", "Its heading or number; Enter")
    fields = controls.row(
        column,
        controls.number(view, reading["header"], "Line of the headings (0 for none)", min="0"),
        typed(reading["sheet"], "Sheet"),
        typed(reading["encoding"], "Encoding", "utf-8, cp1252"),
        typed(reading["separator"], "Separator", ", ".join(SEPARATORS)),
    )
    is_open = (
        isinstance(read, InputError)
        or read.sheet.cells.warnings
        or any(view[one] is not None for one in reading.values())
    )
    return el(
        "details.ss-details",
        el("summary", "Change how it is read"),
        fields,
        open="" if is_open else None,
        id=f"reading-{slot}",
    )


def _outcome(read: TextList | InputError) -> Child:
    if isinstance(read, Question):
        return notice(f"{read.question} Answer below.", "warning")
    if isinstance(read, InputError):
        return notice(str(read), "error")
    problems = [el("div", text) for text in read.problems[:_MOST_PROBLEMS]]
    column = f", from the column “{read.sheet.heading(read.column)}”" if read.sheet.is_named else ""
    return [
        hint(f"Rows: {len(read.texts):,}{column}."),
        hint(f"Set aside, as not what the rows say: {read.set_aside}.") if read.set_aside else None,
        [notice(text, "warning") for text in read.sheet.cells.warnings],
        details(f"Rows with a problem: {len(read.problems):,}. They stay in the output.", problems)
        if problems
        else None,
    ]


def take(view: View, slot: str, label: str) -> TextList | None:
    """The visit holds a file, since the uploader forgets it when another page is shown."""
    this, found = visit.current(), read(view, slot)
    file = this.list_files.get(slot)
    if file:
        given = controls.row(
            el("span", f"{label}: ", el("b", file.name)), controls.button("Give another", actions.call(put_away, slot))
        )
    else:
        given = el("div.ss-list", controls.text_area(view, params.LIST_PASTED[slot], f"{label}, one a line"))
    show.block(
        f"list_{slot}",
        given,
        el("div", _outcome(found) if found else None),
        _form(view, slot, found) if found and _is_a_table(sources(view)[slot]) else None,
    )
    if not file and (uploaded := st.file_uploader("Or a file", key=f"list_file_{slot}", label_visibility="collapsed")):
        put_away(view, slot)
        this.list_files[slot] = InputFile(uploaded.name, uploaded.getvalue())
        st.rerun()
    return found if isinstance(found, TextList) else None
