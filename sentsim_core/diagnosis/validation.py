"""Letting people check the causes: a blind sample, and how far those who judged it agree with each other and us."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, zip_longest
from typing import Any

import pandas as pd

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.causes import CAUSES, JUDGED_TAG, causes_for, tagged
from sentsim_core.exceptions import InputError
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats import significance
from sentsim_core.stats.metrics import CELLS
from sentsim_core.storage.notes import Mark
from sentsim_core.tables import names
from sentsim_core.tables.exports import Table
from sentsim_core.tables.sheet import named_rows

Judged = Mapping[int, str]
"""Somebody's cause for each case."""
OURS = "SentSim"
_METHOD = (
    "Kappa is Cohen's, with a bootstrap's 95% interval. A sample has about as many pairs of each cause, so its rare "
    "causes weigh more here than among all the errors. Our causes are those that we found, without your corrections."
)
_kappa = lru_cache(maxsize=64)(significance.kappa)


def definitions(wrong: str) -> dict[str, str]:
    """The causes' definitions, for whoever fills in a sheet."""
    rule = "Name each pair's main difference." + " A conflict outranks an addition." * (wrong == "fp")
    return {"Task": rule} | {name: f"{one.title}. {one.about}" for name, one in causes_for(wrong).items()}


def _ours(analysis: Analysis, cases: Sequence[int], wrong: str, runner: Runner) -> dict[int, str]:
    analysis.explain(cases, runner, "sampled", wrong)
    return {case: cause.name for case in cases if (cause := analysis.cause(case, {}, wrong))}


def sample(analysis: Analysis, wrong: str, size: int, runner: Runner = QUIET) -> list[int]:
    """Seeded. The causes take turns, and the pairs are then shuffled so that their order gives nothing away."""
    errors = sorted(analysis.cases(analysis.cells[wrong]))
    distinct = list(
        {analysis.scored.dataset.row_fingerprints[analysis.scored.rows[case]]: case for case in errors}.values()
    )
    if not distinct:
        raise InputError(f"{analysis.title} has no {CELLS[wrong]} at this threshold, so there is nothing to check.")
    draw, ours = random.Random(significance.SEED), _ours(analysis, distinct, wrong, runner)
    draw.shuffle(distinct)
    strata = ([case for case in distinct if ours[case] == name] for name in causes_for(wrong))
    drawn = [case for turn in zip_longest(*strata) for case in turn if case is not None][:size]
    return draw.sample(drawn, len(drawn))


def sheet(analysis: Analysis, cases: Sequence[int]) -> list[list[Any]]:
    rows = [[*analysis.example(case)[:3], None] for case in cases]
    return [["id", "a", "b", "your_cause"], *rows]


def in_the_notes(analysis: Analysis, cases: Sequence[int], wrong: str, marks: Mapping[str, Mark]) -> Judged:
    """What was said of these cases in the app."""
    return {case: said for case in cases if (said := tagged(analysis.mark(case, marks), causes_for(wrong), JUDGED_TAG))}


def _letters(text: str) -> str:
    """The part of a text that no spreadsheet changes."""
    return "".join(letter for letter in text if letter.isascii() and letter.isalpha())


def read_sheet(source: Any, analysis: Analysis, wrong: str) -> Judged:
    """A cause may be given by its name or its title. A blank one is left out."""
    known = {names.plain(written): name for name, one in causes_for(wrong).items() for written in (name, one.title)}
    cases = {analysis.example(case).id: case for case in range(len(analysis.scores))}
    judged = {}
    for place, row in named_rows(source, ["id", "a", "your_cause"]):
        if row["id"] not in cases or _letters(row["a"]) != _letters(analysis.example(cases[row["id"]]).a):
            raise InputError(
                f"{place} is no pair of {analysis.scored.dataset.title}. Give the data that it was drawn from."
            )
        if row["your_cause"] and names.plain(row["your_cause"]) not in known:
            choices = ", ".join(causes_for(wrong))
            raise InputError(
                f"{place} has “{row['your_cause'][:40]}”, which is no cause of {CELLS[wrong]}. Choose from: {choices}."
            )
        if row["your_cause"]:
            judged[cases[row["id"]]] = known[names.plain(row["your_cause"])]
    if not judged:
        raise InputError("The sheet has no cause under your_cause. Fill that in first.")
    return judged


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Validation(Table):
    """A row for each two judges."""

    disagreements: Table


def _agreement(first: Judged, second: Judged) -> dict[str, Any]:
    both = sorted(first.keys() & second.keys())
    agreed = sum(first[case] == second[case] for case in both)
    figures: dict[str, Any] = {"pairs": len(both), "agreement": agreed / len(both) if both else None}
    kappa = _kappa(*(tuple(judged[case] for case in both) for judged in (first, second))) if both else None
    return figures | dict(zip(("kappa", "kappa_low", "kappa_high"), kappa or (None,) * 3, strict=True))


def validate(analysis: Analysis, wrong: str, people: Mapping[str, Judged], runner: Runner = QUIET) -> Validation:
    """`people` has each one's causes, by the name of their sheet."""
    cases = sorted({case for judged in people.values() for case in judged})
    judges = {OURS: _ours(analysis, cases, wrong, runner), **people}
    rows = [{"first": a, "second": b, **_agreement(judges[a], judges[b])} for a, b in combinations(judges, 2)]
    disputed = [case for case in cases if len({judged[case] for judged in judges.values() if case in judged}) > 1]
    listed = [
        [
            *analysis.example(case)[:3],
            *(CAUSES[judged[case]].title if case in judged else "" for judged in judges.values()),
        ]
        for case in disputed
    ]
    columns = {"id": "Id", "a": "A", "b": "B"} | {f"by {name}": name for name in judges}
    headings = {"first": "Between", "second": "and", "pairs": "Pairs", "agreement": "Agreement", "kappa": "Kappa"}
    return Validation(
        f"Agreement on the causes of {CELLS[wrong]} on {analysis.scored.dataset.title}",
        pd.DataFrame(rows),
        headings | {"kappa_low": "95% from", "kappa_high": "to"},
        analysis.scored.only(analysis.measure).signature,
        notes=[_METHOD],
        disagreements=Table(f"Disagreements: {len(listed):,}", pd.DataFrame(listed, columns=list(columns)), columns),
    )
