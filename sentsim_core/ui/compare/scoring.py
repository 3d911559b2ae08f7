"""One pair's scores. The quick ones are drawn at once, and a job gives those that need the entailment model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sentsim_core.differences import texts
from sentsim_core.differences.result import Diff
from sentsim_core.measures.meaning import MEANING
from sentsim_core.scoring.comparison import Comparison, verdict_on
from sentsim_core.scoring.jobs import Job
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import models, params, visit, work
from sentsim_core.ui.compare import pair_input, tag_editor
from sentsim_core.ui.view import View

PURPOSE = ("pair",)


class Scored(NamedTuple):
    comparison: Comparison
    verdict: Diff | None
    """None while the model is reading, or without the encoder."""
    is_complete: bool


class SoFar(NamedTuple):
    scored: Scored
    reading: Callable[[], Job[Scored]] | None = None
    """Starts or joins the job that gives the rest. Begun before the page is drawn, it would hold the page up."""
    is_news: bool = False
    """Whether the visitor has not seen these scores yet."""


def _verdict_without_the_model(comparison: Comparison) -> Diff | None:
    return texts.judge(comparison.pair, "the entailment model is not here yet") if models.has_the_encoder() else None


def scored(view: View, scorer: Scorer, own_scores: Mapping[str, float]) -> SoFar:
    this, (tags_a, tags_b) = visit.current(), tag_editor.usable_tags(view)
    begin = partial(scorer.begin, view[params.A], view[params.B], tags_a=tags_a, tags_b=tags_b, own_scores=own_scores)
    implied_sides = [1] * pair_input.is_directed(view)
    ids = [measure.id for measure in scorer.measures]
    asked = repr((this.id, scorer.signature, ids, begin.args, begin.keywords, implied_sides))
    if is_new := this.compared is None or this.compared[0] != asked:
        work.discard(PURPOSE)
        quick = scorer.only(measure for measure in scorer.measures if "entailment" not in measure.needs)
        comparison = quick.completed(begin())
        verdict = None if MEANING in scorer.measures else _verdict_without_the_model(comparison)
        this.compared = asked, Scored(comparison, verdict, is_complete=not scorer.entailment_models)
    so_far: Scored = this.compared[1]

    def complete(runner: Runner) -> Scored:
        """On a pair of its own, since the page goes on reading the other."""
        pair, verdict = begin().pair, so_far.verdict
        if MEANING in scorer.measures:
            verdict = verdict_on(pair, runner.progress, implied_sides)
        return Scored(scorer.completed(replace(so_far.comparison, pair=pair)), verdict, is_complete=True)

    if so_far.is_complete:
        ready = so_far
    else:
        # Two sentences never wait behind two paragraphs.
        lane = "sentences" if texts.has_one_sentence_each(so_far.comparison.pair) else "paragraphs"
        reading = partial(work.start, "Reading", PURPOSE, asked, complete, lane)
        if is_new or not (job := reading()).outcome.done():
            return SoFar(so_far, reading, is_new)
        work.discard(PURPOSE)
        ready = job.outcome.result()
    if ready.comparison.failures:  # They are tried again on the next click.
        this.compared = None
        return SoFar(ready)
    this.compared = asked, ready
    return SoFar(ready, is_news=is_new or ready is not so_far)
