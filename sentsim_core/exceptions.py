"""Our exceptions. Each message names the cause and the remedy, and is fit to show as it is."""

import difflib
from collections.abc import Iterable


class SentSimError(Exception):
    """Anything that a user can put right."""


class InputError(SentSimError, ValueError):
    """A sentence, a file or a setting that cannot be used."""


class ResourceError(SentSimError):
    """Language data, a data set, a model or our own folder cannot be had."""


class ModelUnavailableError(ResourceError):
    """A neural model cannot be had. The measures that do not need it go on."""


class MissingDatasetError(ResourceError):
    """A known data set that has not been downloaded."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among the valid ones."""
    names = list(valid)
    close = difflib.get_close_matches(str(name), names, n=1)
    hint = f" Did you mean “{close[0]}”?" if close else ""
    return InputError(f"Unknown {kind} “{str(name)[:80]}”.{hint} Choose from: {', '.join(names)}.")
