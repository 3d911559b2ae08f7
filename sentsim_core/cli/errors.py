"""`sentsim errors`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import load
from sentsim_core.exceptions import InputError

_EXAMPLES = 5
_CHOOSING = "hard against veto_kind cause by in_slice differs search tag".split()
_JOBS = ("summary", "tag_counts", "sample", "validate", "repairs")


def _refuse_what_has_no_effect(context: typer.Context, data: str) -> None:
    given: dict[str, Any] = context.params
    job, out = next((name for name in _JOBS if given[name]), ""), given["out"] and Path(given["out"])
    if job:
        flag = f"--{job.replace('_', '-')}"
        others = [name for name in _JOBS if name != job]
        choosing = [] if job == "validate" and out else _CHOOSING[: 3 if job == "summary" else None]
        options.refuse(context, f"does not go with {flag}", *others, *choosing)
        if given["kind"] in ("tp", "tn"):
            raise InputError(f"{flag} is about errors. Give --kind fp or --kind fn.")
    if job == "tag_counts":
        options.refuse(context, "chooses pairs, and --tag-counts counts every pair", "kind")
    if not (given["against"] or given["veto_kind"]):
        options.refuse(context, "is for --against and --veto-kind", "side")
    if given["figure"] and (out or job != "summary"):
        raise InputError("The figure is that of the causes. Give --summary too, and no -o.")
    output.check_figure(given["figure"] and Path(given["figure"]))
    if job in ("sample", "repairs"):
        output.check_for_rows([out], data)
    elif out and (out.suffix.lower() != ".html" or job == "tag_counts"):
        raise InputError("-o writes a report, so name an .html file. To save a table, use --format and >.")
    elif out:
        output.check(out, data)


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
    cause: Annotated[
        str, typer.Option(help="Only pairs with this main cause, or “corrected”. Commas join several.")
    ] = "",
    by: Annotated[str, typer.Option(metavar="SLICE", help="What --slice is by, as in evaluate.")] = "",
    in_slice: Annotated[str, typer.Option("--slice", metavar="NAME", help="Only pairs in this slice.")] = "",
    differs: Annotated[str, typer.Option(metavar="KIND", help="Only pairs with this kind of difference.")] = "",
    search: Annotated[str, typer.Option(help="Only pairs with these words, or this id.")] = "",
    tag: Annotated[str, typer.Option(help="Only pairs that you gave this tag in the app.")] = "",
    notes: Annotated[
        bool, typer.Option("--notes", help="Add your tags and notes, and use the causes that you corrected.")
    ] = False,
    summary: Annotated[
        bool, typer.Option("--summary", help="How often each cause fools it, in place of the pairs.")
    ] = False,
    equal_recall: Annotated[bool, typer.Option("--equal-recall", help="Give each -m the first one's recall.")] = False,
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="Write a blind sheet of N errors.")] = None,
    validate: Annotated[list[Path] | None, typer.Option(metavar="SHEET", help="A filled sheet. Repeatable.")] = None,
    repairs: Annotated[bool, typer.Option("--repairs", help="Write the repaired pairs, for your model.")] = False,
    repaired: Annotated[Path | None, typer.Option(metavar="FILE", help="That file, with your scores.")] = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="OUT", help="The sheet, the repairs, or an .html report.")
    ] = None,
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
    from sentsim_core.diagnosis import repairs as repairing
    from sentsim_core.diagnosis import validation
    from sentsim_core.diagnosis.analysis import Analysis
    from sentsim_core.diagnosis.cause_table import cause_table
    from sentsim_core.diagnosis.selection import Selection, side_by_side
    from sentsim_core.evaluation.verdicts import at_equal_recall
    from sentsim_core.render import report
    from sentsim_core.scoring.run import require_labels
    from sentsim_core.storage.notes import Notebook
    from sentsim_core.tables.exports import Table

    _refuse_what_has_no_effect(context, data)
    wrong = "fn" if kind == "fn" else "fp"
    dataset, known = load(data, context, list(filter(None, [*(measure or ()), against])))
    measures = known.choose(measure) if measure else tuple(one for one in known.own if one.id != against)
    if not measures:
        raise InputError("Say whose errors to list: a measure with -m, or your own column with --scores.")
    if measures[1:]:
        options.refuse(context, "is for one measure at a time, so give one -m", "tag_counts", "sample")
    else:
        options.refuse(context, "compares several measures", "equal_recall")
    columns = [one.id for one in measures if one.is_a_column]
    if not columns:
        options.refuse(context, "is for your own scores. Ours are scored again by themselves", "repairs", "repaired")
    repair_scores = repairing.read_scores(repaired, columns) if repaired else {}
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
        policy = at_equal_recall(scored, policy, runner) if equal_recall else policy
        analyses = [Analysis.of(scored, one.id, policy, runner) for one in (measures[:1] if hard else measures)]
        analyses = [replace(one, repair_scores=repair_scores) for one in analyses]
        first = analyses[0]
        people = {str(sheet): validation.read_sheet(sheet, first, wrong) for sheet in validate or ()}
        checked = validation.validate(first, wrong, people, runner) if people else None
        tables: list[Table] = []
        if sample:
            drawn, about = validation.sample(first, wrong, sample, runner), validation.definitions(wrong)
            output.write_rows(out, validation.sheet(first, drawn), about, raw=False, from_text=False)
            terminal.say(f"Drew {len(drawn):,} pairs.", *(f"{name}: {text}" for name, text in about.items()))
        elif repairs:
            rows = repairing.to_score([one for one in analyses if one.measure in columns], wrong, runner)
            output.write_rows(out, rows, {}, raw=False, from_text=False)
            terminal.say(f"{repairing.NEXT_STEP} The option for that is --repaired FILE.")
        elif out:
            listing = selection.of(first, marks, runner)
            tried = {"Head to head" if rival else "The fix that was tried": listing} if listing.change else {}
            written = report.ErrorReport.of(listing, analyses, _EXAMPLES, runner)
            with output.writing(out) as file:
                file.write(replace(written, checked=checked, tried=tried).html().encode())
        elif checked:
            tables = [checked, checked.disagreements] if form in ("table", "latex") else [checked]
        elif summary:
            tables = [cause_table(analyses, wrong, marks, runner, selection)]
        elif tag_counts:
            tables = [first.tag_counts(marks or {})]
        else:
            listings = [selection.of(analysis, marks, runner) for analysis in analyses]
            is_one_table = form != "table" and len(listings) > 1
            tables = [side_by_side(listings, runner)] if is_one_table else [one.table(runner) for one in listings]
    for table in tables:
        terminal.print_table(table, form)
    if figure:
        output.write_figure(figure, tables[0])
