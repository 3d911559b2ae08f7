"""Measures from outside SentSim: one function each, from a file or an entry point. One that fails harms no other."""

import hashlib
import inspect
import math
import re
import sys
import types
import uuid
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import metadata
from numbers import Integral, Real
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints, overload

from sentsim_core.evidence import Evidence, Result
from sentsim_core.exceptions import InputError
from sentsim_core.measures.definition import Measure, MeasureFailure
from sentsim_core.pair import Pair
from sentsim_core.settings import fraction

ENTRY_POINTS = "sentsim.measures"
Function = Callable[[Pair], float | Result]
Loader = Callable[[], list[Measure]]


_hints = cache(get_type_hints)


def _check(value: Any, hint: Any, name: str) -> None:
    """Evidence that is not of its declared types would fail later, where it is drawn or exported."""
    if isinstance(hint, types.UnionType):
        if value is not None:
            _check(value, get_args(hint)[0], name)
    elif get_origin(hint) is tuple:
        if not isinstance(value, tuple | list):
            raise TypeError(f"{name} must be a tuple, not a {type(value).__name__}")
        for part in value:
            _check(part, get_args(hint)[0], f"each of {name}")
    elif not isinstance(value, {float: Real, int: Integral}.get(hint, hint)):
        raise TypeError(f"{name} must be a {hint.__name__}, not a {type(value).__name__}")
    elif hasattr(hint, "_fields"):
        for field, part_hint in _hints(hint).items():
            _check(getattr(value, field), part_hint, f"{hint.__name__}.{field}")


def _guarded(name: str, function: Function, pair: Pair) -> Result:
    try:
        given = function(pair)
        result = given if isinstance(given, Result) else Result(given)
        score = float(result.score)
        if math.isnan(score) or not -1e-9 <= score <= 1 + 1e-9:
            raise ValueError(f"it gave {score}, and a score must be from 0 to 1")
        if not all(isinstance(item, Evidence) for item in result.evidence):
            raise TypeError("its evidence must be Terms, Vectors, Alignment, Spans or Note")
        for item in result.evidence:
            _check(item, type(item), "its evidence")
    except (Exception, SystemExit) as error:
        raise MeasureFailure(
            f"The plug-in measure “{name}” failed, and is left out. {type(error).__name__}: {error}"
        ) from error
    return Result(score, result.evidence)


@overload
def measure(function: Function, /) -> Measure: ...
@overload
def measure(
    *, title: str = "", threshold: float = 0.5, symmetric: bool = True, formula: str = ""
) -> Callable[[Function], Measure]: ...
def measure(
    function: Function | None = None,
    /,
    *,
    title: str = "",
    threshold: float = 0.5,
    symmetric: bool = True,
    formula: str = "",
) -> Any:
    """Make a measure of a function from a pair to a score from 0 to 1, or to a Result. Its name is the id.

    >>> import sentsim_core
    >>> @measure
    ... def same_start(pair):
    ...     return float(pair.texts[0][0] == pair.texts[1][0])
    >>> sentsim_core.compare("Go home.", "Get out.", measures=[same_start]).scores
    {'same_start': 1.0}
    """
    if function is None:
        return partial(measure, title=title, threshold=threshold, symmetric=symmetric, formula=formula)
    name = function.__name__
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise InputError(f"“{name}” cannot be a measure's id. Name the function with letters, digits and underscores.")
    return Measure(
        id=name,
        title=title or name,
        family="Plug-ins",
        summary=" ".join((inspect.getdoc(function) or "A measure from a plug-in.").split()),
        formula=formula or "its own function",
        citation="A plug-in",
        function=partial(_guarded, name, function),
        symmetric=symmetric,
        when_zero="The plug-in's function gave 0.",
        threshold=fraction("The threshold", threshold),
        # Until a loader gives it the digest of its source, no cache may take it for another.
        version=uuid.uuid4().hex[:10],
    )


def _measures_in(loaded: object, source: bytes) -> list[Measure]:
    candidates = list(vars(loaded).values()) if isinstance(loaded, types.ModuleType) else [loaded]
    measures = [one for one in candidates if isinstance(one, Measure)]
    if not measures:
        raise ValueError("it has no function marked with @sentsim_core.measure")
    return [replace(one, version=hashlib.sha256(source).hexdigest()[:10]) for one in measures]


def from_file(path: Path) -> list[Measure]:
    source, module = path.read_bytes(), types.ModuleType(f"sentsim_plugin_{path.stem}")
    module.__file__ = str(path)
    # Dataclasses look their module up while it runs. Afterwards it must not seem importable to a worker process.
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    finally:
        del sys.modules[module.__name__]
    return _measures_in(module, source)


def _from_entry_point(entry: metadata.EntryPoint) -> list[Measure]:
    loaded = entry.load()
    source = Path(inspect.getfile(sys.modules[entry.module])).read_bytes()
    return _measures_in(loaded, source + (entry.dist.version.encode() if entry.dist else b""))


def entry_points() -> Iterator[tuple[str, Loader]]:
    return ((entry.name, partial(_from_entry_point, entry)) for entry in metadata.entry_points(group=ENTRY_POINTS))
