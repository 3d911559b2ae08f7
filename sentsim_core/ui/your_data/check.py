"""The check of a file's texts against their references, with the failing rows first."""

from collections.abc import Sequence
from dataclasses import replace

from sentsim_core import checking
from sentsim_core.checking import Check, Outcome
from sentsim_core.datasets import answers
from sentsim_core.datasets.pair_file import PairFile
from sentsim_core.render.html import Child, el, hint, notice, table
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.tables.commands import command_line, file_argument
from sentsim_core.tables.inputs import InputFile
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports
from sentsim_core.workspace.reading import PASTED_PAIRS

_ASKED = {
    "": "Do not check",
    "same": "B says just what A says",
    "missing": "A supports all that B says",
    "added": "B covers all that A says",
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
    return [str(outcome.line), "Passes" if outcome.passed else el("b", "Fails"), [outcome.problem, faults, reference]]


def render(view: View, source: InputFile, file: PairFile) -> None:
    about = "For a model's answers and their references or sources. Texts may have several sentences."
    show.block(
        "check", controls.row(controls.select(view, params.CHECK, "Check that in each row", _ASKED), hint(about))
    )
    if not view[params.CHECK]:
        return
    if not models.can_judge(view):
        show.notice("The check needs the sentence encoder and the entailment model, which are not both here yet.")
        return
    if models.entailment(view).warning:
        show.notice(_NEEDS_THE_LARGE_MODEL, "warning")
        return
    allow = frozenset({view[params.CHECK]} - {"same"})
    scorer = Scorer(params.settings(view), measures=["meaning"])
    with work.shown("checking"):
        file = answers.with_the_usual_columns(file)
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
        show.block(
            "checked",
            notice(checked.summary, "warning" if checked.failed else "answer"),
            hint(f"A is “{a}”, and B is “{b}”. The worst rows come first."),
            table(headings, [_row(checked, one) for one in worst_first[:_MOST_SHOWN]], look="reasons"),
            hint("The download has the rest.") if worst_first[_MOST_SHOWN:] else None,
            el("p", "In CI: ", el("code.command", command_line(["check", *words])))
            if source.name != PASTED_PAIRS
            else None,
        )
        exports.of_rows("checked", file.sheet, checked.rows, {"Signature": checked.signature}, "the check")
