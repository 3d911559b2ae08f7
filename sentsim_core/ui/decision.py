"""The visitor's decision on their own file. Every page gets it here."""

from sentsim_core.evaluation.sampling import MEASURE
from sentsim_core.scoring import runner
from sentsim_core.ui import params, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import pickers
from sentsim_core.workspace.decision import Choices, Decision


def current(view: View) -> Decision | None:
    """By the scores that are at hand, so it starts no work. None until the file is scored under these settings."""
    project = visit.current().project
    if project is None:
        return None
    dataset = project.dataset
    scored = runner.so_far(dataset, params.settings(view), pickers.measures(view, dataset.own_columns))
    if MEASURE not in scored.measures:
        return None
    accept, reject = dict(view[params.ACCEPT_ABOVE].own), dict(view[params.REJECT_AT].own)
    return project.decide(scored, Choices(view[params.PRECISION] / 100, view[params.OWN_MEASURE], accept, reject))
