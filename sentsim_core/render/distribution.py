"""The scores of similar and of dissimilar pairs, with a threshold to drag. The counts follow it in the browser."""

from collections.abc import Callable, Sequence

import numpy as np

from sentsim_core.evaluation import overview
from sentsim_core.evaluation.verdicts import Verdicts
from sentsim_core.render.html import Child, Html, Target, el, link
from sentsim_core.scoring.run import Run
from sentsim_core.stats.metrics import Confusion

Following = Callable[[Callable[[Confusion], str]], Html]
"""Makes a text about the counts follow the threshold."""
_HEIGHT = 100
_CELLS = {"tp": "accepted", "fn": "missed", "fp": "accepted", "tn": "turned down"}


def bars(scored: Run, measure: str) -> list[Html]:
    """Similar pairs stand up and dissimilar ones hang down, in a box of `overview.BINS` by 100."""
    similar, dissimilar = np.split(overview.distribution(scored, measure)["pairs"].to_numpy(), 2)
    unit = (_HEIGHT - 2) / (similar.max() + dissimilar.max())
    axis = similar.max() * unit + 1

    def rectangle(look: str, band: int, top: float, pairs: int) -> Html:
        return el(f"rect.{look}", x=f"{band + 0.06}", width=".88", y=f"{top:.1f}", height=f"{pairs * unit:.1f}")

    standing = [rectangle("right", band, axis - 0.7 - pairs * unit, pairs) for band, pairs in enumerate(similar)]
    return standing + [rectangle("wrong", band, axis + 0.7, pairs) for band, pairs in enumerate(dissimilar)]


def drawing(look: str, shapes: Child) -> Html:
    box = f"0 0 {overview.BINS} {_HEIGHT}"
    return el(f"svg.{look}", shapes, viewBox=box, preserveAspectRatio="none", aria_hidden="true")


def distribution(
    scored: Run,
    name: str,
    verdicts: Verdicts,
    *,
    act: str | None = None,
    href: Callable[[str], Target | None] = lambda cell: None,
    chosen: str = "",
    more: Callable[[Following], Child] = lambda following: None,
) -> Html:
    """With an `act`, even an empty one, the threshold can be dragged. `href` gives the link to a cell's pairs.

    `more` gives what stands beneath.
    """
    measure, threshold = scored.measures[name], verdicts.threshold
    scale = measure.scale
    steps = overview.counts_by_threshold(scored, name) if act is not None else {}

    def stepped(tag: str, now: str, texts: Sequence[str]) -> Html:
        return el(tag, now, data_steps="|".join(texts) or None)

    def following(text: Callable[[Confusion], str]) -> Html:
        return stepped("span", text(verdicts.counts), [text(counts) for counts in steps.values()])

    def count(cell: str) -> Html:
        number = following(lambda counts: f"{getattr(counts, cell):,}")
        look, current = "a.wrong" if cell in ("fp", "fn") else "a", "true" if cell == chosen else None
        return link(look, href(cell), el("b", number), f" {_CELLS[cell]}", data_kind=cell, aria_current=current)

    limits = {"min": f"{scale.low}", "max": f"{scale.high}", "step": f"{scale.step}", "value": f"{threshold}"}
    sends = {"data_act": act, "data_value": f"{threshold}", "data_live": "", "data_bound": ""} if act else {}
    slider = el("input", type="range", aria_label=f"{measure.title}: similar {scale.past}", **limits, **sends)
    shapes = bars(scored, name)
    plot = [
        drawing("all", shapes),
        drawing("accepted.lower" if scale.lower_is_similar else "accepted", shapes),
        el("i.cut"),
        stepped("span.handle", f"{threshold:g}", [f"{step:g}" for step in steps]),
        slider if steps else None,
    ]
    return el(
        "div.ss-spread",
        el("p", el("b", "Labelled similar: "), count("tp"), ", ", count("fn")),
        el("div.plot", plot),
        el("div.ss-ends", el("span", f"{scale.low:g}"), el("span", "score"), el("span", f"{scale.high:g}")),
        el("p", el("b", "Labelled different: "), count("fp"), ", ", count("tn")),
        more(following),
        data_picture="",
        style=f"--at:{min(1, max(0, scale.share(threshold))):.4f}",
    )
