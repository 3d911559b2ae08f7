"""`sentsim score`: a file in, and the same file with scores out. It streams, so it has no limit on rows."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import flags, refuse_unused, say_detected
from sentsim_core.exceptions import InputError
from sentsim_core.progress import Progress

if TYPE_CHECKING:
    from sentsim_core.datasets.pair_file import PairFile
    from sentsim_core.scoring.scorer import Scorer


def _added_cells(
    file: "PairFile", scorer: "Scorer", thresholds: list[float], jobs: int, progress: Progress
) -> Iterator[list[Any]]:
    from sentsim_core.tables.writing import score_cells

    total, rows, done, unscored = sum(1 for _ in file.rows()), file.rows(), 0, 0
    failed: set[str] = set()
    own_scores = map(file.own_scores, file.rows()) if file.score_columns else None
    for batch in scorer.stream(file.pairs(), jobs, own_scores):
        terminal.say(*{message: None for name, message in batch.failures.items() if name not in failed})
        failed |= batch.failures.keys()
        for numbers, row in zip(batch.scores.tolist(), rows, strict=False):
            unscored += bool(row.problem)
            terminal.say(*file.problems(row))
            scores = list(score_cells(numbers))
            verdicts = [
                "" if score is None else "similar" if measure.scale.is_similar(score, cut) else "not similar"
                for measure, score, cut in zip(scorer.measures, scores, thresholds, strict=False)
            ]
            new = [score for measure, score in zip(scorer.measures, scores, strict=True) if not measure.is_a_column]
            yield [*new, *verdicts]
        done += len(batch.scores)
        progress(done / total, f"Scored {done:,} of {total:,} rows")
    terminal.say(f"{total - unscored:,} of {total:,} rows scored. Signature: {scorer.signature}")


def score(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="CSV, TSV, Excel, JSON, JSON Lines or Parquet.")],
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    out: options.Out = None,
    threshold: Annotated[
        str | None, typer.Option(metavar="X|default", help="Add a verdict column for each measure.")
    ] = None,
    raw: options.Raw = False,
    jobs: options.Jobs = 1,
) -> None:
    """Score every row of a file."""
    from sentsim_core.corpus.corpus import Corpus
    from sentsim_core.datasets import lookup
    from sentsim_core.datasets.pair_file import open_pairs
    from sentsim_core.evaluation.advice import CHECKED_PAIRS, weaknesses
    from sentsim_core.scoring import long_pairs
    from sentsim_core.scoring.scorer import Scorer
    from sentsim_core.scoring.workers import in_batches
    from sentsim_core.tables.inputs import ReadOptions

    settings, known = options.settings_from(preset, change), options.known_measures(context)
    output.check_for_rows([out], file)
    reading = flags(context)
    reading["scores"] = reading["scores"] or lookup.guarded_columns(known, measure)
    pairs = open_pairs(file, ReadOptions(**reading))
    known = known.plus(pairs.own_measure(name, scores) for name, scores in pairs.own_columns().items())
    chosen = Scorer(settings, measures=lookup.measures_for(known, measure))
    policy = options.policy_from(known, threshold, "accuracy", chosen.measures)
    if policy.tuned:
        raise InputError(
            "Tuning needs labels. Find a threshold with sentsim evaluate FILE --threshold tuned, and give it here."
        )
    if threshold and (unset := [one.id for one in chosen.measures if policy.is_tuned_for(one)]):
        terminal.say(f"Your scores have no default threshold, so {unset[0]} is cut at the middle of its range.")
    thresholds = [policy.untuned(one) for one in chosen.measures if threshold]
    refuse_unused(flags(context), pairs.detected())
    say_detected(pairs.detected(), pairs.sheet.cells.warnings)
    terminal.get_ready(chosen)
    scorer = Scorer(chosen.settings, measures=chosen.measures, corpus=Corpus.of(pairs.pairs, Path(file).name))
    headings = [one.id for one in scorer.measures if not one.is_a_column]
    headings += [f"{one.id}_verdict" for one in scorer.measures if threshold]
    with terminal.progress() as progress:
        rows = pairs.sheet.with_columns(headings, _added_cells(pairs, scorer, thresholds, jobs, progress))
        about = {"Signature": scorer.signature}
        output.write_rows(out, rows, about, raw=raw, from_text=pairs.sheet.cells.is_delimited)
    # The workers have the tagger loaded already, and this process may not.
    check = partial(weaknesses, uses_tags=scorer.uses_tags)
    first = islice(pairs.pairs(), CHECKED_PAIRS)
    terminal.say(*(text for found in in_batches(check, first, CHECKED_PAIRS, jobs) for text in found))
    terminal.say(*scorer.warnings, *long_pairs.warnings(scorer, pairs.pairs()))
