"""SentSim: sentence similarity measures that explain themselves. `docs/python.md` describes these names."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sentsim_core.evidence import Alignment, Link, Note, Result, Span, Spans, Term, Terms, Vectors
from sentsim_core.exceptions import SentSimError
from sentsim_core.settings import Settings
from sentsim_core.version import __version__

if TYPE_CHECKING:
    from sentsim_core.api import (
        Matcher,
        Scorer,
        agreement,
        assert_same,
        blind_spots,
        causes,
        check,
        compare,
        dedupe,
        diff,
        errors,
        evaluate,
        load_dataset,
        load_model,
        match,
        measure,
        overview,
        read_pairs,
        reproduce,
        save_figure,
        train,
    )

# Both libraries report on their users unless told not to before they are imported. Worker processes inherit this.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


__all__ = [
    "Alignment",
    "Link",
    "Matcher",
    "Note",
    "Result",
    "Scorer",
    "SentSimError",
    "Settings",
    "Span",
    "Spans",
    "Term",
    "Terms",
    "Vectors",
    "__version__",
    "agreement",
    "assert_same",
    "blind_spots",
    "causes",
    "check",
    "compare",
    "dedupe",
    "diff",
    "errors",
    "evaluate",
    "load_dataset",
    "load_model",
    "match",
    "measure",
    "overview",
    "read_pairs",
    "reproduce",
    "save_figure",
    "train",
]


def __getattr__(name: str) -> Any:
    """Import the working parts only when one is first used."""
    if name in __all__:
        return getattr(import_module("sentsim_core.api"), name)
    raise AttributeError(f"module 'sentsim_core' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
