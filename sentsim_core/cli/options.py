"""Options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from sentsim_core.exceptions import InputError
from sentsim_core.measures.extensions import Extensions
from sentsim_core.scoring.workers import use_one_core
from sentsim_core.settings import Settings

if TYPE_CHECKING:
    from sentsim_core.evaluation.policy import Policy
    from sentsim_core.measures.definition import Measure
    from sentsim_core.measures.registry import Registry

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
    str | None, typer.Option("--threshold", metavar="X|tuned|ID=X", help="By default, each measure's own.")
]
Objective = Annotated[
    str, typer.Option("--objective", help="What to tune for and compare by: accuracy, f1 or f1_rejection.")
]
Format = Annotated[Literal["table", "csv", "json", "latex"], typer.Option("--format")]
Out = Annotated[Path | None, typer.Option("-o", "--output", metavar="OUT", help="A .csv or .xlsx file.")]
Figure = Annotated[Path | None, typer.Option(metavar="OUT", help="Also save the chart, as .svg or .png.")]
Raw = Annotated[bool, typer.Option("--raw", help="In CSV, put no apostrophe before text that looks like a formula.")]


def given(context: typer.Context, *names: str) -> list[str]:
    """The flags of those of these parameters that stand on the command line."""
    sources = ((param, context.get_parameter_source(param.name or "")) for param in context.command.params)
    typed = (param for param, source in sources if source and source.name == "COMMANDLINE")
    return [param.opts[-1] for param in typed if param.name in names]


def refuse(context: typer.Context, why: str, *names: str) -> None:
    """Raises an error if any of these options was given, so that none is silently ignored."""
    if flags := given(context, *names):
        raise InputError(f"{flags[0]} {why}. Leave it out.")


def _one_core_each(context: typer.Context, jobs: int) -> int:
    if given(context, "jobs"):
        use_one_core()
    return jobs


Jobs = Annotated[
    int,
    typer.Option(
        "--jobs", min=1, metavar="N", callback=_one_core_each, help="How many processes score, on one core each."
    ),
]


def extensions(context: typer.Context) -> Extensions:
    """What the shared flags and the environment add."""
    return context.ensure_object(Extensions)


def known_measures(context: typer.Context) -> "Registry":
    from sentsim_core.measures import registry

    return registry.load(extensions(context))


def policy_from(known: "Registry", threshold: str | None, objective: str, measures: "Sequence[Measure]") -> "Policy":
    from sentsim_core.evaluation.policy import Policy

    policy = Policy.parse(threshold, objective)
    policy.check(known.available | {measure.id: measure for measure in measures}, measures)
    return policy


def settings_from(preset: str, changes: Sequence[str] | None) -> Settings:
    return Settings(preset=preset).changed(changes or ())


class TakesSentences(TyperCommand):
    """A sentence that starts with a dash would be read as options, and might be half understood."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        before_the_mark = args[: args.index("--")] if "--" in args else args
        known = {name for param in self.get_params(ctx) for name in param.opts}
        for word in before_the_mark:
            is_short_option = word[:2] in known and " " not in word
            if word.startswith("-") and len(word) > 1 and not (word.partition("=")[0] in known or is_short_option):
                raise InputError(
                    f"There is no option {word!r}. If it is a sentence, put any options first, then --, then A and B."
                )
        return super().parse_args(ctx, args)
