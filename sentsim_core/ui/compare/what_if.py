"""What if B were a little different."""

import math
from collections.abc import Mapping

from sentsim_core.edits import what_if
from sentsim_core.edits.what_if import EDITS
from sentsim_core.measures.definition import Measure
from sentsim_core.render import charts, figures, sentences
from sentsim_core.render.html import Html, el, hint, join, notice, text_link
from sentsim_core.render.score_line import Spot, lower_end, score_line
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.stats.metrics import is_similar
from sentsim_core.text import overrides
from sentsim_core.text.tagger import tag_all
from sentsim_core.ui import params
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, threshold

_STARTS = {"b": "Edit B", "a": "Edit a copy of A"}
_NO_EDIT = (
    "No edit is sure to keep this sentence grammatical. Try a plain statement, such as “The dog chased two cats.”"
)


def _movement(view: View, before: Comparison, after: Comparison) -> str:
    policy = threshold.policy(view, params.PAIR_THRESHOLD)
    both = [(was, after.results[name]) for name, was in before.results.items() if name in after.results]
    moves = [(was.score, now.score, policy.untuned(was.measure)) for was, now in both if not was.is_absent]
    still = sum(abs(was - now) < 0.005 for was, now, _ in moves)
    flipped = sum(is_similar(was, cut) != is_similar(now, cut) for was, now, cut in moves)
    return f"Of {len(moves)} measures, {still} did not move and {flipped} changed their verdict."


def _line(view: View, scorer: Scorer, a: str, versions: Mapping[str, str], chosen: str) -> Html:
    """A's score against each version of the other sentence. The one without a name is not edited."""
    (measure,) = scorer.measures
    tags_a, tags_start = overrides.parse(view[params.TAGS])[0], overrides.parse(view[params.TAGS])[_side(view)]
    start, *_ = tagged = tag_all(list(versions.values()))
    spots = []
    for (name, text), sentence in zip(versions.items(), tagged, strict=True):
        tags = overrides.carried(tags_start, start, sentence)
        score = scorer.compare(a, text, tags_a=tags_a, tags_b=tags).scores.get(measure.id, math.nan)
        if name:
            look = "right" if EDITS[name].harmless else "wrong"
            spots.append(Spot(EDITS[name].title, score, look, view.link({params.EDIT: name})))
        else:
            spots.append(Spot("Unedited", score))
    return score_line(measure.title, spots, list(versions).index(chosen), lower_end(spots))


def _side(view: View) -> int:
    return "ab".index(view[params.EDIT_FROM])


def edits(view: View, scorer: Scorer, comparison: Comparison, measure: Measure) -> tuple[Html, charts.Chart | None]:
    """Tags that the user has fixed stay with their words."""
    side = _side(view)
    a, start = comparison.pair.a.text, comparison.pair.sides[side]
    starts = el(
        "div.ss-links",
        [
            text_link(view.link({params.EDIT_FROM: name}), title, name == view[params.EDIT_FROM])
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

    keep = view.link(
        {params.B: edited, params.TAGS: overrides.write(tags[0], tags_after), params.IDF: view[params.IDF]}
    )
    meaning = "should keep" if EDITS[chosen].harmless else "changes"
    drawn = comparison.results[params.MEASURE.default].measure if measure.own_score else measure
    return join(
        starts,
        el("div.size-lead", sentences.line(0, a), sentences.line(1, sentences.changed_words(start.text, edited))),
        _line(view, scorer.only([drawn]), a, {"": start.text, **offered}, chosen),
        hint(
            "Click an edit, or another measure in the list. A square changes the meaning, and a blue circle keeps it."
        ),
        el("p.spaced", f"This edit {meaning} the meaning. {_movement(view, before, after)}"),
        controls.button("Keep it as B", keep.act, data_derived=""),
    ), figures.of_movement(before, after)
