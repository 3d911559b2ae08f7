"""Which of a measure's pairs to list. The screen, the export and the command all come from this one value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from sentsim_core.diagnosis import changes, repairs
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.causes import CAUSES, DISGUISES, Cause
from sentsim_core.diagnosis.changes import Change
from sentsim_core.diagnosis.slices import slice_names
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError, ModelUnavailableError, unknown
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import Bools
from sentsim_core.storage.notes import Mark
from sentsim_core.tables.exports import Row, Table, latex_text, written

CORRECTED = "corrected"
_OTHER_COLUMNS = "after tags note measure kinds differences signature command score_without found_cause title".split()
_HEADINGS = {"id": "Id", "kind": "Kind", "score": "Score", "title": "Cause", "a": "A", "b": "B", "words": "Words"}
_HEADINGS |= {"score_without": "Score, repaired"}


def check_causes(given: str) -> str:
    for name in given.split(",") if given not in ("", CORRECTED) else ():
        if name not in CAUSES:
            raise unknown("cause", name, [*CAUSES, CORRECTED])
    return given


@dataclass(frozen=True, eq=False, repr=False)
class PairTable(Table):
    causes: Sequence[Cause | None] = ()
    """Of each row."""

    def to_latex(self) -> str:
        """A table that wraps and runs over pages, with the blamed words in bold."""

        def marked(row: Row, cause: Cause | None, side: int) -> str:
            pieces = cause.pieces(side) if cause else [(row["ab"[side]], None)]
            text = "".join(rf"\textbf{{{latex_text(text)}}}" if blame else latex_text(text) for text, blame in pieces)
            return f"{'AB'[side]}: {text}"

        def line(row: Row, cause: Cause | None) -> list[str]:
            about = latex_text(": ".join(filter(None, (row.get("measure"), row["title"]))))
            scores = [written(row[column], "--") for column in ("score", "score_without")]
            return [rf"{marked(row, cause, 0)}\newline {marked(row, cause, 1)}", about, *scores]

        widths = {"Pair": 0.54, "Cause": 0.17, "Score": 0.08, "Score, repaired": 0.1}
        return self.long_latex(widths, list(map(line, self.rows, self.causes)))


@dataclass(frozen=True, kw_only=True)
class Selection:
    """A cell, the pairs that are `hard` for all, or one `side` of a change; then those that pass the filters."""

    kind: str = ""
    """By default, the false positives and then the false negatives."""
    hard: bool = False
    rival: Measure | None = None
    rival_settings: Sequence[str] = ()
    """Changes to the settings, as in "alpha=0.7"."""
    veto_kinds: Sequence[str] = ()
    side: str = "fixed"
    differs: str = ""
    """A kind of difference."""
    cause: str = ""
    """One or more, with commas between, or CORRECTED."""
    by: str = ""
    slice: str = ""
    """One of the slices `by` something."""
    search: str = ""
    tag: str = ""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.kind, self.hard, self.rival, self.veto_kinds))) > 1:
            raise InputError("--kind, --hard, --against and --veto-kind each choose the pairs. Give only one.")
        if self.rival_settings and not self.rival:
            raise InputError("--against-set changes the settings of a rival. Name that measure with --against.")
        if bool(self.by) != bool(self.slice):
            raise InputError("--by and --slice go together, as in: --by length --slice '4 to 9'")
        check_causes(self.cause)
        changes.check_kinds([self.differs] if self.differs else [])

    @property
    def causes_of(self) -> str:
        """A true positive has a cause of either sort. Asking for a false negative's shows that one."""
        return "fn" if self.cause.split(",")[0] in DISGUISES else ""

    @property
    def options(self) -> list[str]:
        """The command-line options that make this selection."""
        named = {"kind": self.kind, "cause": self.cause, "search": self.search, "tag": self.tag}
        named |= {"by": self.by, "slice": self.slice}
        words = [f"--{name}={value}" for name, value in named.items() if value]
        words += [f"--veto-kind={kind}" for kind in self.veto_kinds]
        if self.differs:
            words.append(f"--differs={self.differs}")
        if self.hard:
            words.append("--hard")
        if self.rival:
            words += [*self.rival.flags, f"--against={self.rival.argument}"]
            words += [f"--against-set={change}" for change in self.rival_settings]
        if self.rival or self.veto_kinds:
            words.append(f"--side={self.side}")
        return words

    def _change(self, analysis: Analysis, marks: Mapping[str, Mark], runner: Runner) -> Change | None:
        if self.rival:
            settings = analysis.scored.scorer.settings.changed(self.rival_settings)
            return changes.against(analysis, self.rival, settings, runner)
        return changes.veto(analysis, self.veto_kinds, marks, runner) if self.veto_kinds else None

    def _wants(self, cause: Cause) -> bool:
        return bool(cause.corrected_from) if self.cause == CORRECTED else cause.name in self.cause.split(",")

    def _groups(self, analysis: Analysis, change: Change | None) -> list[Bools]:
        if change:
            return [change.fixed if self.side == "fixed" else change.broken]
        if self.hard:
            return [analysis.wrong_for_all]
        return [analysis.cells[kind] for kind in ([self.kind] if self.kind else ["fp", "fn"])]

    def of(self, analysis: Analysis, marks: Mapping[str, Mark] | None = None, runner: Runner = QUIET) -> "Listing":
        """The selected cases. With `marks`, the listing has the analyst's tags and notes."""
        change = self._change(analysis, marks or {}, runner)
        groups = self._groups(analysis, change)
        cases = [case for group in groups for case in analysis.cases(group, search=self.search)]
        if self.slice:
            names = slice_names(analysis.scored, self.by, marks, runner)
            if self.slice not in names:
                raise unknown("slice", self.slice, dict.fromkeys(names))
            cases = [case for case in cases if names[case] == self.slice]
        if self.differs:
            analysis.explain(cases, runner, of="fp")
            cases = [case for case in cases if self.differs in analysis.kinds(case, marks or {})]
        if self.cause:
            analysis.explain(cases, runner, of=self.causes_of)
            causes = {case: analysis.cause(case, marks or {}, self.causes_of) for case in cases}
            cases = [case for case, cause in causes.items() if cause and self._wants(cause)]
        if self.tag:
            cases = [case for case in cases if self.tag in analysis.mark(case, marks or {}).tags]
        return Listing(self, analysis, cases, sum(int(group.sum()) for group in groups), change, marks)


