"""How often each difference fools a measure, and what it costs the score."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentsim_core.diagnosis import repairs
from sentsim_core.diagnosis.analysis import RIGHT_FOR, Analysis
from sentsim_core.diagnosis.causes import CAUSES, Cause
from sentsim_core.diagnosis.selection import Selection
from sentsim_core.differences.relation import SAYS_MORE
from sentsim_core.evaluation.policy import Policy
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats import thresholds
from sentsim_core.stats.metrics import CELLS
from sentsim_core.stats.significance import LEVEL, fisher, mcnemar, widened, wilson
from sentsim_core.storage.notes import Mark
from sentsim_core.tables.exports import Row, Table

EXPOSED = {"fp": "dissimilar", "fn": "similar"}
FOOLED = {"fp": "accepts", "fn": "turns down"}
EVERY_PAIR = Selection()
_ONE_SAYS_MORE, _RARE = "One says more", "Rarer kinds, together"
_RARE_SHARE, _FEWEST = 0.05, 3
_NEARLY_ALL = 0.85
_NO_FINDING = ("none", "identical")
_DIRECTED = "Here A is to imply B, so only what B adds or changes is a cause."
COSTS = (
    "A cost is the median gain in score once the blamed words are taken out, or made the same. Beside it is the gain "
    "when as many other words go, drawn at random. A difference that costs no more than that is one that the measure "
    "cannot see. There is none where no words are blamed, or until your own model has scored the repaired pairs."
)


def column_of(cell: str) -> str:
    return CELLS[cell].replace(" ", "_")


class RateFinding(NamedTuple):
    lead: str
    point: str
    """The words to stress, which end the headline."""
    detail: str
    cause: str = ""

    def __str__(self) -> str:
        return f"{self.lead}{self.point}. {self.detail}"


@dataclass(frozen=True, eq=False, repr=False)
class Rates(Table):
    """A row for each measure and group of causes. A group's `cause` has their names, with commas between."""

    wrong: str = "fp"
    findings: Sequence[RateFinding] = ()
    """One for each measure, once every pair is explained."""
    standing: Sequence[str] = ()

    @property
    def remarks(self) -> list[str]:
        return [*map(str, self.findings), *self.standing, *self.notes]


class Tally:
    """One measure on the explained pairs that could be such an error, and that pass the filters."""

    def __init__(self, analysis: Analysis, wrong: str, marks: Mapping[str, Mark], among: Selection) -> None:
        self.analysis, self.wrong = analysis, wrong
        cells = (wrong, RIGHT_FOR[wrong])
        self.cases = sorted(case for cell in cells for case in replace(among, kind=cell).of(analysis, marks).cases)
        self.causes: dict[int, Cause] = {
            case: one for case in self.cases if (one := analysis.cause(case, marks, wrong))
        }
        self.rescored: Mapping[int, repairs.Rescored] = {}

    def rescore(self, runner: Runner) -> None:
        self.rescored = repairs.rescored(self.analysis, list(self.causes), self.wrong, runner)

    def having(self, names: Collection[str]) -> list[int]:
        return [case for case, cause in self.causes.items() if cause.name in names]

    def distinct(self, cases: Sequence[int]) -> tuple[float, float]:
        """How many of them fool the measure, and how many there are. The copies of a pair count once."""
        once = self.analysis.scored.labels.once[cases]
        return once[self.analysis.cells[self.wrong][cases]].sum(), once.sum()

    def _median_gain(self, cases: Sequence[int], version: int) -> float | None:
        scores, scale = self.analysis.scores, self.analysis.definition.scale
        gains = [scale.rising(self.rescored[case][version] - scores[case]) for case in cases if case in self.rescored]
        return None if np.isnan(gains).all() else float(np.nanmedian(gains))

    def figures(self, names: Collection[str]) -> dict[str, Any]:
        cases = self.having(names)
        fooled = int(self.analysis.cells[self.wrong][cases].sum())
        rate = fooled / len(cases) if cases else None
        low, high = widened(wilson(*self.distinct(cases)), rate)
        counts = {column_of(self.wrong): fooled, EXPOSED[self.wrong]: len(cases)}
        costs = {"cost": self._median_gain(cases, 0), "cost_at_random": self._median_gain(cases, 1)}
        return counts | {"fooled_rate": rate, "fooled_rate_low": low, "fooled_rate_high": high} | costs

    def groups(self) -> dict[str, list[str]]:
        """The causes by title, the rare ones last and together. Which side says more matters only to entailment."""
        groups: dict[str, list[str]] = {}
        for name, _ in Counter(cause.name for cause in self.causes.values()).most_common():
            is_either = name in SAYS_MORE and not self.analysis.scored.dataset.is_directed
            groups.setdefault(_ONE_SAYS_MORE if is_either else CAUSES[name].title, []).append(name)
        fewest = max(_FEWEST, _RARE_SHARE * len(self.causes))
        rare = [title for title, names in groups.items() if len(self.having(names)) < fewest]
        if rare[1:] and len(rare) < len(groups):
            groups[_RARE] = [name for title in rare for name in groups.pop(title)]
        return groups


