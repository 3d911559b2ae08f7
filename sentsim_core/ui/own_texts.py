"""The visitor's own sentences on Compare. The address names their rows, so that no text enters the history."""

from sentsim_core.lists.text_list import TextList
from sentsim_core.ui import data, params, slots, visit
from sentsim_core.ui.view import Changes, View


def of_pair(row: int) -> Changes:
    """Puts a row of the visitor's file on Compare."""
    return {params.A_ROW: f"a-{row + 1}", params.B_ROW: f"b-{row + 1}"}


def _list_in(view: View, slot: str) -> TextList | None:
    attempt = slots.read(view, slot) if slot in params.LIST_SLOTS else None
    return attempt.listed if attempt else None


def of_lists(view: View, a: str, b: str) -> Changes:
    """Puts two texts of the visitor's lists on Compare."""
    lists = {slot: listed for slot in params.LIST_SLOTS if (listed := _list_in(view, slot))}

    def place(text: str) -> str:
        return next(f"{slot}-{listed.rows_of[text] + 1}" for slot, listed in lists.items() if text in listed.rows_of)

    return {params.A_ROW: place(a), params.B_ROW: place(b)}


def rows(view: View) -> tuple[str, str]:
    return view[params.A_ROW], view[params.B_ROW]


def _text(view: View, place: str) -> str | None:
    source, _, number = place.partition("-")
    row = int(number[:9]) - 1 if number.isdecimal() else -1
    project = visit.current().project
    if source in ("a", "b") and project and 0 <= row < len(project.as_read):
        example = project.as_read.examples[row]
        return example.a if source == "a" else example.b
    listed = _list_in(view, source)
    return listed.texts[row] if listed and 0 <= row < len(listed.texts) else None


def fill_in(view: View) -> None:
    """Give A and B the texts of the rows that the view names."""
    for sentence, row in ((params.A, params.A_ROW), (params.B, params.B_ROW)):
        if view[row]:
            text = _text(view, view[row])
            view.put({sentence: text})
            if text is None:
                view.put({row: None})
                view.report(data.FILE_IS_GONE)


def clear(view: View, *sources: str) -> None:
    """Take the pair off Compare if it came from one of these: a side of the file, or a list."""
    if any(place.partition("-")[0] in sources for place in rows(view)):
        view.put(dict.fromkeys((params.A, params.B, params.A_ROW, params.B_ROW, params.TAGS)))
