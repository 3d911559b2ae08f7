"""The commands that train models."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import load

if TYPE_CHECKING:
    from sentsim_core.training.trainer import Trained


def _save(trained: "Trained", path: Path) -> None:
    terminal.print_table(trained.results, "table")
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
    jobs: options.Jobs = 1,
) -> None:
    """Fit a learned measure to labelled pairs, or to a benchmark's training split."""
    from sentsim_core.datasets.catalogue import training_set
    from sentsim_core.training import trainer

    output.check(out, data)
    dataset = load(data, context)
    dataset = training_set(dataset) or dataset
    name = f"my_{out.stem}" if trainer.model_id(out.stem) in options.known_measures(context).available else out.stem
    with terminal.runner(jobs) as runner:
        trained = trainer.train([dataset], name, symmetric=not directed, graded=dataset.follows_grades, runner=runner)
    _save(trained, out)
    terminal.say(f"Saved as the measure {trained.model.id}. Use it with: -m {out}, or in the app with: --plugin {out}")


def rebuild_models(
    folder: Annotated[Path, typer.Argument(help="Where to write them.")], jobs: options.Jobs = 1
) -> None:
    """Train the three shipped models again. Needs every benchmark."""
    from sentsim_core.training import shipped_models

    terminal.get_ready()
    with terminal.runner(jobs) as runner:
        for trained in shipped_models.rebuild(runner):
            _save(trained, folder / f"{trained.model.id}.json")
