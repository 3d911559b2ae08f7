"""`sentsim diff`."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sentsim_core.cli import options, terminal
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


def _text_of(path: str) -> str:
    from sentsim_core.tables.decoding import detect_encoding, text_lines
    from sentsim_core.tables.formats import input_file
    from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS

    source, most_bytes = input_file(path), 4 * (MAX_TEXT_CHARACTERS + 1)
    start = source.read(most_bytes + 1)
    if start.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf", b"{\\rtf", b"\x1f\x8b")):
        raise InputError(f"{path} is a document or an archive. Save it as plain text or Markdown, and give that.")
    text = "" if start[most_bytes:] else "".join(text_lines(source, detect_encoding(source))).replace("\r\n", "\n")
    if start[most_bytes:] or len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"{path} has over {MAX_TEXT_CHARACTERS:,} characters. Compare it in pieces.")
    if not text.strip():
        raise InputError(f"{path} is empty. Give a file with text in it.")
    return text


def _print_sentences(found: "Diff") -> None:
    for side, name in enumerate("AB"):
        print(plain(f"{name}: {_bracketed(found, side)}"))
    if found.differences:
        print()
        rows = [
            (one.kind, one.a, one.b, "yes" if one.matters else "no", f"{one.cost:.2f}") for one in found.differences
        ]
        terminal.print_columns(["Kind", "A", "B", "Matters", "Cost"], rows)


def _print_parts(found: "Diff") -> None:
    print(f"Parts: {found.tally}")
    for part in (one for one in found.parts if one.status != "kept"):
        print(f"\n{part.status.capitalize()}")
        lines = [f"{name}: {text}" for name, text in (("A", part.a), ("B", part.b)) if text]
        for line in lines + [str(one) for one in part.differences if part.a and part.b]:
            print(f"  {plain(line)}")


def diff(
    a: Annotated[str, typer.Argument(metavar="A", help="The first text: the reference, or the old one.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The second text.")],
    files: Annotated[bool, typer.Option("--files", help="A and B are text or Markdown files.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Exit with 1 unless they mean the same.")] = False,
    change: options.Changes = None,
    form: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """Say whether two texts mean the same, and what differs. Put -- before a text that starts with a dash."""
    from sentsim_core.differences.result import CAUTION
    from sentsim_core.scoring.scorer import Scorer
    from sentsim_core.text.cleaning import MAX_TEXT_CHARACTERS, pair_problem

    if files:
        a, b = _text_of(a), _text_of(b)
    if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
        raise InputError(problem)
    settings = options.settings_from("standard", change)
    scorer = terminal.gate(settings) if check else Scorer(settings, measures=["meaning"])
    terminal.get_ready(scorer)
    with terminal.progress() as progress:
        found = scorer.diff(a, b, progress)
    terminal.say(*found.warnings, *dict.fromkeys(note for one in found.sentences for note in one.notes))
    if form == "json":
        print(json.dumps(found.to_dict(), indent=2, ensure_ascii=False))
    else:
        print(plain(found.summary))
        print(f"Relation: {found.relation}", end="\n\n")
        (_print_parts if found.working.is_by_parts else _print_sentences)(found)
        print(f"\nScore: {found.score:.4f}, where above 0.5 is the same meaning. {CAUTION}")
        print(f"Signature: {found.signature}")
    if check and not found.same:
        raise typer.Exit(1)
