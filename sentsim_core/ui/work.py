"""Long work, done in the background. A page asks for a result, and is drawn again when there is one."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.exceptions import SentSimError
from sentsim_core.render import html as draw
from sentsim_core.scoring.column import Scores
from sentsim_core.scoring.jobs import Job, JobQueue
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.storage.once import Once
from sentsim_core.ui import actions, show, visit
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls

T = TypeVar("T")
QUICK_PAIRS = 100
"""So few are scored sooner than a worker process starts."""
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
            return f"{self.title} failed. {self.job.outcome.exception()}"
        return f"{self.title} was cancelled. Nothing that you gave is lost."


def result(title: str, purpose: tuple[str, ...], details: str, work: Callable[[Runner], T]) -> T:
    """Raises Pending until the work is done. It replaces the visitor's earlier work of the same purpose.

    A purpose starts with the digest of its data set.
    """
    this = visit.current()
    key = hashlib.sha256(repr((purpose, details)).encode()).hexdigest()[:16]
    if this.jobs.get(purpose, key) != key:
        queue().leave(this.id, this.jobs[purpose])
    this.jobs[purpose] = key
    if key in this.cancelled:
        raise Pending(key, title, None)
    job = queue().join(this.id, key, title, work)
    if not job.outcome.done() or isinstance(job.outcome.exception(), SentSimError):
        raise Pending(key, title, job)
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


def _forget(key: str) -> None:
    visit.current().cancelled.discard(key)
    queue().forget(key)


class _InTheBackground(Runner):
    def do(self, title: str, purpose: tuple[str, ...], details: str, work: Callable[[Runner], T]) -> T:
        return result(title, purpose, details, work)

    def score(self, scorer: Scorer, dataset: Dataset) -> Scores:
        is_slow = any(measure.is_slow for measure in scorer.measures)
        is_few = len(dataset) <= (QUICK_PAIRS_OF_A_MODEL if is_slow else QUICK_PAIRS)
        if is_few and not any("extra" in measure.needs for measure in scorer.measures):
            return super().score(scorer, dataset)

        def work(runner: Runner) -> Scores:
            scored = runner.run(dataset, scorer.settings, scorer.measures, scorer.corpus)
            return Scores(scored.columns, scored.failures)

        purpose = (dataset.digest, *(measure.id for measure in scorer.measures))
        return result(f"Scoring {dataset.title}", purpose, scorer.signature + dataset.own_digest, work)


RUNNER = _InTheBackground()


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
    show.block(slot, controls.row(bar, controls.button("Cancel", actions.call(cancel, key))))


def show_pending(pending: Pending, slot: str = "work") -> None:
    job = pending.job
    if job and not pending.has_failed:
        _progress(f"{slot}_progress", pending.key, job)
        return
    message = draw.notice(pending.why_it_ended, "error" if job else "note")
    show.block(
        f"{slot}_ended",
        controls.row(
            message, controls.button("Try again" if job else "Start again", actions.call(start_again, pending.key))
        ),
    )


@contextmanager
def shown(slot: str = "work") -> Iterator[None]:
    """In place of the rest, show the progress of the work that it needs, or a failure that the user can put right."""
    try:
        with show.messages():
            yield
    except Pending as pending:
        show_pending(pending, slot)
