"""HTML in which every string is text, unless it was made here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Union
from urllib.parse import urlencode


class Html(str):
    """Markup that is safe to show."""


Child = Union[str, None, Iterable["Child"]]  # noqa: UP007 (a forward reference cannot stand in a | union)


def join(*children: Child) -> Html:
    return Html("".join([
        child if isinstance(child, Html) else escape(child) if isinstance(child, str) else join(*child)
        for child in children
        if child is not None
    ]))  # fmt: skip


def el(tag: str, *children: Child, **attributes: str | None) -> Html:
    """An element. `tag` may carry classes, as in "span.chip.strong"; `data_x` stands for `data-x`."""
    name, *classes = tag.split(".")
    written = f' class="{" ".join(classes)}"' if classes else ""
    for key, value in attributes.items():
        if value is not None:
            written += f' {key.replace("_", "-")}="{escape(value)}"'
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def address(page: str, values: Mapping[str, str]) -> str:
    """A link to one of our pages, relative so that it holds behind a proxy."""
    return f"./{page}?{urlencode(values, errors='replace')}"


def link(tag: str, href: str | None, *children: Child, **attributes: str | None) -> Html:
    """A link within the app, or the same content without one."""
    if href is None:
        return el(f"span{tag.removeprefix('a')}", *children, **attributes)
    return el(tag, *children, href=href, **attributes)


def notice(text: str, kind: str = "note") -> Html:
    """A "note", a "warning", an "error", or the "answer" that a page leads with."""
    return el(f"div.ss-notice.{kind}", text, role="alert" if kind == "error" else None)


def heading(text: str, hint: str | None = None) -> Html:
    return el("div.ss-heading", el("b", text), el("span.ss-muted", hint) if hint else None)


def bar(share: float, kind: str = "on", mark: float | None = None) -> Html:
    """A bar filled to `share`, with a tick at `mark`."""
    tick = None if mark is None else el("i.tick", style=f"left:{mark:.1%}")
    return el("span.ss-bar", el(f"i.fill.{kind}", style=f"width:{max(0.0, min(1.0, share)):.1%}"), tick)


def shade(value: float) -> str:
    """The style of a cell that is darker for a higher value from 0 to 1."""
    return f"--v:{value:.2f}" + (";color:var(--ss-on-blue)" if value > 0.72 else "")


def table(headings: Sequence[str], rows: Iterable[Sequence[Child]], numeric: Sequence[int] = ()) -> Html:
    def cells(tag: str, row: Sequence[Child]) -> Html:
        return el("tr", [el(f"{tag}.num" if at in numeric else tag, cell) for at, cell in enumerate(row)])

    body = el("tbody", [cells("td", row) for row in rows])
    return el("div.ss-scroll", el("table.ss-table", el("thead", cells("th", headings)), body))


def details(summary: str, *children: Child) -> Html:
    return el("details.ss-details", el("summary", summary), *children)
