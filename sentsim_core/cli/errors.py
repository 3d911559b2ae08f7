"""`sentsim errors`."""

from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import load
from sentsim_core.exceptions import InputError


def errors(
    context: typer.Context,
    data: options.Data,
    measure: Annotated[
        list[str] | None,
        typer.Option("-m", "--measure", metavar="ID", help="Whose errors; repeat for more. By default, --scores."),
    ] = None,
    kind: Annotated[Literal["fp", "fn", "tp", "tn"] | None, typer.Option(help="By default, fp and then fn.")] = None,
    hard: Annotated[bool, typer.Option("--hard", help="The pairs that every -m gets wrong, by the first.")] = False,
    against: Annotated[str, typer.Option(metavar="ID", help="The pairs that this measure would fix or break.")] = "",
    against_set: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A setting for it alone.")] = None,
    veto_kind: Annotated[list[str] | None, typer.Option(metavar="KIND", help="Veto this kind of difference.")] = None,
    side: Annotated[Literal["fixed", "broken"], typer.Option(help="For --against and --veto-kind.")] = "fixed",
    cause: Annotated[str, typer.Option(help="Only pairs with this main cause.")] = "",
    by: Annotated[str, typer.Option(metavar="SLICE", help="What --slice is by, as in evaluate.")] = "",
    in_slice: Annotated[str, typer.Option("--slice", metavar="NAME", help="Only pairs in this slice.")] = "",
    differs: Annotated[str, typer.Option(metavar="KIND", help="Only pairs with this kind of difference.")] = "",
    search: Annotated[str, typer.Option(help="Only pairs with these words, or this id.")] = "",
    tag: Annotated[str, typer.Option(help="Only pairs that you gave this tag in the app.")] = "",
    notes: Annotated[
        bool, typer.Option("--notes", help="Add your tags and notes, and use the causes that you corrected.")
    ] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Count the causes, in place of the pairs.")] = False,
    tag_counts: Annotated[bool, typer.Option("--tag-counts", help="Give only the counts of your tags.")] = False,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: options.Format = "table",
    figure: options.Figure = None,
    jobs: options.Jobs = 1,
) -> None:
    """The pairs that a measure gets wrong, most confident first, each with its main cause."""
    from sentsim_core.diagnosis.analysis import Analysis
    from sentsim_core.diagnosis.cause_table import cause_table
    from sentsim_core.diagnosis.selection import Selection, side_by_side
    from sentsim_core.scoring.run import require_labels
    from sentsim_core.storage.notes import Notebook
    from sentsim_core.tables.exports import Table

    output.check_figure(figure)
    if figure and not summary:
        raise InputError("The figure is that of the causes. Give --summary too.")
    if summary and kind in ("tp", "tn"):
        raise InputError("--summary counts the causes of errors. Give --kind fp or --kind fn.")
    if summary:
        options.refuse(context, "does not go with --summary", "hard", "against", "veto_kind", "tag_counts")
    if tag_counts:
        choosing = "kind hard against veto_kind cause by in_slice differs search tag".split()
        options.refuse(context, "chooses pairs, and --tag-counts counts every pair", *choosing)
    if not (against or veto_kind):
        options.refuse(context, "is for --against and --veto-kind", "side")
    dataset, known = load(data, context, list(filter(None, [*(measure or ()), against])))
    measures = known.choose(measure) if measure else tuple(one for one in known.own if one.id != against)
    if not measures:
        raise InputError("Say whose errors to list: a measure with -m, or your own column with --scores.")
    if tag_counts and len(measures) > 1:
        raise InputError("--tag-counts is for one measure at a time. Give one -m.")
    rival = known.choose([against])[0] if against else None
    selection = Selection(
        kind=kind or "",
        hard=hard,
        rival=rival,
        rival_settings=against_set or (),
        veto_kinds=veto_kind or (),
        differs=differs,
        side=side,
        cause=cause,
        by=by,
        slice=in_slice,
        search=search,
        tag=tag,
    )
    settings = options.settings_from(preset, change)
    policy = options.policy_from(known, threshold, objective, [*measures, rival] if rival else measures)
    marks = Notebook().marks() if notes or tag or tag_counts else None
    with terminal.runner(jobs) as runner:
        scored = runner.run(require_labels(dataset), settings, measures)
        analyses = [Analysis.of(scored, one.id, policy, runner) for one in (measures[:1] if hard else measures)]
        tables: list[Table]
        if summary:
            tables = [cause_table(analyses, "fn" if kind == "fn" else "fp", marks, runner, selection)]
        elif tag_counts:
            tables = [analyses[0].tag_counts(marks or {})]
        else:
            listings = [selection.of(analysis, marks, runner) for analysis in analyses]
            is_one_table = form != "table" and len(listings) > 1
            tables = [side_by_side(listings, runner)] if is_one_table else [one.table(runner) for one in listings]
    for table in tables:
        terminal.print_table(table, form)
    if figure:
        from sentsim_core.render import figures

        output.write_figure(figure, figures.of(tables[0]))
