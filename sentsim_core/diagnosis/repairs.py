"""Testing the blame: a pair is scored again with the blamed words taken out, or made the same."""

import math
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.causes import Cause
from sentsim_core.exceptions import InputError
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.tables import labels
from sentsim_core.tables.sheet import named_rows

NEXT_STEP = "Fill in your model's score for each pair, and give the file back."
_DEBRIS = re.compile(r"(?:[\s,;:]|--)+(?=[.!?,;:]|$)|^[\s,;:]+")


class Rescored(NamedTuple):
    """A pair's scores after a repair. NaN where there is none."""

    repaired: float
    at_random: float
    """With as many other words taken out."""


def _tidied(text: str) -> str:
    return " ".join(_DEBRIS.sub("", text).split())


def repaired(cause: Cause) -> tuple[str, str]:
    """The pair without its difference: B gets A's words where both are blamed, and what only one side has is cut."""
    a = "".join(text for text, blame in cause.pieces(0) if not blame or all(blame))
    b = "".join((cause.said(blame)[0] if all(blame) else "") if blame else text for text, blame in cause.pieces(1))
    return _tidied(a), _tidied(b)


def at_random(cause: Cause) -> tuple[str, str]:
    """Each side loses as many words as are blamed in it, drawn from the others."""
    draw = random.Random("\n".join(cause.texts))

    def shortened(side: int) -> str:
        words = [(word, bool(blame)) for text, blame in cause.pieces(side) for word in re.findall(r"\s*\S+|\s+", text)]
        counted = [at for at, (word, _) in enumerate(words) if any(map(str.isalnum, word))]
        others = [at for at in counted if not words[at][1]]
        gone = draw.sample(others, min(len(others), len(counted) - len(others)))
        return _tidied("".join(" " if at in gone else word for at, (word, _) in enumerate(words)))

    return shortened(0), shortened(1)


def _versions(analysis: Analysis, cases: Sequence[int], of: str) -> dict[tuple[int, str], tuple[str, str]]:
    """Both versions of each explained case in which words are blamed."""
    causes = {case: cause for case in sorted(cases) if (cause := analysis.cause(case, {}, of)) and cause.blamed}
    return {(case, make.__name__): make(cause) for case, cause in causes.items() for make in (repaired, at_random)}


def rescored(analysis: Analysis, cases: Sequence[int], of: str = "", runner: Runner = QUIET) -> dict[int, Rescored]:
    """For a measure that needs the user's own scores, it has just those that they have given back."""
    versions, measure, scored = _versions(analysis, cases, of), analysis.definition, analysis.scored
    if measure.own_score or not versions:
        scores = [
            analysis.repair_scores.get((measure.id, analysis.example(case).id, name), math.nan)
            for case, name in versions
        ]
    else:
        examples = tuple(Example(str(number), *pair) for number, pair in enumerate(versions.values()))
        pairs = Dataset("repaired", "the repaired pairs", examples, may_be_stored=scored.dataset.may_be_stored)
        run = runner.run(pairs, scored.scorer.settings, [measure], scored.scorer.corpus)
        scores = run.scores[measure.id].tolist() if measure.id in run.scores else [math.nan] * len(versions)
    by_version = dict(zip(versions, scores, strict=True))
    return {case: Rescored(*(by_version.get((case, name), math.nan) for name in Rescored._fields)) for case in cases}


def to_score(analyses: Sequence[Analysis], wrong: str, runner: Runner = QUIET) -> Iterator[list[Any]]:
    """The rows of a file for the user's own models to score, with an empty column for each."""
    first, cases = analyses[0], analyses[0].exposed(wrong)
    first.explain(cases, runner, "dissimilar" if wrong == "fp" else "similar", wrong)
    columns = [one.measure for one in analyses]
    rows = [
        [first.example(case).id, name, *pair] + [None] * len(columns)
        for (case, name), pair in _versions(first, cases, wrong).items()
    ]
    return iter([["id", "version", "a", "b", *columns], *rows])


def read_scores(source: Any, measures: Sequence[str]) -> Mapping[tuple[str, str, str], float]:
    """The user's scores in the file of `to_score`, once they have filled it in."""
    scores = {}
    for place, row in named_rows(source, ["id", "version", *measures]):
        for measure in (measure for measure in measures if row[measure]):
            if (score := labels.number(row[measure].lower())) is None:
                raise InputError(
                    f"{place} has “{row[measure][:30]}” under {measure}. Write a number, or leave it blank."
                )
            scores[measure, row["id"], row["version"]] = score
    if not scores:
        raise InputError(f"The file has no score under {' or '.join(measures)}. {NEXT_STEP}")
    return scores
