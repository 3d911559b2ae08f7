"""An error analysis as a results section: one HTML file that needs nothing else."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sentsim_core.diagnosis import repairs
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.by_slice import SliceTable
from sentsim_core.diagnosis.explanations import explanations_of
from sentsim_core.diagnosis.rates import Rates, rates, tallied
from sentsim_core.diagnosis.selection import Listing
from sentsim_core.diagnosis.validation import Validation
from sentsim_core.render import cases, charts, figures, tables
from sentsim_core.render.distribution import distribution
from sentsim_core.render.document import document
from sentsim_core.render.html import Child, Html, card, el, heading, hint, notice
from sentsim_core.scoring.runner import Runner
from sentsim_core.stats.metrics import CELLS
from sentsim_core.storage.notes import Mark
from sentsim_core.version import __version__


def _picture(chart: charts.Chart) -> Html:
    source = base64.b64encode(chart.to_svg().encode()).decode()
    return el("img", src=f"data:image/svg+xml;base64,{source}", alt=chart.title)


def validation(checked: Validation) -> Child:
    disagreements = checked.disagreements
    listed = [heading(disagreements.title), tables.results(disagreements)] if disagreements.rows else None
    return [tables.results(checked), map(hint, checked.notes), listed]


@dataclass(frozen=True)
class ErrorReport:
    """All that is slow is done by `of`, so that the file can be written at a click."""

    listing: Listing
    analyses: Sequence[Analysis]
    by_error: Sequence[Rates]
    """Of the false positives and of the false negatives, with every measure."""
    examples: Mapping[int, repairs.Rescored]
    sliced: SliceTable | None = None
    tried: Mapping[str, Listing] = field(default_factory=dict)
    """The changes that the user tried, by their headings."""
    checked: Validation | None = None

    @staticmethod
    def of(listing: Listing, analyses: Sequence[Analysis], count: int, runner: Runner) -> "ErrorReport":
        """Its examples are every pair with a tag or a note, and the first `count` of the listing."""
        by_error = []
        for wrong in ("fp", "fn"):
            tallies = tallied(analyses, wrong, listing.marks, runner)
            for tally in tallies:
                tally.rescore(runner)
            by_error.append(rates(tallies, with_notes=listing.marks is not None))
        first = listing.analysis
        noted = [case for case in range(len(first.scores)) if first.mark(case, listing.marks or {}).is_noted]
        shown = list(dict.fromkeys(noted + listing.cases[:count]))
        first.explain(shown, runner, "noted")
        return ErrorReport(listing, analyses, by_error, repairs.rescored(first, shown, "", runner))

    def _scores(self, analysis: Analysis) -> Html:
        rule, recall = analysis.verdicts.rule(analysis.definition), analysis.verdicts.counts.get("recall")
        title = heading(f"{analysis.title} {rule}", None if recall is None else f"recall {recall:.2f}")
        return card(title, distribution(analysis.scored, analysis.measure, analysis.verdicts))

    def _rates(self, shown: Rates) -> Child:
        findings = [el("p", str(one)) for one in (*shown.findings, *shown.standing)]
        content = [_picture(figures.of_rates(shown)), tables.results(shown, "–")] if shown.rows else None
        return [el("h2", f"The {CELLS[shown.wrong]}"), card(findings, content, map(hint, shown.notes[1:]))]

    def _example(self, case: int, marks: Mapping[str, Mark]) -> Html:
        analysis, example = self.listing.analysis, self.listing.analysis.example(case)
        dataset, cause, mark = analysis.scored.dataset, analysis.cause(case, marks), analysis.mark(case, marks)
        about = f"{dataset.name_of(int(analysis.scored.rows[case]))}; gold: {dataset.gold(example)}"
        scores = analysis.scores[case], self.examples[case].repaired
        shown = cases.case(example[1:3], cause, analysis.kind(case), *scores, cause and cause.title, about, *mark.tags)
        return el("article.ss-card.ss-case", shown, notice(mark.note) if mark.note else None)

    def _method(self) -> Child:
        scored = self.listing.analysis.scored
        judge = explanations_of(scored, "fp").scorer
        models = " and then ".join(model.name for model in judge.entailment_models)
        measures = "; ".join(f"{one.title} ({one.definition.citation or 'your own scores'})" for one in self.analyses)
        text = (
            f"SentSim {__version__} scored the {len(scored.rows):,} labelled pairs of {scored.dataset.title} with "
            f"{measures}. {self.by_error[0].notes[0]} Each dissimilar pair was given one main cause by exact rules, "
            f"the encoder {judge.encoder.name}, and the entailment model {models}, which can be wrong. Each similar "
            "pair's cause is whatever accounts for the most differing words. Rates have Wilson's 95% intervals, over "
            "the distinct pairs. A cause is said to stand out only if Fisher's exact test sets its rate above "
            "that of the other pairs, at 5% with Bonferroni's correction for the causes."
            + " Changes were tested with McNemar's exact test, on the pairs that they were tried on."
            * bool(self.tried)
        )
        first = self.by_error[0]
        return [
            el("p", text),
            el("p", el("code", first.signature)),
            el("p", "The first table: ", el("code", first.command)),
        ]

    def html(self) -> str:
        analysis, sliced = self.listing.analysis, self.sliced
        title = f"Errors of {' and '.join(one.title for one in self.analyses)} on {analysis.scored.dataset.title}"
        sections: dict[str, Child] = {}
        if self.checked:
            sections["People's check of the causes"] = card(validation(self.checked))
        if sliced:
            picture = _picture(figures.of_slices(sliced))
            sections[sliced.title] = card(
                el("p", sliced.summary), picture, cases.slices(sliced), map(hint, sliced.notes)
            )
        for name, listing in self.tried.items():
            sections[name] = card(
                el("p", listing.change and listing.change.summary()), el("p", el("code", listing.command))
            )
        if self.examples:
            sections["Examples, and your notes"] = [
                self._example(case, self.listing.marks or {}) for case in self.examples
            ]
        return document(
            title,
            hint(title),
            cases.finding(self.by_error[0].findings[0]),
            [notice(text, "warning") for text in analysis.scored.dataset.warnings],
            el("div.ss-columns.even", map(self._scores, self.analyses)),
            map(self._rates, self.by_error),
            [[el("h2", name), content] for name, content in (sections | {"Method": self._method()}).items()],
        )
