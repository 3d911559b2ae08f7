"""The `sentsim` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from sentsim_core.cli import evaluating, score_file, scoring, serving
from sentsim_core.errors import SentSimError
from sentsim_core.version import __version__

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_COMMANDS: dict[str, Callable[..., None]] = {
    "app": serving.serve,
    "setup": serving.setup,
    "measures": scoring.measures,
    "compare": scoring.compare,
    "score": score_file.score,
    "evaluate": evaluating.evaluate,
    "errors": evaluating.errors,
    "tune-aspects": evaluating.tune_aspects,
    "reproduce": evaluating.reproduce,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)
app.add_typer(serving.datasets, name="datasets")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: serving.Host = serving.LOOPBACK,
    port: serving.Port = None,
    no_browser: serving.NoBrowser = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Sentence similarity measures that explain themselves. With no command, start the app."""
    if version:
        print(__version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        serving.serve(host, port, no_browser)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    # The tagger's matrices are small, so more threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="sentsim")
    except SentSimError as error:
        print(f"sentsim: {error}", file=sys.stderr)
        sys.exit(2)
