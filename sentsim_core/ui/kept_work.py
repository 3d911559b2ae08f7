"""Keeping work under a name, and opening and closing it. A file of pairs and some lists are kept alike."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from sentsim_core.datasets.pair_file import OWN
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError, SentSimError
from sentsim_core.lists.moves import Moves
from sentsim_core.scoring.run import Run
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.ui import actions, data, own_texts, params, slots, visit, work
from sentsim_core.ui.view import Changes, Param, View, written
from sentsim_core.workspace.keeping import Kept
from sentsim_core.workspace.project import Project


class WorkKind(NamedTuple):
    slots: tuple[str, ...]
    noun: str
    page_title: str
    address: Param[str]
    """It has the name of the work that is open."""
    typed_name: Param[str | None]
    choices: tuple[Param[Any], ...]

    @property
    def key(self) -> str:
        return self.slots[0]

    @property
    def kept_params(self) -> list[Param[Any]]:
        reading = (param for slot in self.slots for param in params.READING[slot].values())
        return [*self.choices, *reading, *params.SETTINGS]


_DECISION = (params.OWN_MEASURE, params.REJECT_AT, params.ACCEPT_ABOVE)
PAIRS = WorkKind(
    (params.PAIRS_SLOT,),
    "file",
    "Your data",
    params.WORK,
    params.WORK_NAME,
    (*_DECISION, params.PRECISION, params.THRESHOLD, params.OBJECTIVE, params.CHECK),
)
LISTS = WorkKind(
    params.LIST_SLOTS,
    "list",
    "Lists",
    params.KEPT_LISTS,
    params.LIST_NAME,
    (
        params.LIST_JOB,
        params.LIST_MEASURE,
        *params.LIST_THRESHOLDS.values(),
        params.LIST_PRECISION,
        params.LIST_MOVES,
        params.LIST_IS_LABELLED,
    ),
)
KINDS = {kind.key: kind for kind in (PAIRS, LISTS)}


def opened(kind: WorkKind) -> Kept | None:
    return visit.current().kept.get(kind.key)


def is_unkept(view: View, kind: WorkKind) -> bool:
    """Whether something was given that would be lost."""
    return bool(slots.sources(view, kind.slots)) and not opened(kind)


def choices(view: View, kind: WorkKind) -> dict[str, str]:
    """The choices on screen, as they are stored. Each threshold and move is separate, so two tabs' can merge."""
    stored: dict[str, str] = {}
    for param in kind.kept_params:
        value = view[param]
        if isinstance(value, Policy):
            stored |= {f"{param.name}:{measure}": str(threshold) for measure, threshold in value.own}
            value = value.only(())
        if isinstance(value, Moves):
            stored |= {f"{param.name}:{name}": move for name, move in value.written.items()}
        elif value != param.default:
            stored[param.name] = written(value)
    return stored


def is_saved(view: View, kind: WorkKind) -> bool:
    """Whether the choices on screen are the kept ones, if any work is open."""
    kept = opened(kind)
    return kept is None or kept.choices() == choices(view, kind)


def _as_changes(stored: Mapping[str, str], kind: WorkKind) -> Changes:
    parts: dict[str, list[str]] = {}
    for key, value in stored.items():
        name, _, measure = key.partition(":")
        parts.setdefault(name, []).append(f"{measure}={value}" if measure else value)
    return {param: ",".join(parts[param.name]) if param.name in parts else None for param in kind.kept_params}


def name_for(view: View, kind: WorkKind) -> str:
    """The name that the visitor typed, or else a free one after the file's."""
    given = slots.source(view, kind.key)
    if view[kind.typed_name] is not None or given is None:
        return view[kind.typed_name] or ""
    try:
        taken = visit.current().store.sizes()
    except SentSimError:
        return ""  # The list of kept work says what is wrong with the store.
    stem = Path(given.name).stem[:60]
    numbered = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in numbered if name not in taken)


@actions.action
def keep(view: View, key: str) -> None:
    """Stores the work. Pasted text becomes a file, which cannot be edited any more."""
    this, kind = visit.current(), KINDS[key]
    given = slots.sources(view, kind.slots)
    if key in given and not opened(kind):
        models = this.project.models.values() if kind is PAIRS and this.project else ()
        this.kept[key] = Kept.add(this.store, name_for(view, kind), given, choices(view, kind), models)
        this.newly_kept.add(this.kept[key].name)
        this.files |= given
        view.put({params.PASTED[slot]: None for slot in kind.slots})


