"""The commands about whole data sets."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import load
from sentsim_core.exceptions import InputError


def evaluate(
    context: typer.Context,
    data: options.Data,
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: options.Format = "table",
    jobs: options.Jobs = 1,
    precision: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="P", help="Find a measure and threshold with this precision, such as 0.98."),
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE", help='Such as "precision>=0.9". Exit with 1 unless each -m meets it. Repeatable.'),
    ] = None,
    by: Annotated[
        str, typer.Option(metavar="SLICE", help="Give each slice apart: by cause, length, overlap or a column.")
    ] = "",
    notes: Annotated[bool, typer.Option("--notes", help="With --by cause, use the causes that you corrected.")] = False,
    sort: Annotated[str, typer.Option(metavar="COLUMN", help="Such as accuracy, auc or title.")] = "",
    figure: options.Figure = None,
    chart: Annotated[
        Literal["distribution", "roc", "precision-recall", "scatter"] | None,
        typer.Option(help="For --figure, a chart of the one -m, in place of all the measures' intervals."),
    ] = None,
) -> None:
    """Metrics of the measures on labelled pairs."""
    from sentsim_core.datasets.lookup import measures_for
    from sentsim_core.diagnosis.by_slice import by_slice
    from sentsim_core.evaluation import reports, requirements
    from sentsim_core.evaluation.advice import Adviser
    from sentsim_core.scoring.run import require_labels
    from sentsim_core.storage.notes import Notebook

    settings = options.settings_from(preset, change)
    output.check_figure(figure)
    if by != "cause":
        options.refuse(context, "is for --by cause", "notes")
    if by:
        options.refuse(context, "orders measures, and --by gives slices in their own order", "sort")
    required = [requirements.Requirement.parse(written) for written in require or ()]
    dataset, known = load(data, context, measure)
    measures = measures_for(known, measure)
    checked = known.choose(measure) if measure else known.own
    if required and not checked:
        raise InputError("Say whose results --require is about, with -m.")
    if chart and not (figure and len(checked) == 1):
        raise InputError("--chart draws one measure. Give one -m, and a file with --figure.")
    if required and any("verdict" in one.needs for one in checked):
        terminal.gate(settings)
    policy = options.policy_from(known, threshold, objective, measures)
    with terminal.runner(jobs) as runner:
        scored = runner.run(require_labels(dataset), settings, measures)
        whole = reports.report(scored, policy, runner)
        whole = whole.in_order_of(sort) if sort else whole
        report = by_slice(scored, policy, by, Notebook().marks() if notes else None, runner) if by else whole
    if precision is not None:
        adviser = Adviser.of(scored)
        recommended = adviser.recommend(precision)
        answer = recommended.answer if recommended else adviser.obstacle
        report = replace(report, notes=[*report.notes, answer], command=f"{report.command} --precision {precision}")
    if form != "table":
        terminal.say(*(note for note in report.notes if note not in dataset.warnings))
    terminal.print_table(report, form)
    output.write_figure(figure, reports.report(scored.only(checked[0].id), policy) if chart else report, chart or "")
    findings = [found for one in checked for rule in required for found in requirements.check(report, one.id, rule)]
    terminal.say(*(finding.text for finding in findings))
    if not all(finding.is_met for finding in findings):
        raise typer.Exit(1)


def tune_aspects(
    context: typer.Context, data: options.Data, form: options.Format = "table", jobs: options.Jobs = 1
) -> None:
    """The 2009 paper's grid search for a, b, c and η, on DATA's training split if it has one."""
    from sentsim_core.papers import aspect_tuning

    dataset, _ = load(data, context)
    with terminal.runner(jobs) as runner:
        table = aspect_tuning.tune(dataset, runner)
    terminal.print_table(table, form)


def reproduce(
    context: typer.Context,
    year: Annotated[Literal["2008", "2009"], typer.Argument(help="Which paper.")],
    table: Annotated[
        str,
        typer.Option(
            help="Only one: sets, trec9, msrp, rte3, idf or coverage; for 2009, training, results or samples."
        ),
    ] = "",
    metric: Annotated[str | None, typer.Option(help="The metric to show in the 2008 paper's results.")] = None,
    form: options.Format = "table",
    figure: options.Figure = None,
) -> None:
    """A paper's tables beside ours."""
    from sentsim_core.papers import paper_2008, paper_2009

    output.check_figure(figure)
    drawable = list(paper_2008.TABLES) if year == "2008" else ["results", "training"]
    if year == "2009" or table not in ("", *drawable):
        options.refuse(context, "is for the 2008 paper's tables of results", "metric")
    if figure and table not in drawable:
        raise InputError(f"A figure is of one table. Choose it with --table: {', '.join(drawable)}.")
    if form == "csv" and not table:
        raise InputError("A CSV file holds one table. Choose it with --table.")
    terminal.get_ready()
    with terminal.runner() as runner:
        if year == "2008":
            ours = paper_2008.reproduce(runner)
            tables = [ours.part(name, metric) for name in ([table] if table else paper_2008.PARTS)]
            terminal.say(ours.summary())
        else:
            tables = [paper_2009.part(name, runner) for name in ([table] if table else paper_2009.PARTS)]
    output.write_figure(figure, tables[0])
    if table:
        terminal.print_table(tables[0], form)
    elif form == "json":
        print(f"[{','.join(one.to_json() for one in tables)}]")
    else:
        for result in tables:
            terminal.print_table(result, form)
            print()
