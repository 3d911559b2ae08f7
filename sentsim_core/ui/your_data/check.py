"""The check of a file's texts against their references, with the failing rows first."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import streamlit as st

from sentsim_core import checking
from sentsim_core.checking import Check, Outcome
from sentsim_core.datasets import answers
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.exceptions import InputError
from sentsim_core.render.html import Child, card, el, headline, hint, table
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.tables.cells import content
from sentsim_core.tables.commands import command_line, file_argument
from sentsim_core.tables.inputs import InputFile
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, reading_form
from sentsim_core.ui.your_data import columns
from sentsim_core.workspace.reading import PASTED_PAIRS, ReadAttempt

_ASKED = {
    "same": "says just what the reference says",
    "missing": "says only what the reference supports",
    "added": "covers all that the reference says",
}
_MOST_SHOWN = 100
_NEEDS_THE_LARGE_MODEL = (
    "Nothing was checked: the large entailment model is not here yet. Compare shows its download, and sentsim setup "
    "gets it too. Or choose the small model under Settings, which is wrong more often."
)


def _row(checked: Check, outcome: Outcome) -> Sequence[Child]:
    faults = [
        el("div", el("b", f"{fault.capitalize()}: "), sentence)
        for fault, sentences in checked.faults_of(outcome).items()
        for sentence in sentences
    ]
    reference = hint(f"The best reference: {outcome.reference}") if outcome.reference else None
    return [
        str(outcome.line),
        "Passes" if outcome.passed else el("b.wrong", "Fails"),
        [outcome.problem, faults, reference],
    ]


def _preview(view: View, file: PairFile) -> None:
    first = islice(file.sheet.data(), reading_form.PREVIEW_ROWS)
    rows = [[str(row.line), *(content(row.cells[column])[:200] for column in file.sentence_columns)] for row in first]
    buttons = [controls.button(text, view.link({params.CHECK: name}).act) for name, text in _ASKED.items()]
    show.block(
        "check",
        headline("What must each answer do?"),
        controls.sentence("Check that it", *buttons),
        card(table([file.sheet.cells.unit.capitalize(), "Reference", "Answer"], rows)),
    )


def _result(view: View, source: InputFile, file: PairFile) -> None:
    if not view[params.CHECK]:
        _preview(view, file)
        return
    show.block(
        "check",
        controls.sentence(
            "Check that each answer", controls.select(view, params.CHECK, "What each answer must do", _ASKED)
        ),
    )
    if not models.can_judge(view):
        show.notice("The check needs the sentence encoder and the entailment model, which are not both here yet.")
        return
    if models.entailment(view).warning:
        show.notice(_NEEDS_THE_LARGE_MODEL, "warning")
        return
    allow = frozenset({view[params.CHECK]} - {"same"})
    scorer = Scorer(params.settings(view), measures=["meaning"])
    with work.shown("checking"):
        a, b = map(file.sheet.heading, file.sentence_columns)
        asked = repr((hash(source), file.sheet.options, sorted(allow), scorer.signature))
        checked = work.result(
            "Checking", ("check",), asked, lambda runner: checking.check(file, allow, scorer, runner.progress)
        )
        worst_first = sorted(checked.outcomes, key=lambda one: one.score or 0)
        reading = replace(file.sheet.options, label=None, id=None, scores=None, positive=None, cutoff=None)
        words = [file_argument(source.name), *reading.arguments(), *(f"--allow={one}" for one in allow)]
        words += scorer.settings.options
        headings = [file.sheet.cells.unit.capitalize(), "Result", "What is wrong"]
        count, _, reasons = checked.summary.rstrip(".").partition(": ")
        show.block(
            "checked",
            headline(el("span.wrong" if checked.failed else "span.right", count)),
            el(
                "p",
                f"Of those, {reasons}. " if reasons else None,
                f"The reference is the column “{a}”, and the answer “{b}”.",
            ),
            card(table(headings, [_row(checked, one) for one in worst_first[:_MOST_SHOWN]], look="reasons")),
            hint("The download has the rest.") if worst_first[_MOST_SHOWN:] else None,
            el("p", "In CI: ", el("code.command", command_line(["check", *words])))
            if source.name != PASTED_PAIRS
            else None,
        )
        exports.of_rows("checked", file.sheet, checked.rows, {"Signature": checked.signature}, "the check")


def render(view: View, attempt: ReadAttempt) -> None:
    """A file of answers need not read as a labelled one, so that failure does not count here."""
    file, error = None, attempt.error
    try:
        file = attempt.file and answers.with_the_usual_columns(attempt.file)
    except InputError as failure:
        error = failure
    with st.container():
        if file:
            _result(view, attempt.source, file)
        else:
            show.html(reading_form.question(attempt, error))
    show.block("own", columns.form(view, attempt, "check", is_unread=not file))
