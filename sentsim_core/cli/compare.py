"""The commands about measures and single pairs."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.exceptions import InputError
from sentsim_core.tables.plain_text import as_text


def measures(context: typer.Context) -> None:
    """List the measures."""
    rows = [
        (m.id, m.family, f"{m.threshold:.2f}", m.summary) for m in options.known_measures(context).available.values()
    ]
    terminal.print_columns(["Id", "Family", "Threshold", "What it does"], rows)


def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="The first sentence.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second sentence.")],
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add each score's evidence.")] = False,
    form: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    out: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="OUT", help="Also save all measures, as .html, .svg or .png."),
    ] = None,
) -> None:
    """Score two sentences."""
    from sentsim_core.scoring.scorer import Scorer, lacks_its_column
    from sentsim_core.text.cleaning import pair_problem

    known = options.known_measures(context)
    if out:
        from sentsim_core.render import sharing

        sharing.form_of(out)
    scorer = Scorer(
        options.settings_from(preset, change), measures=known.choose(measure or (known.shown if out else None))
    )
    if problem := pair_problem(a, b):
        raise InputError(problem)
    terminal.get_ready(scorer)
    comparison = scorer.compare(a, b)
    problems = [lacks_its_column(one) for one in scorer.measures if one.own_score]
    problems += dict.fromkeys(comparison.failures.values())
    if not comparison.results:
        raise InputError(" ".join(problems))
    terminal.say(*problems, *comparison.warnings, *comparison.notes)
    if out:
        content = sharing.Shared.of(comparison).as_bytes(sharing.form_of(out))
        with output.writing(out) as file:
            file.write(content)
    if form == "json":
        print(json.dumps(comparison.to_dict(explain=explain), indent=2, ensure_ascii=False))
        return
    print(as_text(comparison.score_lines()))
    if explain:
        print(as_text(comparison.evidence_lines()))
    print(f"\nSignature: {comparison.signature}")
