"""The options that say how to read a file, which every command that takes one shares."""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sentsim_core.cli import terminal

if TYPE_CHECKING:
    from sentsim_core.datasets.dataset import Dataset

_OPTIONS: dict[str, Any] = {
    "a": Annotated[
        str | None, typer.Option("--a", metavar="COL", help="The first sentence's column: heading or number.")
    ],
    "b": Annotated[str | None, typer.Option("--b", metavar="COL", help="The second sentence's column.")],
    "label": Annotated[str | None, typer.Option("--label", metavar="COL", help="The label column, or none.")],
    "sheet": Annotated[str | None, typer.Option("--sheet", metavar="S", help="A workbook's sheet: name or number.")],
    "header": Annotated[int | None, typer.Option(min=0, metavar="LINE", help="The headings' line, or 0 for none.")],
    "encoding": Annotated[str | None, typer.Option(help="Such as utf-8 or cp1252.")],
    "separator": Annotated[str | None, typer.Option(help="A character, or tab.")],
    "quotes": Annotated[
        bool | None, typer.Option("--quotes/--no-quotes", help="Whether quotation marks enclose cells.")
    ],
    "positive": Annotated[list[str] | None, typer.Option(metavar="CLASS", help="A class that counts as similar.")],
    "cutoff": Annotated[float | None, typer.Option(help="The lowest grade that counts as similar.")],
}
Reading = dict[str, Any]
MOST_PROBLEMS = 200


def reads_a_file(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options above, and hands it their values as its first argument."""

    @functools.wraps(command)
    def wrapped(**values: Any) -> None:
        reading = {name: values.pop(name) for name in _OPTIONS}
        command(reading | {"positive": tuple(reading["positive"] or ()) or None}, **values)

    own = list(inspect.signature(command).parameters.values())[1:]
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in _OPTIONS.items()
    ]
    wrapped.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return wrapped


def say_detected(detected: dict[str, str]) -> None:
    terminal.say("Read as " + ", ".join(f"{name}: {value}" for name, value in detected.items()))


def load(data: str, reading: Reading) -> "Dataset":
    """A benchmark, or a file with a word on how it was read."""
    from sentsim_core import api

    terminal.get_ready()
    dataset = api.find_data(data, **reading)
    if dataset.private:
        say_detected(dataset.detected)
        terminal.say(*dataset.problems[:MOST_PROBLEMS])
        if len(dataset.problems) > MOST_PROBLEMS:
            terminal.say(f"And {len(dataset.problems) - MOST_PROBLEMS:,} more such rows.")
    return dataset
