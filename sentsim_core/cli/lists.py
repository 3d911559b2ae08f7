"""`sentsim dedupe` and `sentsim match`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.cli.reading import flags, refuse_unused, say_detected, say_problems
from sentsim_core.exceptions import InputError
from sentsim_core.tables.inputs import Question, ReadOptions

if TYPE_CHECKING:
    from sentsim_core.lists.text_list import TextList
    from sentsim_core.measures.definition import Measure

_STANDARD_OUTPUT = Path("-")
File = Annotated[str, typer.Argument(metavar="FILE", help="A text a line, or any table with a column of texts.")]
Text = Annotated[
    list[str] | None, typer.Option(metavar="COL", help="The column of texts. If you give several, each must match.")
]
Within = Annotated[str | None, typer.Option(metavar="COL", help="Compare only rows that agree in this column.")]
Judge = Annotated[str, typer.Option("-m", "--measure", metavar="ID", help="What judges the close pairs.")]
Threshold = Annotated[float | None, typer.Option(metavar="X", help="By default, the measure's own for lists.")]
Pairs = Annotated[
    Path | None, typer.Option(metavar="OUT", help="Also write the judged pairs, to label or to train on.")
]


def _judge(context: typer.Context, name: str, threshold: float | None) -> "tuple[Measure, float]":
    from sentsim_core.lists.candidates import chosen

    return chosen(options.known_measures(context).choose([name])[0], threshold)


def _reading(context: typer.Context, text: list[str] | None, within: str | None) -> ReadOptions:
    first, more = (text[0], tuple(text[1:])) if text else (None, ())
    return ReadOptions(**flags(context), text=first, more_texts=more or None, within=within)


def _said(listed: "TextList") -> "TextList":
    refuse_unused(asdict(listed.sheet.options), listed.detected())
    say_detected({"file": listed.sheet.name, **listed.detected()}, listed.sheet.cells.warnings)
    say_problems(listed.problems)
    return listed


def dedupe(
    context: typer.Context,
    file: File,
    text: Text = None,
    within: Within = None,
    measure: Judge = "request",
    threshold: Threshold = None,
    change: options.Changes = None,
    out: options.Out = None,
    raw: options.Raw = False,
    pairs: Pairs = None,
    jobs: options.Jobs = 1,
) -> None:
    """Give every row of a list a group of duplicates, and its representative."""
    from sentsim_core.lists import duplicates
    from sentsim_core.lists.grouping import Grouping
    from sentsim_core.lists.text_list import open_list

    judge, threshold = _judge(context, measure, threshold)
    settings = options.settings_from("standard", change)
    output.check_for_rows([out or _STANDARD_OUTPUT, pairs], file)
    listed = _said(open_list(file, _reading(context, text, within)))
    with terminal.runner(jobs) as runner:
        is_loose = duplicates.is_loose(judge, threshold)
        candidates = duplicates.search(listed.items, judge, settings, runner, loose=is_loose)
    grouping = Grouping(listed, candidates, threshold)
    about = {"Rule": f"{judge.id} above {threshold:g}", "Signature": candidates.signature}
    output.write_rows(out, grouping.rows(), about, raw=raw, from_text=listed.sheet.cells.is_delimited)
    if pairs:
        output.write_rows(
            pairs, candidates.as_pairs(dict.fromkeys(range(len(candidates.pairs)))), about, raw=raw, from_text=False
        )
    if any(group.members for group in grouping.groups) and not any(candidates.relations):
        terminal.say("With a quick measure on so long a list, what differs is left out. The default measure gives it.")
    terminal.say(*candidates.warnings, grouping.summary, f"By {about['Rule']}. Signature: {candidates.signature}")


def match(
    context: typer.Context,
    file: File,
    against: Annotated[str, typer.Option(metavar="FILE", help="The entries to match against, such as a FAQ.")],
    text: Text = None,
    answer: Annotated[
        str | None, typer.Option(metavar="COL", help="The column of answers or intents, or none.")
    ] = None,
    within: Within = None,
    measure: Judge = "request",
    threshold: Threshold = None,
    change: options.Changes = None,
    precision: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="P", help="Choose the threshold for this, by the answers.")
    ] = None,
    out: options.Out = None,
    raw: options.Raw = False,
    pairs: Pairs = None,
    jobs: options.Jobs = 1,
    against_text: Annotated[str | None, typer.Option(metavar="COL", help="As --text, for the entries.")] = None,
    against_header: Annotated[int | None, typer.Option(min=0, metavar="LINE", help="Likewise.")] = None,
    against_sheet: Annotated[str | None, typer.Option(metavar="S", help="Likewise.")] = None,
    against_encoding: Annotated[str | None, typer.Option(help="Likewise.")] = None,
    against_separator: Annotated[str | None, typer.Option(help="Likewise.")] = None,
) -> None:
    """Give every row of a list its best entry in another, with a verdict and what differs."""
    from sentsim_core.lists import matches
    from sentsim_core.lists.matcher import Matcher
    from sentsim_core.lists.text_list import open_list, open_second_list

    if threshold is not None and precision is not None:
        raise InputError("--precision chooses the threshold. Give it or --threshold, not both.")
    judge, threshold = _judge(context, measure, threshold)
    settings = options.settings_from("standard", change)
    output.check_for_rows([out or _STANDARD_OUTPUT, pairs], file, against)
    listed = _said(open_list(file, _reading(context, text, within)))
    reading = ReadOptions(
        text=against_text,
        header=against_header,
        sheet=against_sheet,
        encoding=against_encoding,
        separator=against_separator,
    )
    try:
        entries = _said(open_second_list(against, reading, listed.sheet.options))
    except Question as asked:
        flag, *value = asked.answer
        raise Question(f"{against}: {asked.question}", f"--against{flag[1:]}", *value) from None
    answers = matches.answers(listed, entries, answer)
    if answers:
        say_detected(dict(answers.headings), ())
    if precision is not None and not (answers and answers.of_rows):
        raise InputError("--precision needs a column of answers or intents in both files. Name it with --answer.")
    with terminal.runner(jobs) as runner:
        matcher = Matcher(
            entries,
            answer=answer,
            measure=judge,
            threshold=threshold,
            settings=settings,
            jobs=jobs,
            progress=runner.progress,
        )
        matching = matcher.match_all(listed, runner)
    search = matching.search
    if precision is not None:
        threshold, advice = matching.for_precision(precision)
        matching = replace(matching, threshold=threshold)
        terminal.say(advice)
    about = {"Rule": f"{judge.id} above {threshold:g}", "Signature": search.candidates.signature}
    output.write_rows(out, matching.rows(), about, raw=raw, from_text=listed.sheet.cells.is_delimited)
    if pairs:
        output.write_rows(pairs, search.candidates.as_pairs(matching.best_matches()), about, raw=raw, from_text=False)
    if coverage := matching.coverage():
        with redirect_stdout(sys.stderr):
            terminal.print_table(coverage, "table")
    terminal.say(
        *search.candidates.warnings, matching.summary, f"By {about['Rule']}. Signature: {search.candidates.signature}"
    )
