"""The commands that set all measures side by side."""

from pathlib import Path
from typing import Annotated

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import flags, load, refuse_unused

_FOR_FILES = "is for files, and not for a benchmark"


def overview(
    context: typer.Context,
    data: Annotated[list[str], typer.Argument(metavar="DATA...", help="Benchmarks, or files that are read alike.")],
    metric: Annotated[str, typer.Option(help="Such as accuracy, f1 or auc.")] = "accuracy",
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    threshold: options.Threshold = None,
    objective: options.Objective = "accuracy",
    form: options.Format = "table",
    figure: options.Figure = None,
    jobs: options.Jobs = 1,
) -> None:
    """One metric of the measures on several data sets."""
    from sentsim_core.datasets import catalogue
    from sentsim_core.datasets.lookup import measures_for
    from sentsim_core.evaluation.overview import across
    from sentsim_core.scoring.run import require_labels

    output.check_figure(figure)
    settings = options.settings_from(preset, change)
    if all(name in catalogue.titles() for name in data):
        options.refuse(context, _FOR_FILES, *flags(context))
    terminal.get_ready()
    datasets = [
        catalogue.load_dataset(name) if name in catalogue.titles() else load(name, context, measure)[0] for name in data
    ]
    known = options.known_measures(context).plus(one for dataset in datasets for one in dataset.own_measures)
    measures = known.choose(measures_for(known, measure))
    policy = options.policy_from(known, threshold, objective, measures)
    with terminal.runner(jobs) as runner:
        runs = [runner.run(require_labels(dataset), settings, measures) for dataset in datasets]
        table = across(runs, policy, metric, runner)
    terminal.print_table(table, form)
    output.write_figure(figure, table)


def agreement(
    context: typer.Context,
    data: options.Data,
    measure: options.Measures = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    form: options.Format = "table",
    figure: options.Figure = None,
    jobs: options.Jobs = 1,
) -> None:
    """The rank correlation between every two measures, on labelled pairs."""
    from sentsim_core.datasets.lookup import measures_for
    from sentsim_core.evaluation import overview
    from sentsim_core.scoring.run import require_labels

    output.check_figure(figure)
    settings = options.settings_from(preset, change)
    dataset, known = load(data, context, measure)
    with terminal.runner(jobs) as runner:
        scored = runner.run(require_labels(dataset), settings, measures_for(known, measure))
    table = overview.agreement(scored)
    terminal.print_table(table, form)
    output.write_figure(figure, table)


def blind_spots(
    context: typer.Context,
    data: Annotated[str, typer.Argument(metavar="DATA", help="A benchmark, or a file with a list of your sentences.")],
    measure: options.Measures = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="OUT", help="Write the edited pairs, to score yourself.")
    ] = None,
    text: Annotated[str | None, typer.Option(metavar="COL", help="The file's column of sentences.")] = None,
    preset: options.Preset = "standard",
    change: options.Changes = None,
    form: options.Format = "table",
    figure: options.Figure = None,
) -> None:
    """How far each measure's score falls under each what-if edit. With -o, the edited pairs, to test any model."""
    from sentsim_core.datasets import catalogue
    from sentsim_core.edits import behaviour
    from sentsim_core.lessons import blind_spots
    from sentsim_core.lists.text_list import open_list
    from sentsim_core.tables.inputs import ReadOptions

    settings = options.settings_from(preset, change)
    measures = options.known_measures(context).choose(measure)
    output.check_for_rows([out], data)
    output.check_figure(figure)
    terminal.get_ready()
    is_a_file = Path(data).is_file() or data.partition(":")[0].lower() not in catalogue.sources()
    own = None
    if is_a_file:
        listed = open_list(data, ReadOptions(text=text, **flags(context)))
        refuse_unused(flags(context), listed.detected())
        own = listed.distinct
    else:
        options.refuse(context, _FOR_FILES, "text", *flags(context))
    with terminal.runner() as runner:
        if out:
            texts = own or [text for pair in catalogue.load_dataset(data) for text in pair]
            edited = behaviour.draw(texts, runner.progress)
            output.write_rows(out, edited.rows(), {}, raw=False, from_text=True)
            terminal.say(edited.summary, behaviour.NEXT_STEP)
            if not options.given(context, "measure", "preset", "change", "form", "figure"):
                return
        table = blind_spots.blind_spots(data, settings, measures, runner, own)
    terminal.print_table(table, form)
    output.write_figure(figure, table)
