"""The commands about whole data sets."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, terminal
from sentsim_core.cli.reading import load

Format = Annotated[Literal["table", "csv", "json", "latex"], typer.Option("--format")]


def evaluate(
    context: typer.Context,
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
    from sentsim_core.benchmark import reports
    from sentsim_core.benchmark.advice import Labelled
    from sentsim_core.benchmark.judging import Policy
    from sentsim_core.scoring.run import require_labels

    settings, policy = options.settings_from(preset, change), Policy.parse(threshold, objective)
    measures = options.known_measures(context).choose(measure)
    dataset = require_labels(load(data, context))
    with terminal.runner(jobs) as runner:
        scored = runner.run(dataset, settings, measures)
        report = reports.report(scored, policy, runner)
    if precision is not None:
        _, answer = Labelled.of(scored).choose(precision)
        report = replace(report, notes=[*report.notes, answer], command=f"{report.command} --precision {precision}")
    if form != "table":
        terminal.say(*report.notes)
    terminal.print_table(report, form)


def tune_aspects(context: typer.Context, data: options.Data, form: Format = "table", jobs: options.Jobs = 1) -> None:
    """The 2009 paper's grid search for a, b, c and η, on DATA's training split if it has one."""
    from sentsim_core.papers import aspect_tuning

    dataset = load(data, context)
    with terminal.runner(jobs) as runner:
        table = aspect_tuning.tune(dataset, runner)
    terminal.print_table(table, form)


def reproduce(
    year: Annotated[Literal["2008", "2009"], typer.Argument(help="Which paper.")],
    form: Annotated[Literal["table", "json", "latex"], typer.Option("--format")] = "table",
) -> None:
    """A paper's tables beside ours."""
    from sentsim_core.papers import paper_2008, paper_2009

    terminal.get_ready()
    with terminal.runner() as runner:
        if year == "2008":
            ours = paper_2008.reproduce(runner)
            tables = [ours.statistics(), *map(ours.results, paper_2008.TABLES), ours.idf(), ours.uncovered()]
            terminal.say(ours.summary())
        else:
            tables = [paper_2009.training(runner)[0], paper_2009.results(runner), paper_2009.samples()]
    if form == "json":
        print(f"[{','.join(table.to_json() for table in tables)}]")
        return
    for table in tables:
        terminal.print_table(table, form)
        print()


def errors(
    context: typer.Context,
    data: options.Data,
    measure: Annotated[list[str], typer.Option("-m", "--measure", metavar="ID", help="Whose errors; repeat for more.")],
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
    from sentsim_core.diagnosis.analysis import CONTRASTS, Analysis, filter_options, side_by_side
    from sentsim_core.scoring.run import require_labels

    settings, policy = options.settings_from(preset, change), Policy.parse(threshold, objective)
    measures = options.known_measures(context).choose(measure)
    dataset = require_labels(load(data, context))
    with terminal.runner(jobs) as runner:
        scored = runner.run(dataset, settings, measures)
        analyses = [Analysis.of(scored, one.id, policy, runner) for one in measures]
    filters = filter_options(kind or "", cue, search)
    listings = {}
    for analysis in analyses:
        cells = [analysis.cells[name] for name in ([kind] if kind else ["fp", "fn"])]
        cases = [case for cell in cells for case in analysis.cases(cell, search=search, cue=cue)]
        listings[analysis.measure] = analysis.listing(cases, *filters)
    if form == "table":
        for analysis in analyses:
            terminal.print_table(listings[analysis.measure], form)
            print()
            terminal.print_table(analysis.cue_rates(*CONTRASTS[kind or "fp"]), form)
    elif len(listings) == 1:
        terminal.print_table(listings[measures[0].id], form)
    else:
        terminal.print_table(side_by_side(listings, scored, *policy.options, *filters), form)
