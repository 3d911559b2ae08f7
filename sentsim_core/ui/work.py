"""Long work, done in the background. A page asks for a result, and is drawn again when there is one."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import SentSimError
from sentsim_core.render import html as draw
from sentsim_core.scoring.jobs import Job, JobQueue
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer, Scores
from sentsim_core.storage.once import Once
from sentsim_core.ui import actions, params, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls

T = TypeVar("T")
QUICK_PAIRS = 100
"""Up to this many pairs are scored in less time than a worker process takes to start."""
QUICK_PAIRS_OF_A_MODEL = 15
queue = Once(lambda: JobQueue(visit.is_connected))


@dataclass
class Pending(Exception):
    """There is no result yet. With no job, the visitor has cancelled it."""

    key: str
    title: str
    job: Job[Any] | None

    @property
    def has_failed(self) -> bool:
        return bool(self.job and self.job.outcome.done() and self.job.outcome.exception())

    @property
    def why_it_ended(self) -> str:
        if self.job:
            cause = str(self.job.outcome.exception())
            return cause if cause.startswith("Could not") else f"{self.title} failed. {cause}"
        return f"{self.title} was cancelled. Nothing that you gave is lost."


@dataclass
class Unasked(Exception):
    """Slow work that starts only with a click on a button."""

    name: str
    label: str
    about: str


def start(title: str, purpose: tuple[str, ...], details: str, work: Callable[[Runner], T], lane: str = "") -> Job[T]:
    """The job that does the work. It replaces the visitor's earlier work of the same purpose.

    A purpose starts with the digest of its data set.
    """
    this = visit.current()
    key = hashlib.sha256(repr((purpose, details)).encode()).hexdigest()[:16]
    if this.jobs.get(purpose, key) != key:
        queue().leave(this.id, this.jobs[purpose])
    this.jobs[purpose] = key
    if key in this.cancelled:
        raise Pending(key, title, None)
    return queue().join(this.id, key, title, work, lane)


def result(title: str, purpose: tuple[str, ...], details: str, work: Callable[[Runner], T]) -> T:
    """What the work gives. It raises Pending until the job is done."""
    job = start(title, purpose, details, work)
    if not job.outcome.done() or isinstance(job.outcome.exception(), SentSimError):
        raise Pending(visit.current().jobs[purpose], title, job)
    return job.outcome.result()


def attempt(title: str, purpose: tuple[str, ...], details: str, work: Callable[[Runner], T]) -> T:
    """As `result`, for work that is asked for once. If it fails or is cancelled, a SentSimError says so, once."""
    try:
        return result(title, purpose, details, work)
    except Pending as pending:
        if pending.job and not pending.has_failed:
            raise
        _forget(pending.key)
        raise SentSimError(pending.why_it_ended) from None


def stop(purpose: tuple[str, ...]) -> None:
    """The visitor waits for this work no longer."""
    this = visit.current()
    if key := this.jobs.pop(purpose, None):
        queue().leave(this.id, key)
        this.cancelled.discard(key)


def discard(purpose: tuple[str, ...]) -> None:
    """As `stop`, and the queue keeps no result either."""
    if key := visit.current().jobs.get(purpose):
        stop(purpose)
        _forget(key)


def _forget(key: str) -> None:
    visit.current().cancelled.discard(key)
    queue().forget(key)


def _is_quick(scorer: Scorer, dataset: Dataset) -> bool:
    is_slow = any(measure.is_slow for measure in scorer.measures)
    is_few = len(dataset) <= (QUICK_PAIRS_OF_A_MODEL if is_slow else QUICK_PAIRS)
    return is_few and not any("extra" in measure.needs for measure in scorer.measures)


@dataclass(frozen=True)
class _InTheBackground(Runner):
    unasked: Unasked | None = None
    """It is raised in place of starting a job."""

    def do(self, title: str, purpose: tuple[str, ...], details: str, work: Callable[[Runner], T]) -> T:
        if self.unasked:
            raise self.unasked
        return result(title, purpose, details, work)

    def score(self, scorer: Scorer, dataset: Dataset) -> Scores:
        if _is_quick(scorer, dataset):
            return super().score(scorer, dataset)

        def work(runner: Runner) -> Scores:
            scored = runner.run(dataset, scorer.settings, scorer.measures, scorer.corpus)
            return Scores(scored.scores, scored.failures)

        purpose = (dataset.digest, *(measure.id for measure in scorer.measures))
        return self.do(f"Scoring {dataset.title}", purpose, scorer.signature + dataset.own_digest, work)


RUNNER = _InTheBackground()


def on_request(view: View, name: str, label: str, about: str) -> Runner:
    """A runner that gives what is ready, and starts nothing slow until the visitor asks for it."""
    return RUNNER if name in view[params.ASKED].split() else _InTheBackground(unasked=Unasked(name, label, about))


@actions.action
def ask(view: View, name: str) -> None:
    view.put({params.ASKED: f"{view[params.ASKED]} {name}".strip()})


def offer(unasked: Unasked) -> draw.Html:
    button = controls.button(unasked.label, actions.call(ask, unasked.name), "primary")
    return controls.sentence(button, draw.hint(unasked.about))


def cancel_all(dataset: Dataset) -> None:
    for purpose in [purpose for purpose in visit.current().jobs if purpose[0] == dataset.digest]:
        stop(purpose)


@actions.action
def cancel(view: View, key: str) -> None:
    visit.current().cancelled.add(key)
    queue().leave(visit.current().id, key)


@actions.action
def start_again(view: View, key: str) -> None:
    _forget(key)


@st.fragment(run_every=0.5)
def _progress(slot: str, key: str, job: Job[Any]) -> None:
    if job.outcome.done():
        st.rerun()
    bar = draw.progress(job.done, f"{job.title}: {job.doing}")
    show.block(slot, controls.sentence(bar, controls.button("Cancel", actions.call(cancel, key), "small")))


def show_pending(pending: Pending, slot: str = "work") -> None:
    job = pending.job
    if job and not pending.has_failed:
        _progress(f"{slot}_progress", pending.key, job)
        return
    cause, _, remedy = pending.why_it_ended.partition(" Try again with")
    message = draw.el("small.wrong" if job else "small", cause, role="alert" if job else None)
    advice = draw.details("What else can I do?", draw.el("small", f"Try again with{remedy}")) if remedy else None
    again = controls.button("Try again" if job else "Start again", actions.call(start_again, pending.key), "small")
    show.block(f"{slot}_ended", controls.sentence(message, again, advice))


OBSTACLES = (Pending, Unasked, SentSimError)


def show_obstacle(obstacle: Exception, slot: str) -> None:
    """The progress of the work that is waited for, the button that starts it, or a failure."""
    if isinstance(obstacle, Pending):
        show_pending(obstacle, slot)
    elif isinstance(obstacle, Unasked):
        show.block(f"{slot}_unasked", offer(obstacle))
    else:
        show.notice(str(obstacle), "error")


@contextmanager
def shown(slot: str = "work") -> Iterator[None]:
    """Draws the block as far as it gets, and then what it has met in place of the rest."""
    try:
        yield
    except OBSTACLES as obstacle:
        show_obstacle(obstacle, slot)


def ready(slot: str, steps: Iterable[Callable[[], T]]) -> list[T]:
    """The results of the steps, up to the first that is not ready. That one is shown at the foot of the window."""
    results = []
    for step in steps:
        try:
            results.append(step())
        except OBSTACLES as obstacle:
            with show.background():
                show_obstacle(obstacle, slot)
            break
    return results
