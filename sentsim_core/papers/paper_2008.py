"""The 2008 paper's tables beside ours, always under the paper preset."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

import pandas as pd

from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.evaluation.coverage import Coverage, coverage
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.exceptions import unknown
from sentsim_core.measures.registry import OF_2008
from sentsim_core.papers import published
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import METRICS
from sentsim_core.tables.exports import Table

TABLES = {"trec9": 2, "msrp": 3, "rte3": 4}
PARTS = ("sets", *TABLES, "idf", "coverage")
CLOSE = 0.06
_WITH_IDF = {"overlap": "overlap_idf", "tf_cosine": "tfidf_cosine", "sem": "sem_idf"}
_TITLES = {measure.id: measure.title for measure in OF_2008}
_GAPS = {
    "trec9": (
        "The paper does not list its 193 dissimilar pairs. Ours are another random draw, and in such short "
        "questions one differently tagged word moves a score a lot."
    ),
    "msrp": "No reading of word_order that we tried matches: its published row is close to chance.",
    "rte3": "The paper tagged with LingPipe and we tag with spaCy, so the content words differ a little.",
}


@lru_cache(maxsize=len(TABLES))
def _coverage(dataset: Dataset) -> Coverage:
    return coverage(text for pair in dataset for text in pair)


def _title(name: str) -> str:
    return catalogue.resolve(name)[0].title


@dataclass(frozen=True)
class Reproduction:
    runs: Mapping[str, Run | None]

    def _table(self, part: str, title: str, rows: list[dict[str, Any]], headings: dict[str, str], *notes: str) -> Table:
        missing = [published.missing_note(name) for name, scored in self.runs.items() if scored is None]
        return Table(
            title,
            pd.DataFrame(rows, dtype=object),
            headings,
            published.signature(*self.runs.values()),
            published.command("2008", part),
            [*notes, *missing],
        )

    def results(self, name: str, only: str | None = None) -> Table:
        """Table 2, 3 or 4. It shows the three metrics that the paper discusses, or `only` one."""
        scored = self.runs[name]
        verdicts = judge(scored, Policy()) if scored else {}
        rows = []
        for measure in OF_2008:
            row: dict[str, Any] = {"measure": measure.id, "title": measure.title}
            for metric, theirs in published.results_2008()[name, measure.id].items():
                ours = verdicts[measure.id].counts.get(metric) if scored else None
                row |= {f"{metric}_published": theirs, metric: ours, f"{metric}_gap": published.gap(ours, theirs)}
            rows.append(row)
        return published.BesideOurs(
            f"2008, Table {TABLES[name]}: {_title(name)}",
            pd.DataFrame(rows),
            headings(only) if only else headings("f1", "f1_rejection", "accuracy"),
            published.signature(scored),
            published.command("2008", name, only),
            [_GAPS[name] if scored else published.missing_note(name)],
            metric=only or "accuracy",
        )

    def part(self, name: str, metric: str | None = None) -> Table:
        if metric not in (None, *METRICS):
            raise unknown("metric", metric, METRICS)
        if name not in PARTS:
            raise unknown("table of the 2008 paper", name, PARTS)
        if name in TABLES:
            return self.results(name, metric)
        return {"sets": self.statistics, "idf": self.idf, "coverage": self.uncovered}[name]()

    def accuracy_gaps(self) -> dict[tuple[str, str], float]:
        return {
            (name, row["measure"]): abs(row["accuracy_gap"])
            for name, scored in self.runs.items()
            if scored
            for row in self.results(name).rows
        }

    def summary(self) -> str:
        gaps = self.accuracy_gaps()
        name, measure = max(gaps, key=gaps.__getitem__)
        return (
            f"Our accuracy is within {CLOSE} of the paper's in {sum(gap <= CLOSE for gap in gaps.values())} "
            f"of {len(gaps)} cells, "
            f"and the mean gap is {fmean(gaps.values()):.3f}. The largest is {gaps[name, measure]:.3f}, for "
            f"{_TITLES[measure]} on {_title(name)}."
        )

    def idf(self) -> Table:
        """Section 5.4: what IDF changes."""
        rows = []
        for name in TABLES:
            by_measure = {row["measure"]: row for row in self.results(name).rows}
            for plain, weighted in _WITH_IDF.items():
                row: dict[str, Any] = {"data": _title(name), "change": f"{plain} to {weighted}"}
                for key in (f"{metric}{side}" for metric in METRICS for side in ("_published", "")):
                    row[f"{key}_gap"] = published.gap(by_measure[weighted][key], by_measure[plain][key])
                rows.append(row)
        shown = {
            f"{metric}{side}_gap": f"{METRICS[metric]}, {who}"
            for metric in ("precision", "recall", "accuracy")
            for side, who in (("_published", "paper"), ("", "ours"))
        }
        ours = [row["accuracy_gap"] for row in rows if row["accuracy_gap"] is not None]
        note = (
            f"Each cell is the metric with IDF less the metric without. IDF raises accuracy in "
            f"{sum(row['accuracy_published_gap'] > 0 for row in rows)} of {len(rows)} published cases, and in "
            f"{sum(change > 0 for change in ours)} of our {len(ours)}."
        )
        return self._table(
            "idf",
            "2008, section 5.4: what IDF changes",
            rows,
            {"data": "Data set", "change": "From, to", **shown},
            note,
        )

    def statistics(self) -> Table:
        """Table 1."""
        rows = []
        for name, scored in self.runs.items():
            ours: list[float | None] = [None] * 5
            if scored:
                words, pairs = _coverage(scored.dataset), list(scored.dataset)
                length = fmean(len(text) for pair in pairs for text in pair)
                difference = fmean(abs(len(a) - len(b)) for a, b in pairs)
                ours = [
                    len(pairs),
                    words.distinct,
                    round(100 * words.share_of_distinct, 1),
                    round(length, 2),
                    round(difference, 2),
                ]
            for (statistic, theirs), value in zip(published.figures()["table1_2008"].items(), ours, strict=True):
                gap = None if value is None else round(value - theirs[name], 2)
                rows.append(
                    {"data": _title(name), "statistic": statistic, "published": theirs[name], "ours": value, "gap": gap}
                )
        return self._table(
            "sets",
            "2008, Table 1: the data sets",
            rows,
            {"data": "Data set", "statistic": "Statistic", "published": "Paper", "ours": "Ours", "gap": "Gap"},
            "The paper's length for RTE3 is that of both sentences together, and its length difference for "
            "MSRP is half the real one.",
            "We count distinct content words, and look them up in WordNet 3.0 by their base forms. The paper "
            "does not say how it counted.",
        )

    def uncovered(self) -> Table:
        """Section 5.5."""
        theirs = published.figures()["table1_2008"]["Covered by WordNet (%)"]
        rows = []
        for name, scored in self.runs.items():
            row = {"data": _title(name), "published": theirs[name] / 100}
            row |= dict.fromkeys(("distinct", "uses", "commonest"))
            if scored:
                words = _coverage(scored.dataset)
                commonest = [word for word, _ in words.missing if word.isalpha()][:12]
                row.update(distinct=words.share_of_distinct, uses=words.share_of_uses, commonest=", ".join(commonest))
            rows.append(row)
        shown = {
            "data": "Data set",
            "published": "Paper",
            "distinct": "Ours",
            "uses": "Ours, by use",
            "commonest": "Commonest uncovered words",
        }
        note = "Numbers count as uncovered, since the measures match them only with themselves."
        return self._table("coverage", "2008, section 5.5: WordNet coverage", rows, shown, note)


def headings(*metrics: str) -> dict[str, str]:
    """The paper's figure, ours and the gap, for each of these metrics."""
    sides = {"_published": "{}, paper", "": "{}, ours", "_gap": "Gap"}
    return {"title": "Measure"} | {m + side: label.format(METRICS[m]) for m in metrics for side, label in sides.items()}


def reproduce(runner: Runner = QUIET) -> Reproduction:
    ids = [measure.id for measure in OF_2008]
    return Reproduction({name: published.paper_run(name, ids, runner) for name in TABLES})
