"""The commands about measures and single pairs."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentsim_core.arithmetic import filled, number
from sentsim_core.cli import options, terminal
from sentsim_core.errors import InputError
from sentsim_core.evidence import Alignment, Evidence, Note, Spans, Terms, Vectors

if TYPE_CHECKING:
    from sentsim_core.pair import Pair


def measures(context: typer.Context) -> None:
    """List the measures."""
    rows = [
        (m.id, m.family, f"{m.threshold:.2f}", m.summary) for m in options.known_measures(context).available.values()
    ]
    terminal.print_columns(["Id", "Family", "Threshold", "What it does"], rows)


def _lines(item: Evidence, pair: "Pair") -> Iterator[str]:
    match item:
        case Note():
            yield item.text
        case Terms():
            yield (
                f"{item.formula} = {filled(item.formula, {t.symbol: t.value for t in item.terms})}"
                if item.formula
                else item.title
            )
            yield from (f"  {term.symbol} {number(term.value)}: {term.label}" for term in item.terms)
        case Vectors():
            yield item.title
            yield from (
                f"  {label}: {number(a)}, {number(b)}" for label, a, b in zip(item.labels, item.a, item.b, strict=True)
            )
        case Alignment():
            yield item.title
            for link in item.links:
                words = f"{link.word} ~ {link.partner}" if link.partner else link.word
                yield f"  {'AB'[link.side]} {words}: {link.score:.3f}, adds {link.added:.3f} ({link.reason})"
        case Spans():
            yield item.title
            for side, start, end, label in item.spans:
                yield f"  {'AB'[side]} {label}: {pair.sides[side].stretch(start, end)}"


def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="The first sentence.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second sentence.")],
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add each score's evidence.")] = False,
    form: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """Score two sentences."""
    from sentsim_core.evaluation.metrics import is_similar
    from sentsim_core.scoring.scorer import Scorer
    from sentsim_core.text.cleaning import pair_problem

    scorer = Scorer(options.settings_from(preset, change), measures=options.known_measures(context).choose(measure))
    if problem := pair_problem(a, b):
        raise InputError(problem)
    terminal.get_ready()
    comparison = scorer.compare(a, b)
    if not comparison.results:
        raise InputError(" ".join(comparison.failures.values()))
    terminal.say(*comparison.failures.values(), *comparison.warnings, *comparison.notes)
    if form == "json":
        print(json.dumps(comparison.to_dict(explain=explain), indent=2, ensure_ascii=False))
        return
    scored = [(one, comparison.results[one.id]) for one in scorer.measures if one.id in comparison.results]
    rows = [
        (
            one.id,
            f"{result.score:.4f}",
            f"{one.threshold:.2f}",
            "similar" if is_similar(result.score, one.threshold) else "not similar",
        )
        for one, result in scored
    ]
    terminal.print_columns(["Measure", "Score", "Threshold", "Verdict"], rows)
    for one, result in scored if explain else ():
        print(f"\n{one.id} = {result.score:.4f}. {one.summary}")
        for line in (line for item in result.evidence for line in _lines(item, comparison.pair)):
            print(f"  {terminal.plain(line)}")
    print(f"\nSignature: {comparison.signature}")
