"""What an act does besides changing the view. Only the visitor's own acts store anything, never Back or a reload."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.exceptions import SentSimError
from sentsim_core.ui import actions, data, own_texts, params, visit
from sentsim_core.ui.lists import kept_lists
from sentsim_core.ui.view import Param, View
from sentsim_core.ui.your_data import kept_work


@contextmanager
def _reported(view: View) -> Iterator[None]:
    try:
        yield
    except SentSimError as error:
        view.report(str(error))


def _holds_something_unkept(view: View) -> bool:
    this = visit.current()
    pairs = (this.given_file or view[params.PASTED]) and not this.kept
    lists = (this.list_files or any(view[pasted] for pasted in params.LIST_PASTED.values())) and not this.kept_lists
    return bool(pairs or lists)


def _name_what_is_open(view: View) -> None:
    this = visit.current()
    view.put(
        {
            params.WORK: this.kept and this.kept.name,
            params.KEPT_LISTS: this.kept_lists and this.kept_lists.name,
            params.HELD: this.id if _holds_something_unkept(view) else None,
        }
    )


def _drop_measures_that_are_gone(view: View) -> None:
    """A column or a model of the visitor's may have been put away."""
    known = data.measures().available
    pickers = (params.MEASURE, params.RIVAL, params.OWN_MEASURE, params.LIST_MEASURE)
    gone: dict[Param[Any], object] = {param: None for param in pickers if view[param] and view[param] not in known}
    for param in (params.THRESHOLD, params.PAIR_THRESHOLD):
        left = tuple(decision for decision in view[param].decisions if decision.measure in known)
        if left != view[param].decisions:
            gone[param] = replace(view[param], decisions=left)
    view.change(gone)


def _drop_a_file_that_is_gone(view: View) -> None:
    gone = [param for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN]
    if gone and not data.is_present(OWN):
        view.problems.clear()  # Its columns and models are unknown now, and this is why.
        view.put(dict.fromkeys(gone))
        view.report(data.FILE_IS_GONE)


def _arrive(view: View, named: Mapping[str, str], show: Callable[[], None], *, resumes: bool) -> None:
    """Go to an address or to an entry of the history. Its work is opened first, since it may name its own measures."""
    if resumes and not _holds_something_unkept(view):
        visit.current().take_over(named.get(params.HELD.name, ""))
    opened = []
    for kind, param in ((kept_work, params.WORK), (kept_lists, params.KEPT_LISTS)):
        with _reported(view):
            if kind.follow(view, named.get(param.name, "")) or resumes:
                opened.append(kind)
    failures = list(view.problems)
    show()
    for kind in opened:
        with _reported(view):
            kind.show_saved(view)
    own_texts.fill_in(view)
    _drop_a_file_that_is_gone(view)
    view.problems[:] = failures or view.problems  # Work that did not open is the cause of the rest.


def _do(view: View, act: actions.Act) -> None:
    match act:
        case {"open": str(address)}:
            query = dict(parse_qsl(urlsplit(address).query, keep_blank_values=True))
            _arrive(view, query, partial(view.open, urlsplit(address).path, query), resumes="resumes" in act)
        case {"restore": {"page": str(), "values": dict(values)} as picture}:
            _arrive(view, values, partial(view.restore, picture), resumes="resumes" in act)
        case _:
            rows = own_texts.rows(view)
            with _reported(view), kept_work.saving_changes(view), kept_lists.saving_changes(view):
                actions.perform(view, act)
                _drop_measures_that_are_gone(view)
            if own_texts.rows(view) != rows:
                own_texts.fill_in(view)
    _name_what_is_open(view)


def current_view() -> View:
    """The view after the visitor's acts, and after what their other tabs have stored."""
    view = actions.take(_do)
    for kind in (kept_work, kept_lists):
        with _reported(view):
            kind.catch_up()
    _drop_measures_that_are_gone(view)
    _name_what_is_open(view)
    actions.confirm(view)
    return view
