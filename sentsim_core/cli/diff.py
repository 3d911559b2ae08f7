"""`sentsim diff`."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentsim_core.cli import options, terminal
from sentsim_core.exceptions import InputError
from sentsim_core.tables.plain_text import plain

if TYPE_CHECKING:
    from sentsim_core.differences.result import Diff


def _text_of(path: str, encoding: str | None) -> str:
    from sentsim_core.tables.decoding import detect_encoding, doubts, text_lines
    from sentsim_core.tables.formats import input_file
    from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS

    source, most_bytes = input_file(path), 4 * (MAX_TEXT_CHARACTERS + 1)
    start = source.read(most_bytes + 1)
    if start.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf", b"{\\rtf", b"\x1f\x8b")):
        raise InputError(f"{path} is a document or an archive. Save it as plain text or Markdown, and give that.")
    read_as = encoding or detect_encoding(source)
    text = "" if start[most_bytes:] else "".join(text_lines(source, read_as)).replace("\r\n", "\n")
    if start[most_bytes:] or len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"{path} has over {MAX_TEXT_CHARACTERS:,} characters. Compare it in pieces.")
    if not text.strip():
        raise InputError(f"{path} is empty. Give a file with text in it.")
    terminal.say(*([] if encoding else doubts(source, read_as)))
    return text


def _print_sentences(verdict: "Diff") -> None:
    from sentsim_core.differences.result import bracketed

    for side, name in enumerate("AB"):
        print(plain(f"{name}: {bracketed(verdict.pieces(verdict.parts[0], side))}"))
    if verdict.differences:
        print()
        rows = [
            (one.kind, one.a, one.b, "yes" if one.matters else "no", f"{one.cost:.2f}") for one in verdict.differences
        ]
        terminal.print_columns(["Kind", "A", "B", "Matters", "Cost"], rows)


def _print_parts(verdict: "Diff") -> None:
    from sentsim_core.differences.result import ONLY_AS_A_WHOLE, bracketed

    print(f"Parts: {verdict.tally}")
    for part in (one for one in verdict.parts if one.status != "kept"):
        print(f"\n{part.status.capitalize()}")
        lines = [
            f"{name}: {bracketed(verdict.pieces(part, side))}" for side, name in enumerate("AB") if part.stretches[side]
        ]
        lines += [str(one) for one in part.differences if part.a and part.b]
        for line in [ONLY_AS_A_WHOLE] if part.is_whole else lines:
            print(f"  {plain(line)}")


def diff(
    a: Annotated[str, typer.Argument(metavar="A", help="The first text: the reference, or the old one.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second text.")],
    files: Annotated[bool, typer.Option("--files", help="A and B are text, Markdown or HTML files.")] = False,
    encoding: Annotated[str | None, typer.Option(help="That of the files, such as utf-8 or cp1252.")] = None,
    question: Annotated[str, typer.Option(metavar="TEXT", help="The question that both texts answer.")] = "",
    check: Annotated[bool, typer.Option("--check", help="Exit with 1 unless they mean the same.")] = False,
    change: options.Changes = None,
    form: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """Say whether two texts mean the same, and what differs. Put -- before a text that starts with a dash."""
    from sentsim_core.differences.result import CAUTION
    from sentsim_core.scoring.scorer import Scorer
    from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS, pair_problem

    if files:
        a, b = _text_of(a, encoding), _text_of(b, encoding)
    elif encoding:
        raise InputError("--encoding is for --files. Leave it out.")
    if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
        raise InputError(problem)
    settings = options.settings_from("standard", change)
    scorer = terminal.gate(settings) if check else Scorer(settings, measures=["meaning"])
    terminal.get_ready(scorer)
    with terminal.progress() as progress:
        verdict = scorer.diff(a, b, progress, question=question)
    terminal.say(*verdict.warnings, *dict.fromkeys(note for one in verdict.sentences for note in one.notes))
    if form == "json":
        print(json.dumps(verdict.to_dict(), indent=2, ensure_ascii=False))
    else:
        print(plain(verdict.summary))
        print(f"Relation: {verdict.relation}", end="\n\n")
        (_print_parts if verdict.working.is_by_parts else _print_sentences)(verdict)
        print(f"\nScore: {verdict.score:.4f}, where above 0.5 is the same meaning. {CAUTION}")
        print(f"Signature: {verdict.signature}")
    if check and not verdict.same:
        raise typer.Exit(1)
