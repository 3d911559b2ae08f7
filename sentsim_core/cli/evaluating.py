"""The commands about whole data sets."""

from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, terminal

Format = Annotated[Literal["table", "csv", "json", "latex"], typer.Option("--format")]


def evaluate(
    data: options.Data,
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: Format = "table",
    jobs: options.Jobs = 1,
) -> None:
    """Metrics of the measures on labelled pairs."""
    from sentsim_core import api

    settings = options.settings_from(preset, change)
    terminal.get_ready()
    with terminal.progress() as progress:
        report = api.evaluate(
            data,
            measures=measure,
            settings=settings,
            threshold=threshold,
            objective=objective,
            jobs=jobs,
            progress=progress,
        )
    if form != "table":
        terminal.say(*report.notes)
    terminal.print_table(report, form)
