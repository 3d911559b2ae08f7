"""The verdict on two texts, part by part and side by side."""

from collections.abc import Callable, Sequence

from sentsim_core.differences.result import KEPT, ONLY_AS_A_WHOLE, Diff, Part, Pieces
from sentsim_core.render.html import Html, Target, details, el, hint, link

Href = Callable[[Part], Target | None]
_SIGNS = {"kept": "=", "changed": "≠", "missing": "−", "added": "+"}
_MOST_SHOWN = 300


def _text(name: str, pieces: Pieces) -> Html:
    if not pieces:
        return el("div.ss-part-text.empty", el("b", name), "Nothing like it")
    marked = [el("mark.matters", text) if is_marked else text for text, is_marked in pieces]
    return el("div.ss-part-text", el("b", name), el("span", marked))


def row(
    status: str,
    sides: Sequence[Pieces] | str,
    kinds: str = "",
    target: Target | None = None,
    names: Sequence[str] = "AB",
) -> Html:
    """A part's sentences, side by side. A remark may stand in their place."""
    sign = el("div.ss-part-status", f"{_SIGNS[status]} {status}", el("small", kinds))
    texts = (
        el("div.ss-part-remark", f"{sides[0].upper()}{sides[1:]}.")
        if isinstance(sides, str)
        else list(map(_text, names, sides))
    )
    return link(f"a.ss-part.{status}", target, sign, texts) if target else el(f"div.ss-part.{status}", sign, texts)


def _row(verdict: Diff, part: Part, href: Href) -> Html:
    if part.is_whole:
        return row(part.status, ONLY_AS_A_WHOLE)
    kinds = dict.fromkeys(one.kind for one in part.differences if one.kind != "extra")
    sides = verdict.pieces(part, 0), verdict.pieces(part, 1)
    return row(part.status, sides, ", ".join(kinds), href(part) if part.a and part.b else None)


def side_by_side(verdict: Diff, href: Href = lambda part: None) -> Html:
    """The kept parts are folded away. `href` gives the link that opens a part as a pair."""
    kept = [part for part in verdict.parts if part.status == KEPT]
    others = [part for part in verdict.parts if part.status != KEPT]
    unshown = len(others) - _MOST_SHOWN
    return el(
        "div.ss-parts",
        el("div.ss-tally", f"Parts: {verdict.tally}"),
        [_row(verdict, part, href) for part in others[:_MOST_SHOWN]],
        hint(f"And {unshown:,} more. The command sentsim diff lists them all.") if unshown > 0 else None,
        details(f"Show the {len(kept):,} kept", [_row(verdict, part, href) for part in kept]) if kept else None,
    )
