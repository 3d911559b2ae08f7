"""The verdict on two texts, part by part and side by side."""

from collections.abc import Callable

from sentsim_core.differences.result import KEPT, Diff, Part
from sentsim_core.render.html import Child, Html, Target, details, el, hint, link

Href = Callable[[Part], Target | None]
_SIGNS = {"kept": "=", "changed": "≠", "missing": "−", "added": "+"}
_MOST_SHOWN = 300


def _text(found: Diff, part: Part, side: int) -> Html:
    """A part's sentences of one text, with the words that matter marked."""
    whole, name = found.sentences[side], "AB"[side]
    if not part.stretches[side]:
        return el("div.ss-part-text.empty", el("b", name), f"Not in {name}")
    tokens = [whole.tokens[at] for at in sorted({at for one in part.differences for at in one.positions(side)})]
    shown: list[Child] = []
    for start, end in part.stretches[side]:
        reached = start
        for token in (one for one in tokens if start <= one.start < end and part.a and part.b):
            shown += [whole.text[reached : token.start], el("mark.matters", token.text)]
            reached = token.start + len(token.text)
        shown += [whole.text[reached:end], " "]
    return el("div.ss-part-text", el("b", name), el("span", shown))


def _row(found: Diff, part: Part, href: Href) -> Html:
    kinds = dict.fromkeys(one.kind for one in part.differences if one.kind != "extra")
    status = el("div.ss-part-status", f"{_SIGNS[part.status]} {part.status}", el("small", ", ".join(kinds)))
    cells = status, _text(found, part, 0), _text(found, part, 1)
    target = href(part) if part.a and part.b else None
    return link(f"a.ss-part.{part.status}", target, cells) if target else el(f"div.ss-part.{part.status}", cells)


def side_by_side(found: Diff, href: Href = lambda part: None) -> Html:
    """The kept parts are folded away. `href` gives the link that opens a part as a pair."""
    kept = [part for part in found.parts if part.status == KEPT]
    others = [part for part in found.parts if part.status != KEPT]
    unshown = len(others) - _MOST_SHOWN
    return el(
        "div.ss-parts",
        el("div.ss-tally", f"Parts: {found.tally}"),
        [_row(found, part, href) for part in others[:_MOST_SHOWN]],
        hint(f"And {unshown:,} more. The command sentsim diff lists them all.") if unshown > 0 else None,
        details(f"Show the {len(kept):,} kept", [_row(found, part, href) for part in kept]) if kept else None,
    )
