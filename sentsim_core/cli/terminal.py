"""Results go to standard output, and progress and messages to standard error."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sentsim_core.progress import Progress
from sentsim_core.tables.plain_text import aligned, as_text, plain

if TYPE_CHECKING:
    from sentsim_core.scoring.runner import Runner
    from sentsim_core.scoring.scorer import Scorer
    from sentsim_core.settings import Settings
    from sentsim_core.tables.exports import Table


def write(data: str) -> None:
    """Output for programs. It is exact, unless a terminal would get its control characters."""
    sys.stdout.write(as_text(data.split("\n")) if sys.stdout.isatty() else data)


def say(*lines: str) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr)


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on a terminal. In a log, a line now and then."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(done: float, doing: str) -> None:
            nonlocal last
            if time.monotonic() - last > 3:
                last = time.monotonic()
                say(f"{done:4.0%} {doing}")

        yield log
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.BarColumn(), bars.TaskProgressColumn(), bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda done, doing: bar.update(task, completed=done, description=plain(doing))


@contextmanager
def runner(jobs: int = 1) -> Iterator["Runner"]:
    from sentsim_core.scoring.runner import Runner

    with progress() as report:
        yield Runner(report, jobs)


def get_ready(scorer: "Scorer | None" = None) -> None:
    """On the first start, get the language data in view of the user. With a scorer, get just what that needs."""
    from sentsim_core.scoring.first_start import is_ready, prepare

    if (scorer is None or scorer.uses_tags) and not is_ready():
        say("First start: getting the language data. This takes about a minute, once.")
        with progress() as report:
            prepare(report)
    if scorer:
        with progress() as report:
            scorer.fetch_models(report)


def gate(settings: "Settings") -> "Scorer":
    from sentsim_core.scoring.scorer import for_a_gate

    with progress() as report:
        return for_a_gate(settings, report)


def print_columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(as_text(aligned(headings, rows)))


def print_table(table: "Table", form: str) -> None:
    if form == "table":
        print(table)
    else:
        write({"csv": table.to_csv, "json": table.to_json, "latex": table.to_latex}[form]())
