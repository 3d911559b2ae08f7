"""Keeping a list under a name, and opening and closing one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sentsim_core.exceptions import InputError
from sentsim_core.render.html import Child, hint
from sentsim_core.ui import actions, own_texts, params, visit
from sentsim_core.ui.lists import inputs
from sentsim_core.ui.view import Param, View, written
from sentsim_core.ui.widgets import controls, keeping
from sentsim_core.workspace.keeping import TEXTS, KeptLists

_READING = [param for reading in params.LIST_READING.values() for param in reading.values()]
_SHOWN: list[Param[Any]] = [params.LIST_JOB, params.LIST_MEASURE, params.LIST_THRESHOLD, params.LIST_PRECISION]
_CHOICES = {param.name: param for param in (*_SHOWN, *_READING)}


def _choices(view: View) -> dict[str, str]:
    return {name: written(view[param]) for name, param in _CHOICES.items() if view[param] != param.default}


@actions.action
def close(view: View) -> None:
    """What was kept stays kept."""
    this = visit.current()
    this.kept_lists = this.list_search = this.list_pairs = None
    this.list_files, this.lists = {}, {}
    view.put(dict.fromkeys((*params.LIST_PASTED.values(), *_READING, params.LIST_NAME)))
    own_texts.clear(view, *params.LIST_SLOTS)


@actions.action
def keep(view: View) -> None:
    """A pasted list becomes a file, which is not edited any more."""
    this, given = visit.current(), inputs.sources(view)
    if TEXTS in given and not this.kept_lists:
        name = keeping.name_for(view, params.LIST_NAME, given[TEXTS].name)
        this.kept_lists = KeptLists.add(this.store, name, given, _choices(view))
        this.newly_kept.add(this.kept_lists.name)
        this.list_files = given
        view.put(dict.fromkeys(params.LIST_PASTED.values()))


def _open(view: View, name: str) -> None:
    this = visit.current()
    if inputs.sources(view) and not this.kept_lists:
        raise InputError(f"To open “{name}”, first keep or forget the list that is on Lists.")
    kept = KeptLists(this.store, name)
    given = kept.open()
    close(view)
    this.kept_lists, this.list_files = kept, given


@actions.action
def show_saved(view: View) -> None:
    if kept := visit.current().kept_lists:
        saved = kept.choices()
        view.put({param: saved.get(name) for name, param in _CHOICES.items()})


@actions.action
def save_shown(view: View) -> None:
    if kept := visit.current().kept_lists:
        kept.save_choices(kept.choices(), _choices(view))


@actions.action
def reopen(view: View, name: str) -> None:
    _open(view, name)
    show_saved(view)


def follow(view: View, name: str) -> bool:
    """Opens the list that an address names, or closes it if that names none. Returns whether any was opened."""
    this = visit.current()
    if name and not (this.kept_lists and this.kept_lists.name == name):
        _open(view, name)
        return True
    if not name and this.kept_lists and this.kept_lists.name not in this.newly_kept:
        close(view)
    return False


@contextmanager
def saving_changes(view: View) -> Iterator[None]:
    """Stores what the act inside changes of the open list's choices, and nothing else."""
    this = visit.current()
    kept, before = this.kept_lists, _choices(view)
    yield
    if any(view[pasted].strip() for pasted in params.LIST_PASTED.values()):
        this.kept_lists = None  # With a list that is not in it, this is new work.
    if kept and kept is this.kept_lists and _choices(view) != before:
        kept.save_choices(before, _choices(view))


def catch_up() -> None:
    """A list that another tab has deleted stays open, unkept."""
    this = visit.current()
    if this.kept_lists:
        try:
            this.kept_lists.state()
        except InputError:
            this.kept_lists = None
            raise


def controls_for(view: View) -> Child:
    kept, given = visit.current().kept_lists, inputs.sources(view)
    if kept:
        status = keeping.status(kept.name, kept.choices() == _choices(view), save_shown, show_saved, close)
        return [status, hint("If you give another list or a FAQ, that is new work, to keep under a name of its own.")]
    if not given:
        return None
    offer = keeping.offer(view, params.LIST_NAME, given[TEXTS].name, "Keep this list", keep) if TEXTS in given else None
    return controls.row(offer, controls.button("Forget this list", actions.call(close)))


def listed(view: View) -> Child:
    kept = visit.current().kept_lists
    obstacle = "To open one, first keep or forget the list above." if inputs.sources(view) and not kept else ""
    return keeping.listed(view, "Your kept lists", TEXTS, reopen, kept.name if kept else "", obstacle)