def better_threshold(analysis: Analysis, wrong: str) -> float | None:
    """Where nearly every pair that could fool the measure does: the threshold that balances both kinds of error."""
    counts, scored = analysis.verdicts.counts, analysis.scored
    errors, others = getattr(counts, wrong), getattr(counts, RIGHT_FOR[wrong])
    if errors <= _NEARLY_ALL * (errors + others) or scored.gold.all() or not scored.gold.any():
        return None
    balanced = thresholds.tune(scored.rising(analysis.measure), scored.gold, "f1_rejection")
    better = float(f"{analysis.definition.scale.rising(balanced):.3g}")
    return better if better != analysis.verdicts.threshold else None


def too_lax(analysis: Analysis, wrong: str) -> RateFinding | None:
    if (better := better_threshold(analysis, wrong)) is None:
        return None
    share = analysis.cells[wrong].sum() / len(analysis.exposed(wrong))
    detail = f"That is {share:.0%} of the {EXPOSED[wrong]} pairs. On these pairs, {better:g} balances the two errors."
    return RateFinding(
        f"At {analysis.verdicts.threshold:g}, {analysis.title} ", f"{FOOLED[wrong]} nearly everything", detail
    )


def _finding(tally: Tally, rows: Sequence[Row]) -> RateFinding:
    """The first cause of these, the highest rate first, that Fisher's test sets above the rest."""
    analysis, wrong = tally.analysis, tally.wrong
    fooled, exposed = tally.distinct(list(tally.causes))
    named = [row for row in rows if row["title"] != _RARE and row["cause"] not in _NO_FINDING]
    for row in named:
        hits, pairs = tally.distinct(tally.having(row["cause"].split(",")))
        p = min(1.0, len(rows) * fisher(hits, pairs, fooled - hits, exposed - pairs))
        if p < LEVEL and hits / pairs > fooled / exposed:
            rest = (fooled - hits) / (exposed - pairs)
            rates = f"{row['fooled_rate']:.0%} of such {EXPOSED[wrong]} pairs, and {rest:.0%} of the rest"
            lead = f"{analysis.title} is fooled {'most' if row is named[0] else 'more'} when "
            when = "one sentence says more" if row["title"] == _ONE_SAYS_MORE else CAUSES[row["cause"]].when
            return RateFinding(lead, when, f"It {FOOLED[wrong]} {rates} ({_level(p)}).", row["cause"])
    detail = "No single cause has a rate that is reliably above that of the other pairs."
    return RateFinding("", f"No cause stands out for {analysis.title}", detail)


