"""Labelling a sample in the app."""

from sentsim_core.benchmark.advice import Labelled
from sentsim_core.benchmark.sampling import Sample
from sentsim_core.scoring.run import Run
from sentsim_core.ui import acts, visit
from sentsim_core.ui.draw.html import Child, Html, el, heading, hint
from sentsim_core.ui.view import View
from sentsim_core.ui.visit import Upload
from sentsim_core.ui.widgets import controls, note_editor


@acts.action
def label(view: View, row: int, similar: bool | None) -> None:
    """With no verdict, the pair is skipped."""
    mine = visit.current().upload
    if mine is None or row in mine.answered:
        return
    if similar is None or note_editor.save(mine.dataset, mine.dataset.examples[row], label=similar):
        mine.answered[row] = similar


@acts.action
def undo(view: View) -> None:
    mine = visit.current().upload
    if mine and mine.answered:
        row, similar = mine.answered.popitem()
        if similar is not None:
            note_editor.save(mine.dataset, mine.dataset.examples[row], label=None)


def _question(mine: Upload, row: int) -> tuple[Child, Child]:
    example = mine.dataset.examples[row]
    lines = [
        el("div.ss-line", el("span.ss-side", side), el("span.ss-text", text))
        for side, text in (("A", example.a), ("B", example.b))
    ]
    return lines, [
        controls.button("Similar", acts.call(label, row, True), "primary", data_shortcut="y", title="Or press Y"),
        controls.button("Not similar", acts.call(label, row, False), data_shortcut="n", title="Or press N"),
        controls.button("Skip", acts.call(label, row, None)),
    ]


def ask(mine: Upload, scored: Run) -> tuple[Html, Labelled | None]:
    """The next pair to label, and the weighted sample once there is enough of it."""
    mine.sample = sample = mine.sample or Sample(scored)
    sample.scored = scored
    marks = note_editor.marks()
    done, needed = sample.progress(marks)
    row = sample.next_row(marks, set(mine.answered))
    lines, buttons = (None, None) if row is None else _question(mine, row)
    more = f"{needed} more for a first estimate" if needed else "each one more narrows the intervals"
    asking = el(
        "section.ss-picker",
        heading(
            "There is nothing left to label" if row is None else "Do these mean the same?", f"{done:,} labelled; {more}"
        ),
        el("div", lines),
        controls.row(
            buttons, controls.button("Undo", acts.call(undo)) if mine.answered else None, note_editor.outcome()
        ),
        hint(
            "Press Y or N. The pairs are drawn from five score bands, and the estimates are weighted back to the whole "
            "file. Labels are kept with your notes, without the sentences, and come back when you give the file again."
        ),
    )
    return asking, None if needed or not done else sample.labelled(marks)
