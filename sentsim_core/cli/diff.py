"""`sentsim diff`."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentsim_core.cli import terminal
from sentsim_core.exceptions import InputError
from sentsim_core.tables.plain_text import plain

if TYPE_CHECKING:
    from sentsim_core.differences.result import Diff


def _bracketed(found: "Diff", side: int) -> str:
    """The sentence, with the words that matter in square brackets."""
    sentence = found.sentences[side]
    text = sentence.text
    for position in sorted({at for one in found.mattering for at in one.positions(side)}, reverse=True):
        token = sentence.tokens[position]
        text = f"{text[: token.start]}[{token.text}]{text[token.start + len(token.text) :]}"
    return text.replace("][", "").replace("] [", " ")


def diff(
    a: Annotated[str, typer.Argument(metavar="A", help="The first sentence.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second sentence.")],
    form: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """Say whether two sentences mean the same, and what differs. Put -- before a sentence that starts with a dash."""
    from sentsim_core.differences.result import CAUTION
    from sentsim_core.scoring.scorer import Scorer
    from sentsim_core.text.cleaning import pair_problem

    if problem := pair_problem(a, b):
        raise InputError(problem)
    scorer = Scorer(measures=["meaning"])
    terminal.get_ready(scorer)
    comparison = scorer.compare(a, b)
    found = comparison.diff()
    terminal.say(*found.warnings, *comparison.notes)
    if form == "json":
        print(json.dumps(found.to_dict(), indent=2, ensure_ascii=False))
        return
    print(plain(found.summary))
    print(f"Relation: {found.relation}", end="\n\n")
    for side, name in enumerate("AB"):
        print(plain(f"{name}: {_bracketed(found, side)}"))
    if found.differences:
        print()
        rows = [
            (one.kind, one.a, one.b, "yes" if one.matters else "no", f"{one.cost:.2f}") for one in found.differences
        ]
        terminal.print_columns(["Kind", "A", "B", "Matters", "Cost"], rows)
    print(f"\nScore: {found.score:.4f}, where above 0.5 is the same meaning. {CAUTION}")
