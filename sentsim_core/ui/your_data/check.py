"""The check of a file's texts against their references, with the failing rows first."""

from dataclasses import replace
from functools import partial
from itertools import islice

import streamlit as st

from sentsim_core.checking import gate
from sentsim_core.checking.outcome import allowed
from sentsim_core.datasets import answers
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.exceptions import InputError
from sentsim_core.render import check
from sentsim_core.render.html import card, el, headline, hint, notice, table
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.tables.cells import content
from sentsim_core.tables.commands import command_line, file_argument
from sentsim_core.tables.inputs import InputFile
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, reading_form
from sentsim_core.ui.your_data import columns
from sentsim_core.workspace.reading import PASTED_PAIRS, ReadAttempt

_ALLOWED = {"same": allowed(None), "missing": allowed("missing"), "added": allowed("added")}
_ASKED = {name: check.DEMANDS[allow] for name, allow in _ALLOWED.items()}
_MOST_SHOWN = 50
_NEEDS_THE_LARGE_MODEL = (
    "Nothing was checked: the large entailment model is not here yet. Compare shows its download, and sentsim setup "
    "gets it too. Or choose the small model under Settings, which is wrong more often."
)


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
    allow = _ALLOWED[view[params.CHECK]]
    scorer = Scorer(params.settings(view), measures=["meaning"])
    with work.shown("checking"):
        a, b = map(file.sheet.heading, file.sentence_columns)
        asked = repr((hash(source), file.sheet.options, sorted(allow), scorer.signature))
        checked = work.result(
            "Checking", ("check",), asked, lambda runner: gate.check(file, allow, scorer, runner.progress)
        )
        reading = replace(file.sheet.options, label=None, scores=None, positive=None, cutoff=None)
        words = [file_argument(source.name), *reading.arguments(), *(f"--allow={one}" for one in allow)]
        words += scorer.settings.options
        is_too_strict = checked.failed and answers.has_only_contexts(file) and "missing" not in allow
        show.block(
            "checked",
            notice(f"{gate.ONLY_CONTEXTS}, choose “{_ASKED['missing']}”.", "warning") if is_too_strict else None,
            check.results(checked, _MOST_SHOWN),
            hint(f"The reference is the column “{a}”, and the answer “{b}”."),
            el("p", "In CI: ", el("code.command", command_line(["check", *words])))
            if source.name != PASTED_PAIRS
            else None,
        )
        exports.of_rows("checked", file.sheet, checked.rows, {"Signature": checked.signature}, "the check")
        exports.button("Report as HTML", partial(check.as_html, checked), "check.html")


def render(view: View, attempt: ReadAttempt) -> None:
    """The check of a file of answers. The file need not be readable as labelled pairs."""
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
