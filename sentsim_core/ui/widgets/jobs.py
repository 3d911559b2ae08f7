"""The jobs of Your data and of Lists: as cards on an empty page, and as tabs once something is given."""

from collections.abc import Mapping
from typing import NamedTuple

from sentsim_core.render import jobs
from sentsim_core.render.html import Child, Html, el, headline
from sentsim_core.ui import actions
from sentsim_core.ui.kept_work import WorkKind
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.widgets import controls, keeping


class JobCard(NamedTuple):
    title: str
    needs: str


def cards(
    view: View, param: Param[str], question: str, offered: Mapping[str, JobCard], example: actions.Action
) -> Child:
    """The `example` is called with the job's name."""

    def card(name: str, job: JobCard) -> Html:
        label = f"Try it on an example: {job.title}"
        button = controls.button("Try it on an example", actions.call(example, name), aria_label=label)
        return jobs.card(name, *job, view.link({param: name}), button, is_chosen=name == view[param])

    return [headline(question), el("div.ss-columns.even", [card(*one) for one in offered.items()])]


def tabs(view: View, param: Param[str], offered: Mapping[str, JobCard], chosen: str, kind: WorkKind) -> Html:
    """With the controls for keeping the work beside them."""
    titles = {name: job.title for name, job in offered.items()}
    return el("div.ss-job-tabs", controls.tabs(view, param, titles, chosen), keeping.controls_for(view, kind))
