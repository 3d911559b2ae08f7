"""`sentsim check`."""

from pathlib import Path
from typing import Annotated

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import MOST_PROBLEMS, flags, refuse_unused, say_detected

Allow = Annotated[
    list[str] | None,
    typer.Option(
        metavar="missing|added",
        help="missing: B may leave things out, if A supports it. added: B may say more, if it covers A.",
    ),
]


Outputs = Annotated[
    list[Path] | None,
    typer.Option("-o", "--output", metavar="OUT", help="A .csv, .xlsx, .html, or .xml for JUnit. Repeatable."),
]


def check(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A reference (A) and an answer (B) in each row.")],
    allow: Allow = None,
    question: Annotated[str | None, typer.Option(metavar="COL", help="The questions' column, or none.")] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="OLD.csv", help="An earlier result. What failed there is let pass.")
    ] = None,
    change: options.Changes = None,
    out: Outputs = None,
    raw: options.Raw = False,
) -> None:
    """Check that each row's answer says what its reference says. Exits with 1 if a row fails."""
    from sentsim_core.checking import gate
    from sentsim_core.checking.outcome import allowed
    from sentsim_core.datasets import answers
    from sentsim_core.datasets.pair_file import open_pairs
    from sentsim_core.render.check import REPORTS
    from sentsim_core.tables.inputs import ReadOptions

    allowance, settings = allowed(allow), options.settings_from("standard", change)
    output.check_for_rows(out or [], file, *filter(None, [baseline]), or_else=list(REPORTS))
    pairs = answers.with_the_usual_columns(open_pairs(file, ReadOptions(**flags(context), question=question)))
    refuse_unused(flags(context), pairs.detected())
    say_detected(answers.detected(pairs), pairs.sheet.cells.warnings)
    earlier = gate.Baseline(pairs, baseline) if baseline else None
    scorer = terminal.gate(settings)
    terminal.get_ready(scorer)
    with terminal.progress() as progress:
        checked = gate.check(pairs, allowance, scorer, progress, earlier)
    for path in out or [Path("-")]:
        if report := REPORTS.get(path.suffix.lower()):
            with output.writing(path) as written:
                written.write(report(checked))
        else:
            about = {"Signature": checked.signature}
            output.write_rows(path, checked.rows(), about, raw=raw, from_text=pairs.sheet.cells.is_delimited)
    for row in checked.failed[:MOST_PROBLEMS]:
        terminal.say(*(f"{row.name}: {reason}" for reason in row.outcome.reasons()))
    for title, rows in {
        "Failing as before": checked.changed(gate.AS_BEFORE),
        "Fixed": checked.changed(gate.FIXED),
    }.items():
        terminal.say(*[f"{title}: {', '.join(row.name for row in rows[:MOST_PROBLEMS])}"] * bool(rows))
    if checked.failed and answers.has_only_contexts(pairs) and "missing" not in allowance:
        terminal.say(f"{gate.ONLY_CONTEXTS}, add --allow missing.")
    terminal.say(f"Signature: {checked.signature}", checked.summary)
    if checked.failed:
        raise typer.Exit(1)
