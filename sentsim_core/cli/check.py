"""`sentsim check`."""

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


def check(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A reference (A) and a text (B) in each row.")],
    allow: Allow = None,
    change: options.Changes = None,
    out: options.Out = None,
    raw: options.Raw = False,
) -> None:
    """Check that each row's text says what its reference says. Exits with 1 if a row fails."""
    from sentsim_core import checking
    from sentsim_core.datasets import answers
    from sentsim_core.datasets.pair_file import open_pairs
    from sentsim_core.tables.inputs import ReadOptions

    allowed = checking.allowed(allow)
    settings = options.settings_from("standard", change)
    output.check_for_rows([out], file)
    pairs = answers.with_the_usual_columns(open_pairs(file, ReadOptions(**flags(context))))
    refuse_unused(flags(context), pairs.detected())
    say_detected(pairs.detected(), pairs.sheet.cells.warnings)
    scorer = terminal.gate(settings)
    terminal.get_ready(scorer)
    with terminal.progress() as progress:
        checked = checking.check(pairs, allowed, scorer, progress)
    about = {"Signature": checked.signature}
    output.write_rows(out, checked.rows(), about, raw=raw, from_text=pairs.sheet.cells.is_delimited)
    for outcome in checked.failed[:MOST_PROBLEMS]:
        faults = [f"{fault}: {one}" for fault, sentences in checked.faults_of(outcome).items() for one in sentences]
        terminal.say(*(f"{pairs.sheet.place(outcome.line)}: {text}" for text in (outcome.problem, *faults) if text))
    terminal.say(f"Signature: {checked.signature}", checked.summary)
    if checked.failed:
        raise typer.Exit(1)
