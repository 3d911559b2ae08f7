"""`sentsim errors`."""

from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, terminal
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
    veto: Annotated[str, typer.Option(metavar="CUE", help="The pairs that this veto would fix or break.")] = "",
    veto_kind: Annotated[list[str] | None, typer.Option(metavar="KIND", help="Veto this kind of difference.")] = None,
    side: Annotated[Literal["fixed", "broken"], typer.Option(help="For --against and the vetoes.")] = "fixed",
    cue: Annotated[str, typer.Option(help="Only pairs on which this cue fires.")] = "",
    differs: Annotated[str, typer.Option(metavar="KIND", help="Only pairs with this kind of difference.")] = "",
    search: Annotated[str, typer.Option(help="Only pairs with these words, or this id.")] = "",
    tag: Annotated[str, typer.Option(help="Only pairs that you gave this tag in the app.")] = "",
    notes: Annotated[bool, typer.Option("--notes", help="Add your tags and notes.")] = False,
    rates: Annotated[bool, typer.Option("--rates", help="Give only each cue's rate, in place of the pairs.")] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Give only each kind of difference's rate.")] = False,
    tag_counts: Annotated[bool, typer.Option("--tag-counts", help="Give only the counts of your tags.")] = False,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: options.Format = "table",
    jobs: options.Jobs = 1,
) -> None:
    """The pairs that a measure gets wrong, most confident first, with their cues."""
    from sentsim_core.diagnosis.analysis import CONTRASTS, Analysis
    from sentsim_core.diagnosis.by_kind import kinds_in
    from sentsim_core.diagnosis.selection import Selection, side_by_side
    from sentsim_core.scoring.run import require_labels
    from sentsim_core.storage.notes import Notebook

    dataset, known = load(data, context, list(filter(None, [*(measure or ()), against])))
    measures = known.choose(measure) if measure else tuple(one for one in known.own if one.id != against)
    if not measures:
        raise InputError("Say whose errors to list: a measure with -m, or your own column with --scores.")
    if (rates or summary or tag_counts) and len(measures) > 1:
        raise InputError("--rates, --summary and --tag-counts are for one measure at a time. Give one -m.")
    rival = known.choose([against])[0] if against else None
    selection = Selection(
        kind=kind or "",
        hard=hard,
        rival=rival,
        rival_settings=against_set or (),
        veto=veto,
        veto_kinds=veto_kind or (),
        differs=differs,
        side=side,
        cue=cue,
        search=search,
        tag=tag,
    )
    settings = options.settings_from(preset, change)
    policy = options.policy_from(known, threshold, objective, [*measures, rival] if rival else measures)
    marks = Notebook().marks() if notes or tag or tag_counts else None
    with terminal.runner(jobs) as runner:
        scored = runner.run(require_labels(dataset), settings, measures)
        analyses = [Analysis.of(scored, one.id, policy, runner) for one in (measures[:1] if hard else measures)]
        listings = [selection.of(analysis, marks, runner) for analysis in analyses]
        kinds = kinds_in(scored, runner) if summary else None

    contrast = CONTRASTS[kind or "fp"]
    if kinds:
        terminal.print_table(analyses[0].kind_rates(kinds, *contrast), form)
    elif tag_counts:
        terminal.print_table(analyses[0].tag_counts(marks or {}), form)
    elif rates:
        terminal.print_table(analyses[0].cue_rates(*contrast), form)
    elif form != "table":
        terminal.print_table(side_by_side(listings) if listings[1:] else listings[0].table(), form)
    else:
        for listing in listings:
            terminal.print_table(listing.table(), form)
            if not (hard or listing.change):
                print()
                terminal.print_table(listing.analysis.cue_rates(*contrast), form)
