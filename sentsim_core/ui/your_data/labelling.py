"""Labelling a sample in the app, and correcting those labels."""

from sentsim_core.render import sentences
from sentsim_core.render.html import Child, Html, el, heading, hint, table
from sentsim_core.scoring.run import Run
from sentsim_core.ui import actions, params, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, note_editor
from sentsim_core.workspace.project import Project

_LISTED = 20
_BY_BANDS = "from five score bands, and the estimates on this page are weighted back to the whole file"


def _save(mine: Project, row: int, similar: bool | None) -> bool:
    example = mine.dataset.examples[row]
    is_saved = note_editor.save(lambda notebook: notebook.change(example.a, example.b, private=True, label=similar))
    if is_saved:
        mine.take_labels(visit.current().notebook.marks())
    return is_saved


@actions.action
def label(view: View, row: int, similar: bool | None) -> None:
    """Stores a row's label. With no verdict, the pair is skipped."""
    mine = visit.current().project
    if mine and row not in mine.answered and (similar is None or _save(mine, row, similar)):
        mine.answered[row] = similar


@actions.action
def undo(view: View) -> None:
    mine = visit.current().project
    if mine and mine.answered:
        row, similar = mine.answered.popitem()
        if similar is not None:
            _save(mine, row, None)


@actions.action
def correct(view: View, row: int, similar: bool | None) -> None:
    mine = visit.current().project
    if mine and _save(mine, row, similar) and similar is None:
        mine.answered.pop(row, None)


def _question(mine: Project, row: int) -> tuple[Child, Child]:
    example = mine.dataset.examples[row]
    lines = [sentences.line(0, example.a), sentences.line(1, example.b)]
    return lines, [
        controls.button("Similar", actions.call(label, row, True), "primary", data_shortcut="y", title="Or press Y"),
        controls.button("Not similar", actions.call(label, row, False), data_shortcut="n", title="Or press N"),
        controls.button("Skip", actions.call(label, row, None)),
    ]


def _my_labels(view: View, mine: Project) -> Html | None:
    """This visit's come first, the latest at the top."""
    rows = [row for row in dict.fromkeys([*reversed(mine.answered), *mine.labels]) if row in mine.labels]
    if not rows:
        return None

    def entry(row: int) -> list[Child]:
        example, similar = mine.dataset.examples[row], mine.labels[row]
        buttons = [
            controls.button("Change", actions.call(correct, row, not similar), "small"),
            controls.button("Remove", actions.call(correct, row, None), "small"),
        ]
        return [
            [el("div", example.a), el("div", example.b)],
            el("div.ss-links", el("b", "similar" if similar else "not similar"), buttons),
        ]

    shown, pager = controls.pager(view, params.FIRST_LABEL, len(rows), _LISTED)
    listed = table(["Pair", "Your label"], map(entry, rows[shown]), look="reasons")
    summary = el("summary", f"Check your {len(rows):,} labels")
    return el("details.ss-details", summary, pager, listed, id="my-labels")


def ask(view: View, mine: Project, scored: Run) -> Html:
    """The next pair to label."""
    sample = mine.sample(scored)
    done, needed = sample.progress(mine.dataset)
    row = sample.next_row(mine.dataset, mine.answered)
    lines, buttons = (None, None) if row is None else _question(mine, row)
    more = f"{needed} more for a first estimate" if needed else "each one more narrows the intervals"
    return el(
        "section.ss-card.ss-picker",
        heading(
            "There is nothing left to label" if row is None else "Do these mean the same?", f"{done:,} labelled; {more}"
        ),
        el("div", lines),
        controls.row(
            buttons, controls.button("Undo", actions.call(undo)) if mine.answered else None, note_editor.outcome()
        ),
        hint(
            f"Press Y or N. The pairs are drawn {_BY_BANDS if mine.is_sampled else 'at random'}. "
            "Labels are kept with your notes, without the sentences, and come back with the file."
        ),
        _my_labels(view, mine),
    )
