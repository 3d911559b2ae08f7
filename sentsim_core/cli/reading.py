"""The options that say how to read a file, which every command that takes one shares."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand
from typer.main import get_command

from sentsim_core.cli import options, terminal
from sentsim_core.exceptions import InputError

if TYPE_CHECKING:
    from sentsim_core.datasets.dataset import Dataset
    from sentsim_core.measures.registry import Registry

MOST_PROBLEMS = 200
_DETECTED_WITH = {"sheet": "sheet", "header": "headings", "encoding": "encoding"}
_DETECTED_WITH |= {"separator": "separator", "quotes": "separator"}
_flags = typer.Typer(add_completion=False)


@_flags.command()
def _reading_flags(
    a: Annotated[
        str | None, typer.Option("--a", metavar="COL", help="The first sentence's column: heading or number.")
    ] = None,
    b: Annotated[str | None, typer.Option("--b", metavar="COL", help="The second sentence's column.")] = None,
    label: Annotated[str | None, typer.Option("--label", metavar="COL", help="The label column, or none.")] = None,
    id: Annotated[str | None, typer.Option("--id", metavar="COL", help="The column of your ids, or none.")] = None,
    scores: Annotated[
        list[str] | None,
        typer.Option(metavar="COL[:lower]", help="Your own scores, as a measure; :lower for a distance. Repeatable."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="S", help="A workbook's sheet: name or number.")] = None,
    header: Annotated[
        int | None, typer.Option(min=0, metavar="LINE", help="The headings' line, or 0 for none.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as utf-8 or cp1252.")] = None,
    separator: Annotated[str | None, typer.Option(help="A character, or tab.")] = None,
    quotes: Annotated[
        bool | None, typer.Option("--quotes/--no-quotes", help="Whether quotation marks enclose cells.")
    ] = None,
    positive: Annotated[list[str] | None, typer.Option(metavar="CLASS", help="A class that counts as similar.")] = None,
    cutoff: Annotated[float | None, typer.Option(help="The lowest grade that counts as similar.")] = None,
) -> None:
    """Never run: it declares the options that `ReadsAFile` adds."""


class ReadsAFile(TyperCommand):
    """A command that also takes the flags for reading. It gets their values from `flags(context)`."""

    leaves_out: tuple[str, ...] = ()

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.reading = [option for option in get_command(_flags).params if option.name not in self.leaves_out]
        self.params += self.reading

    def invoke(self, context: Any) -> Any:
        context.meta["reading"] = {option.name: context.params.pop(option.name) for option in self.reading}
        return super().invoke(context)


class ReadsTexts(ReadsAFile):
    leaves_out = ("label", "scores", "positive", "cutoff")


class ReadsAList(ReadsAFile):
    leaves_out = ("a", "b", "label", "id", "scores", "positive", "cutoff")


def flags(context: typer.Context) -> dict[str, Any]:
    given: dict[str, Any] = context.meta["reading"]
    return given | {name: tuple(given.get(name) or ()) or None for name in ("positive", "scores")}


def refuse_unused(given: Mapping[str, Any], detected: Mapping[str, str]) -> None:
    """Refuses a flag for reading that the file's format has no use for."""
    for flag, subject in _DETECTED_WITH.items():
        if given.get(flag) is not None and subject not in detected:
            raise InputError(f"This file's format is {detected['format']}, which has no --{flag}. Leave it out.")


def say_detected(detected: dict[str, str], warnings: Sequence[str]) -> None:
    terminal.say("Read as " + ", ".join(f"{name}: {value}" for name, value in detected.items()), *warnings)


def say_problems(problems: Sequence[str]) -> None:
    terminal.say(*problems[:MOST_PROBLEMS])
    if len(problems) > MOST_PROBLEMS:
        terminal.say(f"And {len(problems) - MOST_PROBLEMS:,} more such rows.")


def load(data: str, context: typer.Context, wanted: Sequence[str] | None = None) -> "tuple[Dataset, Registry]":
    """A benchmark, or a file with a word on how it was read; and the measures that can be asked for on it."""
    from sentsim_core.datasets import lookup

    if not Path(data).is_file():
        terminal.get_ready()  # RTE comes with the language data.
    dataset, known = lookup.for_measures(data, options.known_measures(context), wanted, **flags(context))
    if not dataset.in_catalogue:
        refuse_unused(flags(context), dataset.detected)
        say_detected(dataset.detected, dataset.warnings)
        say_problems(dataset.problems)
    terminal.get_ready()
    return dataset, known
