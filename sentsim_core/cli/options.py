"""Options that several commands share."""

from collections.abc import Sequence
from typing import Annotated

import typer

from sentsim_core.settings import Settings

Data = Annotated[str, typer.Argument(metavar="DATA", help="A data set such as msrp or msrp:train, or a file.")]
Measures = Annotated[
    list[str] | None, typer.Option("-m", "--measure", metavar="ID", help="A measure to run; repeat for more.")
]
Preset = Annotated[str, typer.Option("--preset", metavar="P", help="standard or paper.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="A setting, such as alpha=0.7 or first_sense=true."),
]
Threshold = Annotated[
    str | None, typer.Option("--threshold", metavar="X|tuned", help="By default, each measure's own threshold.")
]
Objective = Annotated[
    str, typer.Option("--objective", help="What to tune for and compare by: accuracy, f1 or f1_rejection.")
]
Jobs = Annotated[int, typer.Option("--jobs", min=1, metavar="N", help="How many processes score.")]


def settings_from(preset: str, changes: Sequence[str] | None) -> Settings:
    return Settings(preset=preset).changed(changes or ())
