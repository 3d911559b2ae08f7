"""Letting people check the causes, in the app or on a sheet."""

from functools import partial

from sentsim_core.diagnosis import validation
from sentsim_core.diagnosis.analysis import Analysis
from sentsim_core.diagnosis.causes import JUDGED_TAG, causes_for
from sentsim_core.diagnosis.validation import Judged, Validation
from sentsim_core.render import report, sentences
from sentsim_core.render.html import Html, card, details, el, headline
from sentsim_core.stats.metrics import CELLS
from sentsim_core.ui import actions, params, show, work
from sentsim_core.ui.errors import causes, returned
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports, note_editor

_LISTED = 10
_IN_THE_APP = "You"


def _purpose(analysis: Analysis, wrong: str) -> returned.Purpose:
    return "sheets", analysis.scored.dataset.digest, wrong


def _mine(analysis: Analysis, wrong: str) -> Judged:
    return validation.in_the_notes(analysis, analysis.exposed(wrong), wrong, note_editor.marks())


def result(view: View, analysis: Analysis, *, with_mine: bool = True) -> Validation | None:
    wrong = causes.wrong_cell(view)
    people = returned.read(_purpose(analysis, wrong), partial(validation.read_sheet, analysis=analysis, wrong=wrong))
    if with_mine and (mine := _mine(analysis, wrong)):
        people[_IN_THE_APP] = mine
    return validation.validate(analysis, wrong, people, work.RUNNER) if people else None


def _question(analysis: Analysis, case: int, wrong: str, said: str) -> Html:
    example = analysis.example(case)
    named = note_editor.NotedPair.of(analysis.scored.dataset, int(analysis.scored.rows[case]))
    titles = {"": "Choose one"} | {name: one.title for name, one in causes_for(wrong).items()}
    menu = controls.select_for(
        actions.call(note_editor.set_cause, named, JUDGED_TAG), f"judged-{case}", "Your cause", said, titles
    )
    return el("div.ss-card.ss-case", el("div", sentences.line(0, example.a), sentences.line(1, example.b)), menu)


def render(view: View, analysis: Analysis) -> None:
    wrong = causes.wrong_cell(view)
    about, size = (
        validation.definitions(wrong),
        controls.number(view, params.SAMPLE_SIZE, "Pairs to draw", min="1", max="500"),
    )
    meanings = [el("li", el("b", f"{one.title}: "), one.about) for one in causes_for(wrong).values()]
    show.block(
        "change",
        headline("Do people agree with our causes?"),
        controls.sentence("Draw", size, f"{CELLS[wrong]}, without our cause, our marks or the score."),
        details("What each cause means", el("p", about["Task"]), el("ul.ss-terms", meanings)),
    )
    drawn = validation.sample(analysis, wrong, view[params.SAMPLE_SIZE], causes.runner_for(view, analysis))
    mine = _mine(analysis, wrong)
    done = sum(case in mine for case in drawn)
    # Ours would show in the disagreements, so the visitor's own count only once all are judged.
    if checked := result(view, analysis, with_mine=done == len(drawn)):
        show.block("agreement", card(report.validation(checked)))
        exports.of_table(checked, "agreement")
    shown, pager = controls.pager(view, params.SAMPLE_FIRST, len(drawn), _LISTED)
    questions = [_question(analysis, case, wrong, mine.get(case, "")) for case in drawn[shown]]
    title = el("h2", f"Judge them here: {done} of {len(drawn)} done")
    show.block(
        "cases", title, el("div.ss-outcome", note_editor.outcome()), questions, pager, el("h2", "Or hand out a sheet")
    )
    exports.of_rows("sheet", None, lambda: validation.sheet(analysis, drawn), about, "the sheet")
    returned.take(
        _purpose(analysis, wrong),
        "The filled sheets, one for each person",
        partial(validation.read_sheet, analysis=analysis, wrong=wrong),
    )
