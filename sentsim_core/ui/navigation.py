"""What an act does besides changing the view. Only the visitor's own acts store anything, never Back or a reload."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.exceptions import SentSimError
from sentsim_core.ui import actions, data, kept_work, own_texts, params, visit
from sentsim_core.ui.kept_work import KINDS
from sentsim_core.ui.view import Param, View


@contextmanager
def _reported(view: View) -> Iterator[None]:
    try:
        yield
    except SentSimError as error:
        view.report(str(error))


def _holds_something_unkept(view: View) -> bool:
    this = visit.current()
    return bool(this.training or this.returned) or any(kept_work.is_unkept(view, kind) for kind in KINDS.values())


def _name_what_is_open(view: View) -> None:
    for kind in KINDS.values():
        kept = kept_work.opened(kind)
        view.put({kind.address: kept and kept.name})
    view.put({visit.HELD: visit.current().id if _holds_something_unkept(view) else None})


def _drop_measures_that_are_gone(view: View) -> None:
    """A column or a model of the visitor's may have been put away."""
    known = data.measures().available
    pickers = (params.MEASURE, params.RIVAL, params.LIST_MEASURE)
    gone: dict[Param[Any], object] = {param: None for param in pickers if view[param] and view[param] not in known}
    view.change(gone | {param: view[param].only(known) for param in (params.THRESHOLD, params.PAIR_THRESHOLD)})


def _drop_a_file_that_is_gone(view: View) -> None:
    gone = [param for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN]
    if gone and not data.is_present(OWN):
        view.problems.clear()  # Its columns and models are unknown now, and this is why.
        view.put(dict.fromkeys(gone))
        view.report(data.FILE_IS_GONE)


def _examples(view: View) -> set[str]:
    """The keys of the unkept work that is only our example."""
    project = visit.current().project
    return {
        key
        for key, kind in KINDS.items()
        if all(view[params.IS_AN_EXAMPLE[slot]] for slot in kind.slots) and kept_work.is_unkept(view, kind)
    } - {params.PAIRS_SLOT if project and project.models else ""}


def _arrive(view: View, named: Mapping[str, str], show: Callable[[], None], *, resumes: bool) -> None:
    """Go to an address or to an entry of the history. Its work is opened first, since it may name its own measures."""
    if resumes and not _holds_something_unkept(view):
        visit.current().take_over(named.get(visit.HELD.name, ""))
    opened = []
    for kind in KINDS.values():
        with _reported(view):
            if kept_work.follow(view, kind, named.get(kind.address.name, "")) or resumes:
                opened.append(kind)
    failures, examples = list(view.problems), _examples(view)
    show()
    for key in examples - _examples(view) if not resumes else ():
        kept_work.close(view, key)
    # Both kinds keep the settings, so that of the page on screen goes last.
    for kind in opened if view.page == "lists" else reversed(opened):
        with _reported(view):
            kept_work.show_saved(view, kind.key)
    own_texts.fill_in(view)
    _drop_a_file_that_is_gone(view)
    view.problems[:] = failures or view.problems  # Work that did not open is the cause of the rest.


def _do(view: View, act: actions.Act) -> None:
    match act:
        case {"open": str(address)}:
            parts = urlsplit(address)
            query = dict(parse_qsl(f"{parts.query}&{parts.fragment}", keep_blank_values=True))
            _arrive(view, query, partial(view.open, parts.path, query), resumes="resumes" in act)
        case {"restore": {"page": str(), "values": dict(values)} as picture}:
            _arrive(view, values, partial(view.restore, picture), resumes="resumes" in act)
        case _:
            rows = own_texts.rows(view)
            only_looks = actions.is_call_of(act, kept_work.reopen, kept_work.show_saved)
            with _reported(view), nullcontext() if only_looks else kept_work.saving_changes(view):
                actions.perform(view, act)
            _drop_measures_that_are_gone(view)
            if own_texts.rows(view) != rows:
                own_texts.fill_in(view)
    _name_what_is_open(view)


def current_view() -> View:
    """The view after the visitor's acts, and after what their other tabs have stored."""
    view = actions.take(_do)
    for kind in KINDS.values():
        with _reported(view):
            kept_work.catch_up(kind)
    _drop_measures_that_are_gone(view)
    _name_what_is_open(view)
    actions.confirm(view)
    return view
