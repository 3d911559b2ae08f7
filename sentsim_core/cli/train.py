"""The commands that train models."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import load
from sentsim_core.tables.plain_text import plain

if TYPE_CHECKING:
    from sentsim_core.training.trainer import Trained

_LISTED = 15


def _save(trained: "Trained", path: Path) -> None:
    if trained.summary:
        print(plain(trained.summary), end="\n\n")
    terminal.print_table(trained.results, "table")
    if trained.changed:
        first = trained.changed.frame.groupby("effect").head(_LISTED)
        more = [f"These are the first {_LISTED} of each."] if len(first) < len(trained.changed.frame) else []
        print()
        terminal.print_table(replace(trained.changed, frame=first, notes=more), "table")
    with output.writing(path) as file:
        file.write(trained.model.dumps().encode())


def train(
    context: typer.Context,
    data: options.Data,
    out: Annotated[
        Path, typer.Option("-o", "--output", metavar="MODEL", help="The file to write; its name is the id.")
    ],
    directed: Annotated[
        bool, typer.Option("--directed", help="The order of A and B matters, as in entailment.")
    ] = False,
    precision: Annotated[
        float | None,
        typer.Option(metavar="P", help="Set the threshold for this precision. With --scores it is 0.9 by default."),
    ] = None,
    jobs: options.Jobs = 1,
) -> None:
    """Fit a learned measure to labelled pairs. With --scores, a guard on top of your own model."""
    from sentsim_core.datasets.catalogue import training_set
    from sentsim_core.measures.learned.model import model_id
    from sentsim_core.training import guard

    output.check(out, data)
    dataset, known = load(data, context)
    dataset = training_set(dataset) or dataset
    name = f"my_{out.stem}" if model_id(out.stem) in known.available else out.stem
    with terminal.runner(jobs) as runner:
        trained = guard.train_as_asked(dataset, name, precision, symmetric=not directed, runner=runner)
    _save(trained, out)
    terminal.say(f"Saved as the measure {trained.model.id}. Use it with: -m {out}, or in the app with: --plugin {out}")


def rebuild_models(
    folder: Annotated[Path, typer.Argument(help="Where to write them.")], jobs: options.Jobs = 1
) -> None:
    """Train the shipped models again. Needs every benchmark."""
    from sentsim_core.training import shipped_models

    terminal.get_ready()
    with terminal.runner(jobs) as runner:
        for trained in shipped_models.rebuild(runner):
            _save(trained, folder / f"{trained.model.id}.json")
