"""Each cause on a row of its own, with the true positives too. People are shown the rates, and programs get this."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.causes import Cause, causes_for
from sentsim_core.diagnosis.rates import EVERY_PAIR, Rates, Tally, column_of, rates, tallied
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.significance import widened, wilson
from sentsim_core.storage.notes import Mark
from sentsim_core.tables.exports import Table

_RECURS = 3


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CauseTable(Table):
    rates: Rates

    def __repr__(self) -> str:
        return repr(self.rates)

    def to_latex(self) -> str:
        return self.rates.to_latex()


def _recurring(causes: Sequence[Cause]) -> str:
    """The blamed words that recur, with their counts, as in "off ↔ on (4)"."""
    counts = Counter(" ↔ ".join(sorted(cause.said(one))).lower() for cause in causes for one in cause.blamed)
    return "; ".join(f"{words} ({count})" for words, count in counts.most_common(3) if count >= _RECURS)


def _rows(tally: Tally, marks: Mapping[str, Mark], among: Selection) -> list[dict[str, Any]]:
    """Commonest first."""
    analysis, wrong, once = tally.analysis, tally.wrong, tally.analysis.scored.labels.once
    rows: dict[str, dict[str, Any]] = {
        name: {"measure": analysis.measure, "cause": name, "title": description.title}
        for name, description in causes_for(wrong).items()
    }
    for cell in (wrong, "tp"):
        cases, column = sorted(replace(among, kind=cell).of(analysis, marks).cases), column_of(cell)
        known = {case: cause for case in cases if (cause := analysis.cause(case, marks, wrong))}
        for name, row in rows.items():
            having = [case for case, cause in known.items() if cause.name == name]
            share = len(having) / len(known) if known else None
            low, high = widened(wilson(once[having].sum(), once[list(known)].sum()), share)
            row |= {column: len(having), f"{column}_share": share, f"{column}_low": low, f"{column}_high": high}
            row.setdefault("words", _recurring([known[case] for case in having]))
    whole = [row | tally.figures([name]) for name, row in rows.items()]
    return sorted(whole, key=lambda row: (-row[column_of(wrong)], -row["true_positives"]))


def cause_table(
    analyses: Sequence[Analysis],
    wrong: str,
    marks: Mapping[str, Mark] | None = None,
    runner: Runner = QUIET,
    among: Selection = EVERY_PAIR,
) -> CauseTable:
    """The causes of each measure's errors. The analyses must share one run."""
    tallies = tallied(analyses, wrong, marks, runner, among)
    for tally in tallies:
        tally.rescore(runner)
    accepted = [case for analysis in analyses for case in analysis.cases(analysis.cells["tp"])]
    analyses[0].explain(accepted, runner, "rightly accepted", wrong)
    shown = rates(tallies, among, with_notes=marks is not None)
    frame = pd.DataFrame([row for tally in tallies for row in _rows(tally, marks or {}, among)])
    return CauseTable(shown.title, frame, {}, shown.signature, shown.command, shown.remarks, rates=shown)