def _level(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def standing(analyses: Sequence[Analysis], wrong: str) -> list[str]:
    """Each measure's threshold, recall and errors. Those after the first are tested against it."""
    first, lines = analyses[0], []
    for analysis in analyses:
        errors, recall = analysis.cells[wrong], analysis.verdicts.counts.get("recall") or 0
        line = f"{analysis.title} {analysis.verdicts.rule(analysis.definition)} has a recall of {recall:.2f}, and "
        line += f"{FOOLED[wrong]} {errors.sum():,} of {len(analysis.exposed(wrong)):,} {EXPOSED[wrong]} pairs"
        if analysis is not first:
            p = mcnemar(int((errors & ~first.cells[wrong]).sum()), int((~errors & first.cells[wrong]).sum()))
            line += f" (against {first.title}, {_level(p)} by McNemar's test)"
        lines.append(f"{line}.")
    return lines


def _notes(tally: Tally, policy: Policy, filters: Sequence[str]) -> list[str]:
    scored = tally.analysis.scored
    notes = [policy.describe(scored.dataset), *tally.analysis.flattery, *scored.left_out]
    if len(tally.causes) < len(tally.cases):
        notes.append(f"So far it has {len(tally.causes):,} of the {len(tally.cases):,} {EXPOSED[tally.wrong]} pairs.")
    if rare := tally.groups().get(_RARE):
        counted = (f"{CAUSES[name].title} ({len(tally.having([name]))})" for name in rare)
        notes.append(f"The rarer kinds are: {', '.join(counted)}.")
    if corrected := sum(bool(cause.corrected_from) for cause in tally.causes.values()):
        notes.append(f"Causes that you corrected: {corrected:,}.")
    if filters:
        notes.append(f"It counts only the pairs that pass these filters: {' '.join(filters)}")
    if scored.dataset.is_directed and tally.wrong == "fp":
        notes.append(_DIRECTED)
    return notes


def rates(tallies: Sequence[Tally], among: Selection = EVERY_PAIR, *, with_notes: bool = False) -> Rates:
    """The tallies are of one run. Their rows are in the order of the first's rates."""
    first, wrong = tallies[0], tallies[0].wrong
    scored = first.analysis.scored if tallies[1:] else first.analysis.scored.only(first.analysis.measure)
    groups, rows, findings = first.groups(), [], []
    order = sorted(groups, key=lambda title: (title == _RARE, -first.figures(groups[title])["fooled_rate"]))
    for tally in tallies:
        named = {"measure": tally.analysis.measure, "name": tally.analysis.title}
        own = [named | {"cause": ",".join(groups[one]), "title": one} | tally.figures(groups[one]) for one in order]
        if len(tally.causes) == len(tally.cases):
            highest_first = sorted(own, key=itemgetter("fooled_rate"), reverse=True)
            findings.append(too_lax(tally.analysis, wrong) or _finding(tally, highest_first))
        rows += own
    headings = {"name": "Measure"} if tallies[1:] else {}
    headings |= {"title": "Cause", EXPOSED[wrong]: f"{EXPOSED[wrong].capitalize()} pairs"}
    headings |= {column_of(wrong): CELLS[wrong].capitalize(), "fooled_rate": "Rate"}
    headings |= {"fooled_rate_low": "95% from", "fooled_rate_high": "to"}
    has_costs = any(row["cost"] is not None for row in rows)
    headings |= {"cost": "Cost", "cost_at_random": "At random"} if has_costs else {}
    policy, filters = first.analysis.policy.only(scored.measures), replace(among, kind="").options
    notes = list(dict.fromkeys(note for tally in tallies for note in _notes(tally, policy, filters)))
    names = " and ".join(tally.analysis.title for tally in tallies) if len(tallies) < 4 else f"{len(tallies)} measures"
    return Rates(
        f"How often each difference fools {names} on {scored.dataset.title}",
        pd.DataFrame(rows, columns=["measure", "name", "cause", "title", *first.figures(())]),
        headings,
        scored.signature,
        scored.command("errors", *policy.options, "--kind", wrong, *filters, "--summary", *["--notes"] * with_notes),
        notes + [COSTS] * has_costs,
        wrong,
        findings,
        standing([tally.analysis for tally in tallies], wrong),
    )


def tallied(
    analyses: Sequence[Analysis],
    wrong: str,
    marks: Mapping[str, Mark] | None,
    runner: Runner = QUIET,
    among: Selection = EVERY_PAIR,
) -> list[Tally]:
    """With every pair explained that could be such an error."""
    analyses[0].explain(analyses[0].exposed(wrong), runner, EXPOSED[wrong], wrong)
    return [Tally(analysis, wrong, marks or {}, among) for analysis in analyses]