@dataclass(frozen=True)
class Listing:
    selection: Selection
    analysis: Analysis
    cases: list[int]
    before_filters: int
    change: Change | None
    marks: Mapping[str, Mark] | None

    @property
    def _policy(self) -> Policy:
        rival = self.selection.rival
        return self.analysis.policy.only([*self._scored.measures, *([rival.id] if rival else [])])

    @property
    def own_options(self) -> list[str]:
        """All but those of the measures and their thresholds."""
        return self.selection.options if self.marks is None else [*self.selection.options, "--notes"]

    @property
    def _scored(self) -> Run:
        """With the measures that the listing depends on."""
        scored, measure = self.analysis.scored, self.analysis.measure
        return scored.led_by(measure) if self.selection.hard else scored.only(measure)

    @property
    def command(self) -> str:
        return self._scored.command("errors", *self._policy.options, *self.own_options)

    def cause(self, case: int) -> Cause | None:
        return self.analysis.cause(case, self.marks or {}, self.selection.causes_of)

    def _explain(self, runner: Runner) -> list[str]:
        """Finds the causes, or gives a note on why they cannot be had. The pairs are listed either way."""
        try:
            self.analysis.explain(self.cases, runner, of=self.selection.causes_of)
        except ModelUnavailableError as error:
            return [f"The causes are left blank. {error}"]
        return []

    def _frame(self, runner: Runner) -> pd.DataFrame:
        analysis, cases = self.analysis, self.cases
        examples = [analysis.example(case) for case in cases]
        causes = [self.cause(case) for case in cases]
        frame = pd.DataFrame(
            {
                "id": [example.id for example in examples],
                "kind": [analysis.kind(case) for case in cases],
                "score": analysis.scores[cases],
                "cause": [cause.name if cause else "" for cause in causes],
                "a": [example.a for example in examples],
                "b": [example.b for example in examples],
                "label": analysis.scored.gold[cases].astype(int),
            }
        )
        frame["words"] = [cause.words if cause else "" for cause in causes]
        if ids := analysis.scored.dataset.own_ids:
            is_free = ids.heading and ids.heading not in (*frame.columns, *_OTHER_COLUMNS)
            frame[ids.heading if is_free else "your_id"] = [ids.values[row] for row in analysis.scored.rows[cases]]
        rescored = repairs.rescored(analysis, cases, self.selection.causes_of, runner)
        frame["score_without"] = [rescored[case].repaired for case in cases]
        frame["title"] = [cause.title if cause else "" for cause in causes]
        if self.change and self.change.scores is not None:
            frame["after"] = self.change.scores[cases]
        if self.marks is not None:
            marks = [analysis.mark(case, self.marks) for case in cases]
            frame["tags"] = ["; ".join(mark.tags) for mark in marks]
            frame["note"] = [mark.note for mark in marks]
            frame["found_cause"] = [cause.corrected_from if cause else "" for cause in causes]
        return frame

    def with_kinds(self, runner: Runner = QUIET) -> pd.DataFrame:
        """The table's frame, and the kinds of difference in each pair."""
        self.analysis.explain(self.cases, runner, of="fp")
        kinds = [" ".join(self.analysis.kinds(case, self.marks or {})) for case in self.cases]
        return self.table(runner).frame.drop(columns="title").assign(kinds=kinds)

    def table(self, runner: Runner = QUIET) -> PairTable:
        failures = self._explain(runner)
        analysis, frame = self.analysis, self._frame(runner)
        scored = self._scored
        notes = [
            self._policy.describe(scored.dataset),
            *analysis.flattery,
            *scored.warnings,
            *scored.left_out,
            *failures,
        ]
        if self.change:
            notes.append(self.change.summary())
        others = [name for name in frame.columns if name not in (*_HEADINGS, "label", "cause", "found_cause")]
        return PairTable(
            f"{len(frame):,} pairs from {scored.dataset.title}, as {analysis.title} judged them",
            frame,
            _HEADINGS | {name: name.capitalize() for name in others},
            scored.signature,
            self.command,
            notes,
            list(map(self.cause, self.cases)),
        )


def side_by_side(listings: Sequence[Listing], runner: Runner = QUIET) -> Table:
    """Several measures' listings as one, with a column that says whose each row is."""
    first, scored = listings[0].table(runner), listings[0].analysis.scored
    titles = " and ".join(listing.analysis.title for listing in listings)
    options = [*listings[0].analysis.policy.options, *listings[0].own_options]
    return replace(
        first,
        title=f"Pairs from {scored.dataset.title}, as {titles} judged them",
        frame=pd.concat(listing.table(runner).frame.assign(measure=listing.analysis.measure) for listing in listings),
        headings={"measure": "Measure", **first.headings},
        causes=[listing.cause(case) for listing in listings for case in listing.cases],
        signature=scored.signature,
        command=scored.command("errors", *options),
    )
