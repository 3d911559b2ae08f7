"""What if B were a little different, and which words carry a score."""

import numpy as np
import pandas as pd

from sentsim_core.edits import what_if
from sentsim_core.edits.what_if import EDITS
from sentsim_core.render import charts, pictures, sentences
from sentsim_core.render.html import Html, chip, el, heading, hint, join, notice
from sentsim_core.render.pictures import Point
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.stats.metrics import is_similar
from sentsim_core.text import overrides
from sentsim_core.text.tagger import tag_all
from sentsim_core.ui import models, params
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, threshold

_STARTS = {"b": "Edit B", "a": "Edit a copy of A"}
_NO_EDIT = (
    "No edit is sure to keep this sentence grammatical. Try a plain statement, such as “The dog chased two cats.”"
)


def _movement(view: View, before: Comparison, after: Comparison) -> tuple[str, charts.Chart]:
    measures = [measure for measure in before.measures if measure.id in before.results and measure.id in after.results]
    frame = pd.DataFrame(
        {
            "row": [measure.title for measure in measures],
            "Before": [before.results[measure.id].score for measure in measures],
            "After": [after.results[measure.id].score for measure in measures],
        }
    )
    thresholds = np.array(list(map(threshold.policy(view, params.PAIR_THRESHOLD).untuned, measures)))
    still = ((frame["Before"] - frame["After"]).abs() < 0.005).sum()
    flipped = (is_similar(frame["Before"], thresholds) != is_similar(frame["After"], thresholds)).sum()
    chart = charts.before_and_after(
        "How every measure moved", frame.melt("row", var_name="who"), ("Before", "After"), "Score"
    )
    return f"Of {len(measures)} measures, {still} did not move and {flipped} changed their verdict.", chart


def _map(view: View, comparison: Comparison, side: int, offered: dict[str, str], chosen: str) -> Html:
    """The pair with all the edits, which are numbered from the nearest to the sentence that was edited."""
    texts = comparison.pair.texts
    vectors = np.array([one.vector for one in comparison.pair.encoder.encode([*texts, *offered.values()])])
    cosines = dict(zip(offered, (vectors[2:] @ vectors[side]).tolist(), strict=True))
    numbers = {name: str(number) for number, name in enumerate(sorted(offered, key=lambda one: -cosines[one]), 1)}
    points = [Point(text, name) for name, text in zip("AB", texts, strict=True)]
    for name, text in offered.items():
        look = "alike" if EDITS[name].harmless else "unlike"
        points.append(Point(text, numbers[name], look, view.link({params.EDIT: name}), name == chosen))
    key = [f"{number} {EDITS[name].title} ({cosines[name]:.2f})" for name, number in numbers.items()]
    other = f"{'BA'[side]} ({float(vectors[0] @ vectors[1]):.2f})"
    return join(
        heading("A map of the edits", "a square changes the meaning, and a blue circle keeps it"),
        pictures.map_of(points, vectors),
        hint(f"Cosines with {'AB'[side]}: {', '.join(key)}; {other}."),
    )


def edits(view: View, scorer: Scorer, comparison: Comparison) -> tuple[Html, charts.Chart | None]:
    """Tags that the user has fixed stay with their words."""
    side = "ab".index(view[params.EDIT_FROM])
    a, start = comparison.pair.a.text, comparison.pair.sides[side]
    starts = el(
        "div.ss-chips",
        [
            chip(view.link({params.EDIT_FROM: name}), title, name == view[params.EDIT_FROM])
            for name, title in _STARTS.items()
        ],
    )
    offered = what_if.edits(start.text)
    if not offered:
        return join(starts, notice(_NO_EDIT)), None
    chosen = controls.chosen_tab(view, params.EDIT, offered)
    edited = offered[chosen]

    tags = overrides.parse(view[params.TAGS])
    tags_after = overrides.carried(tags[side], start, tag_all([edited])[0])
    before = scorer.compare(a, start.text, tags_a=tags[0], tags_b=tags[side])
    after = scorer.compare(a, edited, tags_a=tags[0], tags_b=tags_after)
    moved, chart = _movement(view, before, after)

    keep = view.link(
        {params.B: edited, params.TAGS: overrides.write(tags[0], tags_after), params.IDF: view[params.IDF]}
    )
    chips = [chip(view.link({params.EDIT: name}), EDITS[name].title, name == chosen) for name in offered]
    meaning = "should keep" if EDITS[chosen].harmless else "changes"
    return join(
        starts,
        el("div.ss-chips.large.spaced", chips),
        el(
            "div.ss-line",
            el("span.ss-side", "B"),
            el("span", sentences.changed_words(start.text, edited), chip(keep, "Keep it")),
        ),
        notice(f"This edit {meaning} the meaning. {moved}", "answer"),
        _map(view, comparison, side, offered, chosen) if models.has_the_encoder() else None,
    ), chart
