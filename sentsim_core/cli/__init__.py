"""The `sentsim` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable
from itertools import islice
from typing import Annotated

import typer
from typer.core import TyperCommand

from sentsim_core.cli import (
    check,
    compare,
    course,
    diff,
    errors,
    evaluate,
    lists,
    options,
    overview,
    score,
    serve,
    terminal,
    train,
)
from sentsim_core.cli.reading import ReadsAFile, ReadsAList, ReadsTexts
from sentsim_core.exceptions import SentSimError
from sentsim_core.measures.extensions import Extensions
from sentsim_core.scoring.workers import tune_process
from sentsim_core.version import __version__

_SHARED = ("--plugin", "--lessons", "--embedding-model", "--nli-model")
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_COMMANDS: dict[str, Callable[..., None]] = {
    "app": serve.serve,
    "setup": serve.setup,
    "measures": compare.measures,
    "compare": compare.compare,
    "diff": diff.diff,
    "check": check.check,
    "score": score.score,
    "dedupe": lists.dedupe,
    "match": lists.match,
    "evaluate": evaluate.evaluate,
    "errors": errors.errors,
    "overview": overview.overview,
    "agreement": overview.agreement,
    "blind-spots": overview.blind_spots,
    "tune-aspects": evaluate.tune_aspects,
    "reproduce": evaluate.reproduce,
    "course": course.course,
    "train": train.train,
    "rebuild-models": train.rebuild_models,
}
_READ_FILES = ("score", "evaluate", "errors", "overview", "agreement", "tune-aspects", "train")
_CLASSES: dict[str, type[TyperCommand]] = {
    **dict.fromkeys(_READ_FILES, ReadsAFile),
    "check": ReadsTexts,
    **dict.fromkeys(("dedupe", "match", "blind-spots"), ReadsAList),
    **dict.fromkeys(("compare", "diff"), options.TakesSentences),
}
for name, command in _COMMANDS.items():
    app.command(name, cls=_CLASSES.get(name))(command)
app.add_typer(serve.datasets, name="datasets")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: serve.Host = serve.LOOPBACK,
    port: serve.Port = None,
    no_browser: serve.NoBrowser = False,
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Add the measures in a .py file, or a trained model.")
    ] = None,
    lessons: Annotated[list[str] | None, typer.Option(metavar="FOLDER", help="Add the lessons in a folder.")] = None,
    embedding_model: Annotated[str, typer.Option(metavar="NAME", help="A hub name or folder for `embedding`.")] = "",
    nli_model: Annotated[
        str,
        typer.Option(metavar="NAME", help="A hub name or folder for `nli` and the verdict."),
    ] = "",
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Sentence similarity measures that explain themselves. With no command, start the app."""
    if version:
        print(__version__)
        raise typer.Exit
    flags = Extensions(tuple(plugin or ()), tuple(lessons or ()), embedding_model, nli_model)
    context.obj = Extensions.from_environment().plus(flags)
    if nli_model:
        os.environ["SENTSIM_NLI_MODEL"] = nli_model  # Each Scorer reads it there.
    if "--help" not in sys.argv:
        terminal.say(*options.known_measures(context).problems)
    if context.invoked_subcommand is None:
        serve.serve(context, host, port, no_browser)
    elif context.invoked_subcommand == "app":
        context.default_map = {"app": {"host": host, "port": port, "no_browser": no_browser}}
    else:
        options.refuse(context, "is for the app alone", "host", "port", "no_browser")


def _shared_first(arguments: list[str]) -> list[str]:
    """Options for every command may stand after its name too."""
    shared: list[str] = []
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        if word.partition("=")[0] in _SHARED:
            shared += [word] if "=" in word else [word, *islice(words, 1)]
        else:
            rest += [word, *words] if word == "--" else [word]
    return shared + rest


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    tune_process()
    # Python's last collections would take half a second to free what the end of the process frees anyway.
    atexit.register(gc.freeze)
    # As an exception, a plain kill leaves no half-written file behind.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        app(_shared_first(sys.argv[1:]), prog_name="sentsim")
    except SentSimError as error:
        terminal.say(*f"sentsim: {error}".split("\n"))
        sys.exit(2)
    except OSError as error:
        cause = f"Cannot use {error.filename or 'the input or output'}: {error.strerror or error}"
        terminal.say(f"sentsim: {cause}. Check the path, its permissions and the free space.")
        sys.exit(2)
    except Exception:  # Python's own exit code, 1, would read as an unmet requirement.
        traceback.print_exc()
        sys.exit(3)
