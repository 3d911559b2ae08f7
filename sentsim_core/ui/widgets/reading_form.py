"""Taking a file in, and changing each guess about it. Your data and Lists share this."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

import streamlit as st

from sentsim_core.exceptions import InputError
from sentsim_core.render.html import Child, Html, details, el, notice, table
from sentsim_core.tables.cells import as_text
from sentsim_core.tables.delimited import SEPARATORS
from sentsim_core.tables.inputs import InputFile, Question, ReadOptions
from sentsim_core.ui import actions, kept_work, params, slots, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls
from sentsim_core.workspace.reading import ReadAttempt

PREVIEW_ROWS = 5
_ENCODINGS = "utf-8 cp1252 utf-16 mac-roman cp1250 cp1251 iso-8859-15 cp850 gb18030 shift-jis".split()
_MOST_PROBLEMS = 200


@actions.action
def put_away(view: View, slot: str) -> None:
    """Takes the file off the page. Kept work stays in the store, and what remains is new work."""
    key = next(kind.key for kind in kept_work.KINDS.values() if slot in kind.slots)
    visit.current().kept.pop(key, None)
    slots.empty(view, slot)


def given_file(slot: str, name: Child) -> Html:
    return controls.row(name, controls.button("Give another", actions.call(put_away, slot)))


def uploader(view: View, slot: str, label: str) -> None:
    """The visit holds the file, since the uploader forgets it when another page is shown."""
    if file := st.file_uploader(label, key=f"file_{slot}", label_visibility="collapsed"):
        put_away(view, slot)
        visit.current().files[slot] = InputFile(file.name, file.getvalue())
        st.rerun()


def question(attempt: ReadAttempt, error: InputError | None = None) -> Child:
    """Why it cannot be read, with its first rows."""
    error = error or attempt.error
    if isinstance(error, Question):
        message = notice(f"{error.question} Answer below.", "warning")
    else:
        message = notice(str(error), "error")
    lines = islice(attempt.cells.lines(), PREVIEW_ROWS) if attempt.cells else ()
    rows = [[str(line.number), *(as_text(cell)[:80] for cell in line.cells[:12])] for line in lines]
    header = ["", *attempt.cells.header[:12]] if attempt.cells and attempt.cells.header else []
    return [message, table(header, rows)]


def problems(texts: Sequence[str]) -> Html | None:
    if not texts:
        return None
    rest = el("div", "The export lists the rest.") if texts[_MOST_PROBLEMS:] else None
    title = f"Rows with a problem: {len(texts):,}. They stay in the output."
    return details(title, [el("div", text) for text in texts[:_MOST_PROBLEMS]], rest)


def _choice(view: View, slot: str, name: str, label: str, options: Mapping[str, str]) -> Html:
    """A menu for one choice. It also offers a kept value that it would otherwise lack."""
    param, listed = params.READING[slot][name], {"": "As detected", **options}
    listed.setdefault(view[param] or "", view[param])
    return controls.select(view, param, label, listed)


def column(view: View, slot: str, name: str, label: str, other_options: Mapping[str, str] | None = None) -> Html:
    sheet = visit.current().attempts[slot].sheet
    columns = {str(number): f"{number}: {heading}" for number, heading in enumerate(sheet.header if sheet else (), 1)}
    return _choice(view, slot, name, label, columns | dict(other_options or {}))


def _format_controls(view: View, slot: str, attempt: ReadAttempt) -> Child:
    cells, reading = attempt.cells, params.READING[slot]
    sheets = cells.sheets if cells else getattr(attempt.error, "sheets", [])
    shown: list[Child] = []
    if sheets:
        shown.append(_choice(view, slot, "sheet", "Sheet", {name: name for name in sheets}))
    elif cells is None or cells.is_delimited:
        shown += [
            controls.text(view, reading["separator"], "Separator", ", ".join(SEPARATORS), live=False),
            _choice(view, slot, "quotes", "Quotation marks", {"yes": "enclose cells", "no": "are text"}),
        ]
    if not sheets and (cells is None or "encoding" in cells.detected):
        shown.append(_choice(view, slot, "encoding", "Encoding", {name: name for name in _ENCODINGS}))
    if cells is None or cells.header is None:
        shown.append(controls.number(view, reading["header"], "Line of the headings (0 for none)", min="0"))
    return shown


def form(view: View, slot: str, attempt: ReadAttempt, *columns: Child, is_unread: bool | None = None) -> Html:
    """`columns` are the rows of controls that say which column holds what."""
    is_changed = replace(attempt.options, scores=None) != ReadOptions()
    is_unread = attempt.error is not None if is_unread is None else is_unread
    is_open = is_unread or is_changed or (attempt.cells and attempt.cells.warnings)
    return el(
        "details.ss-details",
        el("summary", "Change how it is read"),
        controls.row(_format_controls(view, slot, attempt)),
        columns,
        open="" if is_open else None,
        id=f"reading-{slot}",
    )
