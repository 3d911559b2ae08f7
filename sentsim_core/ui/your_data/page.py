"""Your data: a file in, a defensible threshold and a scored file out."""

from sentsim_core.benchmark import advice
from sentsim_core.datasets.pair_file import OWN
from sentsim_core.ui import acts, params, show, visit, work
from sentsim_core.ui.draw.html import el, notice
from sentsim_core.ui.view import View
from sentsim_core.ui.visit import Upload
from sentsim_core.ui.widgets import controls, pickers
from sentsim_core.ui.your_data import deciding, labelling, own_model, upload


@acts.action
def forget(view: View) -> None:
    this = visit.current()
    if this.upload:
        work.cancel_all(this.upload.dataset)
    this.upload = this.given_file = this.attempt = None
    chosen = (params.PASTED, *params.READING.values(), params.OWN_MEASURE, params.REJECT_AT, params.ACCEPT_ABOVE)
    view.put(dict.fromkeys(chosen))
    if view[params.PICK_FROM] == OWN:
        view.put(dict.fromkeys((params.A, params.B, params.TAGS)))
    view.put({param: None for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN})


def _use(view: View, mine: Upload) -> None:
    form = upload.read_again(view, mine)
    dataset = mine.dataset
    scorable = sum(1 for example in dataset.examples if example.a)
    title = el("b.ss-lead", f"{dataset.title}: {scorable:,} of {len(dataset):,} rows can be scored")
    away = controls.button("Forget this file", acts.call(forget))
    show.block("own", controls.row(title, away), el("div", upload.problems(dataset)), form)
    scored = pickers.scored(view, dataset)
    if mine.warnings is None:
        mine.warnings = advice.weaknesses(dataset)
    warnings = [notice(text, "warning") for text in (*dataset.warnings, *mine.warnings, *scored.warnings)]
    if dataset.is_labelled:
        deciding.render(view, mine.file, scored, advice.Labelled.of(scored), warnings)
        own_model.render(view, mine)
    else:
        asking, sample = labelling.ask(mine, scored)
        deciding.render(view, mine.file, scored, sample, [warnings, asking])


def render(view: View) -> None:
    if mine := visit.current().upload:
        _use(view, mine)
    else:
        upload.render(view)
