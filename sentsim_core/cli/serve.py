"""Starting the app, and getting what it needs."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from sentsim_core.cli import options, terminal
from sentsim_core.exceptions import InputError, ModelUnavailableError

LOOPBACK = "127.0.0.1"
Host = Annotated[str, typer.Option("--host", metavar="H", help="The address to listen on. The app has no log-in.")]
Port = Annotated[int | None, typer.Option("--port", min=1, max=65535, metavar="P", help="By default, 8501.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]

datasets = typer.Typer(rich_markup_mode=None)


def serve(context: typer.Context, host: Host = LOOPBACK, port: Port = None, no_browser: NoBrowser = False) -> None:
    """Start the app."""
    from sentsim_core.resources.web import is_loopback
    from sentsim_core.storage import paths

    terminal.get_ready()
    command = [sys.executable, "-m", "sentsim_core.ui.server", "run", str(paths.app_root() / "app.py")]
    # On loopback, any other name would be a stranger's page that has been pointed at this machine.
    names = ["localhost", LOOPBACK, "::1", host] if is_loopback(host) else ["*"]
    command += [f"--server.address={host}", *(f"--server.allowedHosts={name}" for name in names)]
    command += ["--browser.gatherUsageStats=false", "--server.showEmailPrompt=false"]
    if port:
        command.append(f"--server.port={port}")
    if no_browser:
        command.append("--server.headless=true")
    command += ["--", options.extensions(context).dumps()]
    if os.name == "posix":
        os.execv(sys.executable, command)
    raise typer.Exit(subprocess.call(command))


def _own_copy(what: str) -> Any:
    return typer.Option(metavar="FOLDER", help=f"Your own copy of {what}, in place of a download.")


def setup(
    encoder: Annotated[Path | None, _own_copy("the sentence encoder")] = None,
    entailment: Annotated[Path | None, _own_copy("the small entailment model")] = None,
    large_entailment: Annotated[Path | None, _own_copy("the large entailment model")] = None,
) -> None:
    """Get and verify the language data and the models, so that nothing later needs the network."""
    from sentsim_core.evaluation import first_table
    from sentsim_core.models.entailment import LARGE
    from sentsim_core.resources import hub
    from sentsim_core.scoring.first_start import prepare
    from sentsim_core.storage import paths

    models = {hub.ENCODER: encoder, hub.SMALL_ENTAILMENT: entailment, hub.LARGE_ENTAILMENT: large_entailment}
    for model, folder in models.items():
        if folder:
            model.adopt(folder)
    with terminal.progress() as report:
        prepare(report)
        first_table.score(report)
    terminal.say(f"The language data is ready in {paths.language_folder()}")
    for model in models:
        try:
            with terminal.progress() as report:
                folder = model.fetch(report)
                if model is LARGE.files:
                    LARGE.load(report)  # It is packed for this machine.
            terminal.say(f"{model.title.capitalize()} is ready in {folder}")
        except ModelUnavailableError as error:
            terminal.say(f"Warning: {error}", "All but what needs it will work.")


@datasets.callback(invoke_without_command=True)
def list_datasets(context: typer.Context) -> None:
    """List the benchmarks, or fetch one."""
    from sentsim_core.datasets.catalogue import sources

    if context.invoked_subcommand is None:
        rows = [
            (
                source.name,
                ", ".join(f"{split} {part.pairs:,}" for split, part in source.splits.items()),
                "ready" if source.is_present else f"sentsim datasets fetch {source.name}",
                source.credit,
            )
            for source in sources().values()
        ]
        terminal.print_columns(["Name", "Pairs", "Status", "Credit"], rows)


@datasets.command()
def fetch(
    name: str,
    file: Annotated[
        list[Path] | None, typer.Option("--file", help="Your own copy of a split, in place of a download.")
    ] = None,
) -> None:
    """Show a data set's terms, and download it."""
    from sentsim_core.datasets import catalogue, download

    source, _ = catalogue.resolve(name)
    terminal.say(f"{source.title}: {source.credit}.", f"Terms: {source.terms}")
    for path in file or ():
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        terminal.say(download.adopt(source, content, path.name))
    if not file:
        with terminal.progress() as report:
            download.fetch(source, report)
        terminal.say(f"{source.title} is ready.")
