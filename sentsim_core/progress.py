"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share done (0 to 1) and what is going on. It may raise to cancel the work."""


def quiet(done: float, doing: str) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one step that fills `start` to `end` of the whole."""
    return lambda done, doing: progress(start + (end - start) * done, doing)
