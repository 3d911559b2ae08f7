"""The commands that set all measures side by side."""

from typing import Annotated

import typer

from sentsim_core.cli import options, terminal
from sentsim_core.cli.reading import load


def overview(
    context: typer.Context,
    data: Annotated[list[str], typer.Argument(metavar="DATA...", help="Benchmarks, or files that are read alike.")],
    metric: Annotated[str, typer.Option(help="Such as accuracy, f1 or auc.")] = "accuracy",
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: options.Format = "table",
    jobs: options.Jobs = 1,
) -> None:
    """One metric of the measures on several data sets."""
    from sentsim_core.datasets import catalogue
    from sentsim_core.datasets.lookup import measures_for
    from sentsim_core.evaluation.overview import across
    from sentsim_core.scoring.run import require_labels

    settings = options.settings_from(preset, change)
    terminal.get_ready()
    datasets = [
        catalogue.load_dataset(name) if name in catalogue.titles() else load(name, context, measure)[0] for name in data
    ]
    known = options.known_measures(context).plus(one for dataset in datasets for one in dataset.own_measures)
    measures = known.choose(measures_for(known, measure))
    policy = options.policy_from(known, threshold, objective, measures)
    with terminal.runner(jobs) as runner:
        runs = [runner.run(require_labels(dataset), settings, measures) for dataset in datasets]
        table = across(runs, policy, metric, runner)
    terminal.print_table(table, form)


def agreement(
    context: typer.Context,
    data: options.Data,
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    form: options.Format = "table",
    jobs: options.Jobs = 1,
) -> None:
    """The rank correlation between every two measures, on labelled pairs."""
    from sentsim_core.datasets.lookup import measures_for
    from sentsim_core.evaluation import overview
    from sentsim_core.scoring.run import require_labels

    settings = options.settings_from(preset, change)
    dataset, known = load(data, context, measure)
    with terminal.runner(jobs) as runner:
        scored = runner.run(require_labels(dataset), settings, measures_for(known, measure))
    terminal.print_table(overview.agreement(scored), form)


def blind_spots(
    context: typer.Context,
    data: Annotated[str, typer.Argument(metavar="NAME", help="The benchmark whose sentences are edited.")],
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    form: options.Format = "table",
) -> None:
    """How far each measure's score falls under each what-if edit."""
    from sentsim_core.lessons import blind_spots

    settings = options.settings_from(preset, change)
    measures = options.known_measures(context).choose(measure)
    terminal.get_ready()
    with terminal.runner() as runner:
        table = blind_spots.blind_spots(data, settings, measures, runner)
    terminal.print_table(table, form)
