"""HTML in which every string is text, unless it was made here."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import NamedTuple, Union


class Html(str):
    """Markup that is safe to show."""


Child = Union[str, None, Iterable["Child"]]  # noqa: UP007 (a forward reference cannot stand in a | union)


def _markup(child: Child) -> str:
    if isinstance(child, Html):
        return child
    if child is None:
        return ""
    return escape(child) if isinstance(child, str) else "".join(map(_markup, child))


def join(*children: Child) -> Html:
    return Html(_markup(children))


@lru_cache(maxsize=1000)
def _name_and_classes(tag: str) -> tuple[str, str]:
    name, *classes = tag.split(".")
    return name, f' class="{" ".join(classes)}"' if classes else ""


def el(tag: str, *children: Child, **attributes: str | None) -> Html:
    """An element. `tag` may carry classes, as in "span.ss-bar.steps"; `data_x` stands for `data-x`."""
    name, written = _name_and_classes(tag)
    for key, value in attributes.items():
        if value is not None:
            written += f' {key.replace("_", "-")}="{escape(value)}"'
    if name in ("input", "img"):
        return Html(f"<{name}{written}>")
    return Html(f"<{name}{written}>{''.join(map(_markup, children))}</{name}>")


class Target(NamedTuple):
    """Where a link leads: its address, and the act that a plain click sends in its place."""

    href: str
    act: str


def link(tag: str, target: Target | None, *children: Child, **attributes: str | None) -> Html:
    """A link within the app, or the same content without one."""
    if target is None:
        return el(f"span{tag.removeprefix('a')}", *children, **attributes)
    return el(tag, *children, href=target.href, data_act=target.act or None, **attributes)


def text_link(target: Target, text: Child, chosen: bool = False, **attributes: str | None) -> Html:
    return link("a.ss-link", target, text, aria_current="true" if chosen else None, **attributes)


def hint(text: str) -> Html:
    return el("div.ss-muted", text)


def headline(*children: Child) -> Html:
    """The finding that a page leads with. A page has one."""
    return el("h1", children)


def card(*children: Child, **attributes: str | None) -> Html:
    return el("section.ss-card", children, **attributes)


def progress(done: float, text: str) -> Html:
    return el("label.ss-progress", el("progress", value=f"{min(1.0, done):.3f}"), el("span", text))


def notice(text: str, kind: str = "note") -> Html:
    """A "note", a "warning", an "error", or the "answer" that a page leads with."""
    return el(f"div.ss-notice.{kind}", text, role="alert" if kind == "error" else None)


def heading(text: str, aside: str | None = None) -> Html:
    return el("h2.ss-heading", text, el("span.ss-muted", aside) if aside else None)


def bar(share: float, kind: str = "on", mark: float | None = None) -> Html:
    """A bar filled to `share`, with a tick at `mark`."""
    tick = None if mark is None else el("i.tick", style=f"left:{mark:.1%}")
    return el("span.ss-bar", el(f"i.fill.{kind}", style=f"width:{max(0.0, min(1.0, share)):.1%}"), tick)


def shade(value: float) -> str:
    """The style of a cell that has more colour for a higher value from 0 to 1."""
    return f"--v:{value:.2f}"


def table(
    headings: Sequence[Child],
    rows: Iterable[Sequence[Child]],
    numeric: Sequence[int] = (),
    look: str = "plain",
    sorted_by: int | None = None,
) -> Html:
    """A table. On a narrow screen, the `look` "reasons" puts each row's last cell on a line of its own."""

    def cells(tag: str, row: Sequence[Child]) -> Html:
        tags = [tag + ".num" * (at in numeric) + ".sorted" * (at == sorted_by) for at in range(len(row))]
        return el("tr", map(el, tags, row))

    body = el("tbody", [cells("td", row) for row in rows])
    return scrolling(el(f"table.ss-table.{look}", el("thead", cells("th", headings)), body))


def scrolling(content: Child) -> Html:
    """A box that scrolls sideways, by the keyboard too."""
    return el("div.ss-scroll", content, tabindex="0")


def details(summary: str, *children: Child, is_open: bool = False) -> Html:
    return el("details.ss-details", el("summary", summary), *children, open="" if is_open else None)


@cache
def asset(name: str) -> Html:
    return Html((Path(__file__).parent / "assets" / name).read_text(encoding="utf-8"))


def stylesheet(*more: str) -> Html:
    return join(map(asset, ("style.css", "pictures.css", "working.css", "lessons.css", *more)))
