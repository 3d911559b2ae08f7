"""A table of shaded cells in two halves: where the meaning changes, and where it stays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sentsim_core.ui.draw.html import Child, Html, el, shade


class Half(NamedTuple):
    title: str
    columns: Sequence[str]
    dark_is_good: bool = False


class Cell(NamedTuple):
    text: str
    darkness: float


def halves(parts: Sequence[Half], rows: Mapping[str, Mapping[str, Cell]], look: str = "plain") -> Html:
    """`rows` has each row's cells by their column. The headings stand upright on a narrow screen."""
    parts = [half for half in parts if half.columns]
    gap = el("td.gap")

    def cell(half: Half, found: Cell) -> Html:
        style = shade(found.darkness, inverted_above=0.84)
        return el("td.ss-cell" if half.dark_is_good else "td.ss-cell.bad", found.text, style=style)

    def line(title: str, cells: Mapping[str, Cell]) -> Html:
        shaded: Child = [[gap, [cell(half, cells[column]) for column in half.columns]] for half in parts]
        return el("tr", el("th", title, scope="row"), shaded)

    titles = [[gap, el("th.half", half.title, colspan=str(len(half.columns)))] for half in parts]
    headings = [[gap, [el("th", el("span", column), scope="col") for column in half.columns]] for half in parts]
    head = el("thead", el("tr", el("td"), titles), el("tr.columns", el("td"), headings))
    body = el("tbody", [line(title, cells) for title, cells in rows.items()])
    return el("div.ss-scroll", el(f"table.ss-halves.{look}", head, body))
