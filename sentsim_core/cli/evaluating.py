"""The commands about whole data sets."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, terminal
from sentsim_core.cli.reading import Reading, load, reads_a_file

Format = Annotated[Literal["table", "csv", "json", "latex"], typer.Option("--format")]


@reads_a_file
def evaluate(
    reading: Reading,
    data: options.Data,
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: Format = "table",
    jobs: options.Jobs = 1,
    precision: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="P", help="Find a measure and threshold with this precision, such as 0.98."),
    ] = None,
) -> None:
    """Metrics of the measures on labelled pairs."""
    from sentsim_core import api

    settings = options.settings_from(preset, change)
    dataset = load(data, reading)
    with terminal.progress() as progress:
        report = api.evaluate(
            dataset,
            measures=measure,
            settings=settings,
            threshold=threshold,
            objective=objective,
            jobs=jobs,
            progress=progress,
        )
    if precision is not None:
        from sentsim_core.benchmark.advice import Labelled
        from sentsim_core.scoring.run import run

        _, answer = Labelled.of(run(dataset, settings, measure)).choose(precision)
        report = replace(report, notes=[*report.notes, answer], command=f"{report.command} --precision {precision}")
    if form != "table":
        terminal.say(*report.notes)
    terminal.print_table(report, form)


@reads_a_file
def tune_aspects(reading: Reading, data: options.Data, form: Format = "table", jobs: options.Jobs = 1) -> None:
    """The 2009 paper's grid search for a, b, c and η, on DATA's training split if it has one."""
    from sentsim_core.papers import aspect_tuning

    dataset = load(data, reading)
    with terminal.progress() as progress:
        table = aspect_tuning.tune(dataset, progress, jobs)
    terminal.print_table(table, form)


def reproduce(
    year: Annotated[Literal["2008", "2009"], typer.Argument(help="Which paper.")],
    form: Annotated[Literal["table", "json", "latex"], typer.Option("--format")] = "table",
) -> None:
    """A paper's tables beside ours."""
    from sentsim_core.papers import paper_2008, paper_2009

    terminal.get_ready()
    with terminal.progress() as progress:
        if year == "2008":
            ours = paper_2008.reproduce(progress)
            tables = [ours.statistics(progress), *map(ours.results, paper_2008.TABLES), ours.idf(), ours.uncovered()]
            terminal.say(ours.summary())
        else:
            tables = [paper_2009.training(progress)[0], paper_2009.results(progress), paper_2009.samples()]
    if form == "json":
        print(f"[{','.join(table.to_json() for table in tables)}]")
        return
    for table in tables:
        terminal.print_table(table, form)
        print()


@reads_a_file
def errors(
    reading: Reading,
    data: options.Data,
    measure: Annotated[str, typer.Option("-m", "--measure", metavar="ID", help="The measure whose errors to list.")],
    kind: Annotated[Literal["fp", "fn", "tp", "tn"] | None, typer.Option(help="By default, fp and then fn.")] = None,
    cue: Annotated[str, typer.Option(help="Only pairs on which this cue fires.")] = "",
    search: Annotated[str, typer.Option(help="Only pairs with these words, or this id.")] = "",
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: Annotated[Literal["table", "csv", "json"], typer.Option("--format")] = "table",
    jobs: options.Jobs = 1,
) -> None:
    """The pairs that a measure gets wrong, most confident first, with their cues."""
    from sentsim_core.benchmark.judging import Policy
    from sentsim_core.diagnosis.analysis import CONTRASTS, Analysis, filter_options
    from sentsim_core.scoring.run import require_labels, run

    settings, policy = options.settings_from(preset, change), Policy.parse(threshold, objective)
    dataset = load(data, reading)
    with terminal.progress() as progress:
        scored = run(require_labels(dataset), settings, [measure], progress, jobs)
        analysis = Analysis.of(scored, scored.scorer.measures[0].id, policy, progress)
    cases = [
        case
        for one in ([kind] if kind else ["fp", "fn"])
        for case in analysis.cases(analysis.cells[one], search=search, cue=cue)
    ]
    terminal.print_table(analysis.listing(cases, *filter_options(kind or "", cue, search)), form)
    if form == "table":
        print()
        terminal.print_table(analysis.cue_rates(*CONTRASTS[kind or "fp"]), form)