def _close_the_project(view: View) -> None:
    this = visit.current()
    if this.project:
        work.cancel_all(this.project.dataset)
    this.project = this.training = None
    this.training_failure = ""
    view.put(dict.fromkeys((*_DECISION, *params.AS_THE_MODEL_HAS_THEM, params.FORGETTING)))
    view.put({param: None for param in (params.DATA, params.PICK_FROM, params.IDF) if view[param] == OWN})
    own_texts.clear(view, "a", "b")


@actions.action
def close(view: View, key: str) -> None:
    """Closes the open work. It stays in the store."""
    this, kind = visit.current(), KINDS[key]
    this.kept.pop(key, None)
    for slot in kind.slots:
        slots.empty(view, slot)
    view.put({kind.typed_name: None})
    if kind is PAIRS:
        _close_the_project(view)
    else:
        this.list_search = this.list_pairs = None
        own_texts.clear(view, *kind.slots)


def start_project(view: View) -> None:
    """Takes the file as it reads now, which may be after a change that the page has not shown yet."""
    this, attempt, kept = visit.current(), slots.read(view, PAIRS.key), opened(PAIRS)
    if attempt and attempt.file and attempt.dataset and not this.project:
        this.project = Project(attempt.source, attempt.file, attempt.dataset, models=kept.models() if kept else {})
        this.project.take_labels(this.notebook.marks())


def _open(view: View, kind: WorkKind, name: str) -> None:
    this = visit.current()
    if is_unkept(view, kind):
        raise InputError(f"To open “{name}”, first keep or forget the {kind.noun} that is on {kind.page_title}.")
    kept = Kept(this.store, name)
    files, saved, _ = kept.files(), _as_changes(kept.choices(), kind), kept.models()
    if kind.key not in files:
        raise InputError(f"“{name}” is not a kept {kind.noun}. Your data and Lists show what you have.")
    close(view, kind.key)
    this.kept[kind.key] = kept
    this.files |= files
    view.put({param: value for param, value in saved.items() if param.private})
    if kind is PAIRS:
        start_project(view)


@actions.action
def show_saved(view: View, key: str) -> None:
    kind, project = KINDS[key], visit.current().project
    if kept := opened(kind):
        view.put(_as_changes(kept.choices(), kind))
        if kind is PAIRS and project:
            scorer = Scorer(params.settings(view), measures=data.measures().shown, corpus=project.dataset.corpus)
            kept.recall_scores(scorer, project.dataset)


@actions.action
def save_shown(view: View, key: str) -> None:
    if kept := opened(KINDS[key]):
        kept.save_choices(kept.choices(), choices(view, KINDS[key]))


@actions.action
def reopen(view: View, key: str, name: str) -> None:
    _open(view, KINDS[key], name)
    show_saved(view, key)


def follow(view: View, kind: WorkKind, name: str) -> bool:
    """Open the work that an address names, or close it if that names none. Returns whether any was opened.

    Work that this visit kept stays open, since its earlier addresses were of the same file.
    """
    kept = opened(kind)
    if name and not (kept and kept.name == name):
        _open(view, kind, name)
        return True
    if not name and kept and kept.name not in visit.current().newly_kept:
        close(view, kind.key)
    return False


@contextmanager
def saving_changes(view: View) -> Iterator[None]:
    """Stores what the act inside changes of the open work's choices, and nothing else."""
    before = [(kind, kept, choices(view, kind)) for kind in KINDS.values() if (kept := opened(kind))]
    yield
    for kind, kept, chosen in before:
        if any(view[params.PASTED[slot]].strip() for slot in kind.slots):
            visit.current().kept.pop(kind.key, None)  # With a text that is not in it, this is new work.
        if kept is opened(kind) and choices(view, kind) != chosen:
            kept.save_choices(chosen, choices(view, kind))


def catch_up(kind: WorkKind) -> None:
    """Take in the models that another tab has trained or deleted. Work that it has deleted stays open, unkept."""
    this, kept = visit.current(), opened(kind)
    try:
        models = kept.models() if kept else None
    except InputError:
        del this.kept[kind.key]
        raise
    if models is not None and kind is PAIRS and this.project:
        this.project.models = models


def save_scores(scored: Run) -> None:
    """Stores the scores. They only spare time, so work that has no room for them is kept without."""
    if kept := opened(PAIRS):
        with suppress(SentSimError):
            kept.save_scores(scored)
