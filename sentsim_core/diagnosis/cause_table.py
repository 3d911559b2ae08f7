"""How many of a measure's errors have each cause, beside its true positives."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from sentsim_core.diagnosis.analysis import Analysis, causes_for
from sentsim_core.diagnosis.causes import Cause
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import CELLS
from sentsim_core.stats.significance import widened, wilson
from sentsim_core.storage.notes import Mark
from sentsim_core.tables.exports import Table

_LONGEST_SHOWN = 28
_COMMONEST = 3
_EVERY_PAIR = Selection()
_DIRECTED = (
    "Here A is to imply B, so only what B adds or changes is a cause. Where no difference is found, the entailment "
    "model accepts the pair too. It is misled by shared words as well, so the label may still be right."
)


def column_of(cell: str) -> str:
    return CELLS[cell].replace(" ", "_")


@dataclass(frozen=True, eq=False, repr=False)
class CauseTable(Table):
    wrong: str = "fp"
    """The cell of errors that it counts."""


def _shortened(words: str) -> str:
    return words.lower() if len(words) <= _LONGEST_SHOWN else words[: _LONGEST_SHOWN - 1].lower() + "…"


def _commonest(causes: Sequence[Cause]) -> str:
    """As in "off ↔ on (4); after ↔ before"."""
    counts = Counter(" ↔ ".join(sorted(set(map(_shortened, one.words.split(" ↔ "))))) for one in causes if one.words)
    return "; ".join(f"{words} ({count})" if count > 1 else words for words, count in counts.most_common(_COMMONEST))


def rows_needed(analysis: Analysis, wrong: str) -> list[int]:
    """The errors first."""
    return [int(row) for cell in (wrong, "tp") for row in analysis.scored.rows[analysis.cells[cell]]]


def _rows(
    analysis: Analysis, wrong: str, marks: Mapping[str, Mark], among: Selection
) -> tuple[list[dict[str, Any]], list[str]]:
    """A row for each cause, commonest first, and notes on how whole the counts are."""
    rows = {
        name: {"measure": analysis.measure, "cause": name, "title": one.title}
        for name, one in causes_for(wrong).items()
    }
    figures: dict[str, dict[str, Any]] = {name: {} for name in rows}
    notes, corrected, once = analysis.flattery, 0, analysis.scored.labels.once
    for cell in (wrong, "tp"):
        cases, column = sorted(replace(among, kind=cell).of(analysis, marks).cases), column_of(cell)
        known = {case: cause for case in cases if (cause := analysis.cause(case, marks, wrong))}
        corrected += sum(cause.is_corrected for cause in known.values())
        if len(known) < len(cases):
            notes.append(f"So far it has {len(known):,} of the {len(cases):,} {CELLS[cell]}.")
        for name, row in figures.items():
            having = [case for case, cause in known.items() if cause.name == name]
            share = len(having) / len(known) if known else None
            low, high = widened(wilson(once[having].sum(), once[list(known)].sum()), share)
            row |= {column: len(having), f"{column}_share": share, f"{column}_low": low, f"{column}_high": high}
            row.setdefault("words", _commonest([known[case] for case in having]))
    if corrected:
        notes.append(f"Causes that you corrected: {corrected:,}.")
    whole = [rows[name] | figures[name] for name in rows]
    return sorted(whole, key=lambda row: (-row[column_of(wrong)], -row["true_positives"])), notes


def so_far(
    analyses: Sequence[Analysis], wrong: str, marks: Mapping[str, Mark] | None, among: Selection = _EVERY_PAIR
) -> CauseTable:
    """The table of the pairs that have been explained, and pass the filters of `among`. The analyses are of one run."""
    first, column = analyses[0], column_of(wrong)
    found = [_rows(analysis, wrong, marks or {}, among) for analysis in analyses]
    scored = first.scored if analyses[1:] else first.scored.only(first.measure)
    headings = {"measure": "Measure"} if analyses[1:] else {}
    headings |= {"title": "Cause", column: CELLS[wrong].capitalize(), f"{column}_share": "Share"}
    headings |= {f"{column}_low": "95% from", f"{column}_high": "to", "true_positives": "True positives"}
    headings |= {"true_positives_share": "Their share", "words": "Commonest words"}
    policy, filters = first.policy.only(scored.measures), replace(among, kind="").options
    options = [*policy.options, "--kind", wrong, *filters, "--summary", *(["--notes"] if marks is not None else [])]
    notes = [policy.describe(scored.dataset), *dict.fromkeys(note for _, of_one in found for note in of_one)]
    if filters:
        notes.append(f"It counts only the pairs that pass these filters: {' '.join(filters)}")
    if scored.dataset.is_directed and wrong == "fp":
        notes.append(_DIRECTED)
    return CauseTable(
        f"Causes of the {CELLS[wrong]} of {' and '.join(one.title for one in analyses)} on {scored.dataset.title}",
        pd.DataFrame([row for rows, _ in found for row in rows]),
        headings,
        scored.signature,
        scored.command("errors", *options),
        notes,
        wrong,
    )


def cause_table(
    analyses: Sequence[Analysis],
    wrong: str,
    marks: Mapping[str, Mark] | None = None,
    runner: Runner = QUIET,
    among: Selection = _EVERY_PAIR,
) -> CauseTable:
    rows = [row for analysis in analyses for row in rows_needed(analysis, wrong)]
    analyses[0].explanations.require(rows, runner)
    return so_far(analyses, wrong, marks, among)
