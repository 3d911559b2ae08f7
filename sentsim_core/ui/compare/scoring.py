"""One pair's scores. The quick ones are drawn at once, and a job gives those that need the entailment model."""

from collections.abc import Mapping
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


def _verdict_without_the_model(comparison: Comparison) -> Diff | None:
    return texts.judge(comparison.pair, "the entailment model is not here yet") if models.has_the_encoder() else None


def scored(view: View, scorer: Scorer, own_scores: Mapping[str, float]) -> tuple[Scored, Job[Scored] | None]:
    """The scores that are ready, and the job that is working on the rest."""
    this, (tags_a, tags_b) = visit.current(), tag_editor.usable_tags(view)
    begin = partial(scorer.begin, view[params.A], view[params.B], tags_a=tags_a, tags_b=tags_b, own_scores=own_scores)
    implied_sides = [1] * pair_input.is_directed(view)
    ids = [measure.id for measure in scorer.measures]
    asked = repr((this.id, scorer.signature, ids, begin.args, begin.keywords, implied_sides))
    if this.compared is None or this.compared[0] != asked:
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

    if not so_far.is_complete:
        # Two sentences never wait behind two paragraphs.
        lane = "sentences" if texts.has_one_sentence_each(so_far.comparison.pair) else "paragraphs"
        job = work.start("Reading", PURPOSE, asked, complete, lane)
        if not job.outcome.done():
            return so_far, job
        work.discard(PURPOSE)
        this.compared = asked, job.outcome.result()
    ready: Scored = this.compared[1]
    if ready.comparison.failures:  # They are tried again on the next click.
        this.compared = None
    return ready, None
