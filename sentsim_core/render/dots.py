"""Every measure as a dot in its family's row."""

from collections.abc import Sequence
from itertools import accumulate

from sentsim_core.render.html import Child, Html, el, link
from sentsim_core.render.scoreboard import Href, ScoreRow, by_family, finding

_DIAMETER = 13
_TRACKS = {"": 420, "narrow-": 190}
"""The least width in pixels of each track that pictures.css has, by the prefix of its variables."""


def places(shares: Sequence[float], width: int) -> list[tuple[float, int]]:
    """A place on the track and a lane for each of the rising `shares`, so that no dot touches another.

    Crowded dots zigzag between two lanes, and are moved apart no further than that needs.
    """
    gap = _DIAMETER / width / 2
    pushed_up = accumulate(shares, lambda before, share: max(share, before + gap))
    pushed_down = list(accumulate(reversed(shares), lambda after, share: min(share, after - gap)))[::-1]
    moved = [(up + down) / 2 for up, down in zip(pushed_up, pushed_down, strict=True)]
    is_crowded = [sum(abs(other - place) < 2 * gap for other in moved) > 1 for place in moved]
    return [(place, (-1) ** at if is_crowded[at] else 0) for at, place in enumerate(moved)]


def _look(reading: ScoreRow) -> str:
    shape = {True: "similar", False: "dissimilar", None: "absent"}[reading.says_similar]
    return f"ss-dot.{shape}.{reading.standing}"


def _track(members: Sequence[ScoreRow], href: Href) -> Html:
    rising = sorted(members, key=lambda one: one.measure.scale.share(one.score))
    shares = [one.measure.scale.share(one.score) for one in rising]
    placed = {prefix: places(shares, width) for prefix, width in _TRACKS.items()}

    def dot(at: int, reading: ScoreRow) -> Html:
        name = f"{reading.measure.title}: {reading.said}"
        style = "".join(f"--{prefix}x:{its[at][0]:.4f};--{prefix}y:{its[at][1]};" for prefix, its in placed.items())
        target = href(reading.measure)
        role = None if target else "img"
        return link(
            f"a.{_look(reading)}", target, style=style, aria_label=name, data_tip=name, data_opens="detail", role=role
        )

    return el("div.ss-track", [dot(*one) for one in enumerate(rising)])


def dots(listed: Sequence[ScoreRow], href: Href = lambda measure: None, more: Child = None) -> Html:
    """With the finding as its heading. `more` follows the legend."""
    before, count, after = finding(listed)
    colour = "wrong" if any(one.standing == "wrong" for one in listed) else "unsure"
    similar, dissimilar = (
        el(f"i.{_look(listed[0]._replace(says_similar=says))}", aria_hidden="true") for says in (True, False)
    )
    has_absent = any(reading.says_similar is None for reading in listed)
    absent = [el("i.ss-dot.absent.unsure", aria_hidden="true"), " nothing to compare. "] if has_absent else None
    rows = [[el("span", name), _track(members, href)] for name, members in by_family(listed).items()]
    return el(
        "div",
        el("h2.ss-title", el("b", before, el(f"span.{colour}", count), after)),
        el("p.ss-muted", similar, " says similar\u2003", dissimilar, " does not, by its own threshold. ", absent, more),
        el("div.ss-dots", rows, el("div.ss-ends", el("span", "0, unlike"), el("span", "1, alike"))),
    )
