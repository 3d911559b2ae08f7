"""`sentsim course`."""

from pathlib import Path
from typing import Annotated

import typer

from sentsim_core.cli import options, output, terminal
from sentsim_core.exceptions import InputError


def course(
    context: typer.Context,
    out: Annotated[
        Path, typer.Option("-o", "--output", metavar="FOLDER", help="It gets index.html and a page a lesson.")
    ],
) -> None:
    """Write the lessons, with those of --lessons, as a site that needs no server."""
    from sentsim_core.lessons import lesson_files
    from sentsim_core.render import course

    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder to write.")
    lessons, problems = lesson_files.load(options.extensions(context))
    terminal.say(*problems)
    terminal.get_ready()
    with terminal.runner() as runner:
        pages = dict(course.pages(list(lessons.values()), options.known_measures(context), runner))
    for name, content in pages.items():
        with output.writing(out / name) as file:
            file.write(content.encode())
    terminal.say(f"{len(lessons)} lessons are in {out}. Open {out / course.INDEX}")
